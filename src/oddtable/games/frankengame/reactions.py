"""What Frankengame does when the cast or the scene changes around it."""

from collections.abc import Iterator

from oddtable.core.cast import (
    CharacterHidden,
    CharacterJoined,
    CharacterRemoved,
    CharacterRevealed,
    SheetCorrected,
)
from oddtable.core.play import Event
from oddtable.core.scenes import SceneOpened
from oddtable.core.values import find
from oddtable.games.frankengame.healing import size_up_the_villain
from oddtable.games.frankengame.making import DraftEnded
from oddtable.games.frankengame.rolling import TestCancelled, TestChanged, carry_on
from oddtable.games.frankengame.rounds import StageSet, SteppedOn, end_of_round
from oddtable.games.frankengame.sides import with_pool, with_side
from oddtable.games.frankengame.state import Turn
from oddtable.games.frankengame.withdrawing import drop_proposals


def react(turn: Turn, event: Event) -> Iterator[Event]:
    match event:
        case CharacterJoined(character=character) if draft := find(turn.state.board.drafts, character.seat):
            yield DraftEnded(draft.id, scrapped=True)
        case CharacterRemoved(character=character_id):
            yield from _withdraw(turn, character_id)
    yield event
    match event:
        case SheetCorrected(character=character_id):
            yield from _follow_the_sheet(turn, character_id)
            yield from end_of_round(turn)
        case CharacterRemoved() | CharacterHidden():
            yield from end_of_round(turn)
        case CharacterRevealed(character=character_id):
            yield SteppedOn(character_id)
        case SceneOpened():
            yield StageSet(_left_behind(turn))
            yield from size_up_the_villain(turn.state)


def _withdraw(turn: Turn, character_id: str) -> Iterator[Event]:
    if test := turn.state.board.test_of(character_id):
        yield TestCancelled(test)
    yield from drop_proposals(turn.state, character_id)


def _follow_the_sheet(turn: Turn, character_id: str) -> Iterator[Event]:
    """A test that is waiting uses the corrected sheet."""
    sheet, test = turn.state.character(character_id).sheet, turn.state.board.test_of(character_id)
    if sheet.down:
        yield from _withdraw(turn, character_id)
    elif test and (side := test.side_of(character_id)):
        trait = side.trait if side.trait in sheet.traits else None
        corrected = with_pool(side, sheet.stats.of(side.stat), trait)
        if corrected != side:
            yield from carry_on(turn, with_side(test, corrected), TestChanged)


def _left_behind(turn: Turn) -> tuple[str, ...]:
    state = turn.state
    return tuple(one.id for one in state.cast if not (one.seat or one.hidden or state.billed(one)))
