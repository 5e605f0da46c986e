"""Keeps the Struggle, the Weights and the prize in step when the cast or the scenes change around them."""

from collections.abc import Iterator

from oddtable.core.cast import CharacterJoined, CharacterRemoved
from oddtable.core.events import Event
from oddtable.core.scenes import AdventureLoaded, SceneClosed, SceneOpened, SceneRemoved, SceneWritten
from oddtable.core.values import find
from oddtable.games.friction.play.prize import name_prize, pass_prize
from oddtable.games.friction.play.resolving import SceneBegan, resolve
from oddtable.games.friction.play.struggle import RaiseStruggle, arrive_late
from oddtable.games.friction.play.weights import (
    fund,
    must_be_between_scenes,
    reweigh,
    share_out,
    spare_weight,
)
from oddtable.games.friction.state import Attempt, CommandContext


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    state, board = context.state, context.state.board
    match event:
        case SceneRemoved(scene=scene_id):
            yield from reweigh(state, {scene_id: 0})
        case SceneOpened(scene=scene_id):
            must_be_between_scenes(state)
            yield from _find_weight(context, scene_id)
        case SceneClosed() if board.attempt:
            yield from resolve(context, board.attempt)
        case CharacterRemoved(character=leaver) if board.prize and board.prize.holder == leaver:
            yield from pass_prize(state, None)
    yield event
    if board.phase != "under_way":
        return
    match event:
        case SceneOpened(scene=scene_id):
            yield SceneBegan(Attempt(scene_id, state.rules))
            if not board.prize and (opened := context.state.open_scene):
                yield from name_prize(state, opened.plan.prize)
        case SceneWritten(scene=scene) if (
            not find(state.scenes, scene.id) and scene.plan.share <= board.reserve
        ):
            yield from reweigh(state, {scene.id: scene.plan.share})
        case AdventureLoaded(scenes=scenes):
            yield from share_out([one for one in scenes if one.status == "unplayed"], board.reserve)
        case CharacterJoined(character=newcomer):
            yield from arrive_late(context, newcomer)


def _find_weight(context: CommandContext, scene_id: str) -> Iterator[Event]:
    """A scene that is opened with no Weight takes its share, as far as that can be spared.

    If nothing can be, the Struggle rises by the share, so that a story is never stuck for want of Weight.
    """
    scene = find(context.state.scenes, scene_id)
    if scene and scene_id not in context.state.board.weights:
        if not spare_weight(context.state):
            yield from RaiseStruggle(scene.plan.share).decide(context)
        yield from fund(context.state, scene_id, min(scene.plan.share, spare_weight(context.state)))
