"""What Frankengame does when the cast or the scene changes around it."""

from collections.abc import Iterator

from oddtable.core.cast import (
    CharacterHidden,
    CharacterRemoved,
    CharacterRevealed,
    SheetCorrected,
)
from oddtable.core.events import Event
from oddtable.core.scenes import SceneOpened
from oddtable.games.frankengame.play.healing import size_up_the_villain
from oddtable.games.frankengame.play.rolling import TestCancelled, TestChanged, carry_on
from oddtable.games.frankengame.play.rounds import StageSet, SteppedOn, end_of_round
from oddtable.games.frankengame.play.sides import with_pool, with_side
from oddtable.games.frankengame.play.withdrawing import drop_proposals
from oddtable.games.frankengame.state import CommandContext


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    if isinstance(event, CharacterRemoved):
        yield from _withdraw(context, event.character)
    yield event
    match event:
        case SheetCorrected(character=character_id):
            yield from _follow_the_sheet(context, character_id)
            yield from end_of_round(context)
        case CharacterRemoved() | CharacterHidden():
            yield from end_of_round(context)
        case CharacterRevealed(character=character_id):
            yield SteppedOn(character_id)
        case SceneOpened():
            yield StageSet(_left_behind(context))
            yield from size_up_the_villain(context.state)


def _withdraw(context: CommandContext, character_id: str) -> Iterator[Event]:
    if test := context.state.board.test_of(character_id):
        yield TestCancelled(test)
    yield from drop_proposals(context.state, character_id)


def _follow_the_sheet(context: CommandContext, character_id: str) -> Iterator[Event]:
    """A test that is waiting uses the corrected sheet."""
    sheet, test = context.state.character(character_id).sheet, context.state.board.test_of(character_id)
    if sheet.down:
        yield from _withdraw(context, character_id)
    elif test and (side := test.side_of(character_id)):
        trait = side.trait if side.trait in sheet.traits else None
        corrected = with_pool(side, sheet.stats.of(side.stat), trait)
        if corrected != side:
            yield from carry_on(context, with_side(test, corrected), TestChanged)


def _left_behind(context: CommandContext) -> tuple[str, ...]:
    state = context.state
    return tuple(one.id for one in state.cast if not (one.seat or one.hidden or state.billed(one)))
