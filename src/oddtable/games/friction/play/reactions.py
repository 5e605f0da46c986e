"""Keeps the Struggle, the Weights and the prize in step when the cast or the scenes change around them."""

from collections.abc import Iterator

from oddtable.core.cast import CharacterGiven, CharacterJoined, CharacterRemoved
from oddtable.core.events import Event
from oddtable.core.scenes import AdventureLoaded, SceneClosed, SceneOpened, SceneRemoved, SceneWritten
from oddtable.core.story_events import ChapterBegan, EndingReached, Rested, ScenesSkipped
from oddtable.core.values import by_id, find
from oddtable.games.friction.play.ending import AdventureEnded, NextAdventure
from oddtable.games.friction.play.ideas import offer_ideas
from oddtable.games.friction.play.prize import name_prize, pass_prize
from oddtable.games.friction.play.resolving import SceneBegan, call_off, resolve
from oddtable.games.friction.play.resource import restore_resource
from oddtable.games.friction.play.route import chapter_due, route
from oddtable.games.friction.play.struggle import RaiseStruggle, arrive_late, roll_for_chapter
from oddtable.games.friction.play.weights import (
    fund,
    must_be_between_scenes,
    reweigh,
    share_out,
    spare_weight,
)
from oddtable.games.friction.state import Attempt, CommandContext, State


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    before = context.state
    yield from _ahead_of(context, event)
    yield event
    if isinstance(event, EndingReached) and before.board.phase != "ended":
        yield AdventureEnded()
    elif before.board.phase == "under_way":
        yield from _following(context, event, before)


def _ahead_of(context: CommandContext, event: Event) -> Iterator[Event]:
    state, board = context.state, context.state.board
    match event:
        case AdventureLoaded() if board.phase == "ended" and context.party.no_gm:
            yield from NextAdventure().decide(context)
        case SceneRemoved(scene=scene_id):
            yield from reweigh(state, {scene_id: 0})
        case ScenesSkipped(scenes=skipped):
            yield from reweigh(state, dict.fromkeys(skipped, 0))
        case ChapterBegan(title=title) if title == chapter_due(state) and context.party_characters:
            yield from roll_for_chapter(context)
        case SceneOpened(scene=scene_id):
            must_be_between_scenes(state)
            yield from _find_weight(context, scene_id)
        case SceneClosed() if board.attempt:
            # A scene that is left under the X-card must cost the group nothing.
            yield from (call_off if context.paused else resolve)(context, board.attempt)
        case CharacterRemoved(character=leaver) | CharacterGiven(character=leaver, seat=None):
            if board.prize and board.prize.holder == leaver:
                yield from pass_prize(state, None)


def _following(context: CommandContext, event: Event, before: State) -> Iterator[Event]:
    board = before.board
    match event:
        case SceneOpened(scene=scene_id):
            yield SceneBegan(Attempt(scene_id, before.rules))
            if not board.prize:
                yield from name_prize(before, _prize_that_appears(before, scene_id))
            if context.party.no_gm:
                yield from offer_ideas(context.state)
        case Rested():
            yield from restore_resource(context)
        case SceneWritten(scene=scene) if (
            not find(before.scenes, scene.id) and scene.plan.share <= board.reserve
        ):
            yield from reweigh(before, {scene.id: scene.plan.share})
        case AdventureLoaded(scenes=scenes):
            yield from share_out(route([one for one in scenes if one.status == "unplayed"]), board.reserve)
        case CharacterJoined(character=newcomer):
            yield from arrive_late(context, newcomer)
        case CharacterGiven(character=given) if not find(board.tallies, given):
            yield from arrive_late(context, context.state.character(given))


def _prize_that_appears(state: State, scene_id: str) -> str:
    """The scene's own or, as the first scene opens, the adventure's."""
    return by_id(state.scenes, scene_id).plan.prize or ("" if state.board.results else state.prize)


def _find_weight(context: CommandContext, scene_id: str) -> Iterator[Event]:
    """A scene that is opened with no Weight takes its share, as far as that can be spared.

    If nothing can be, the Struggle rises by the share, so that a story is never stuck for want of Weight.
    """
    scene = find(context.state.scenes, scene_id)
    if scene and scene_id not in context.state.board.weights:
        if not spare_weight(context.state):
            yield from RaiseStruggle(scene.plan.share).decide(context)
        yield from fund(context.state, scene_id, min(scene.plan.share, spare_weight(context.state)))
