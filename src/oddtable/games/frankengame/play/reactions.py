"""What Frankengame does when the cast or the scene changes around it."""

from collections.abc import Iterator

from oddtable.core.cast import CharacterGiven, CharacterHidden, CharacterRemoved, SheetCorrected, bring_on
from oddtable.core.drafts import DraftAbandoned
from oddtable.core.ending import StoryEnded
from oddtable.core.events import Event
from oddtable.core.pending import RollCancelled
from oddtable.core.scenes import SceneClosed, SceneOpened, SceneWritten
from oddtable.core.story_events import Rested
from oddtable.core.values import find
from oddtable.games.frankengame.play.healing import raise_the_fallen, rest, set_villain_health
from oddtable.games.frankengame.play.plan import planned_tests, villain
from oddtable.games.frankengame.play.proposals import ProposalDropped, drop_proposals
from oddtable.games.frankengame.play.rolling import TestChanged, roll_or_announce
from oddtable.games.frankengame.play.rounds import RoundsRestarted, end_of_round
from oddtable.games.frankengame.state import CommandContext


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    if isinstance(event, CharacterRemoved | CharacterGiven):
        yield from drop_proposals(context.state, event.character)
    elif isinstance(event, StoryEnded):
        yield from map(ProposalDropped, context.state.board.proposals)
        yield from (DraftAbandoned(draft.id) for draft in context.state.board.drafts)
    elif isinstance(event, SceneClosed) and context.party.no_gm:
        yield from map(ProposalDropped, context.state.board.proposals)
    yield event
    match event:
        case SheetCorrected(character=character_id):
            yield from _follow_the_sheet(context, character_id)
            yield from end_of_round(context)
        case CharacterRemoved() | CharacterGiven() | CharacterHidden() | SceneWritten():
            yield from end_of_round(context)
        case SceneOpened():
            yield from _set_the_scene(context)
        case SceneClosed():
            yield RoundsRestarted()
        case Rested():
            yield from rest(context.state)


def _set_the_scene(context: CommandContext) -> Iterator[Event]:
    scene, no_gm = context.state.open_scene, context.party.no_gm
    assert scene
    yield RoundsRestarted()
    if no_gm:
        # Nobody else would bring on a lurking foe that the scene needs.
        state = context.state
        foes = [villain(state), *(one.foe for one in planned_tests(state)), find(state.cast, scene.goal.foe)]
        yield from bring_on(state, (one.id for one in foes if one))
    yield from set_villain_health(context.state)
    if no_gm or scene.goal.is_counted:
        yield from raise_the_fallen(context.state)


def _follow_the_sheet(context: CommandContext, character_id: str) -> Iterator[Event]:
    """A test that is waiting uses the corrected sheet."""
    sheet, test = context.state.character(character_id).sheet, context.state.board.roll_of(character_id)
    if sheet.down:
        if test:
            yield RollCancelled(test.id)
        yield from drop_proposals(context.state, character_id)
    elif test:
        side = test.side_of(character_id)
        trait = side.trait if side.trait in sheet.traits else None
        corrected = side.with_pool(sheet.stats.of(side.stat), trait)
        if corrected != side:
            yield from roll_or_announce(context, test.with_side(corrected), TestChanged)
