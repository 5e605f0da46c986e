"""Keeps the Struggle and the Weights in step when the cast or the scenes change around them."""

from collections.abc import Iterator

from oddtable.core.cast import CharacterJoined
from oddtable.core.events import Event
from oddtable.core.scenes import AdventureLoaded, SceneClosed, SceneOpened, SceneRemoved, SceneWritten
from oddtable.core.values import find
from oddtable.games.friction.play.resolving import SceneBegan, resolve
from oddtable.games.friction.play.struggle import arrive_late
from oddtable.games.friction.play.weights import (
    fund,
    must_be_between_scenes,
    reweigh,
    share_out,
    spare_weight,
)
from oddtable.games.friction.rules import LEAST_WEIGHT
from oddtable.games.friction.state import Attempt, CommandContext, State


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    state, board = context.state, context.state.board
    match event:
        case SceneRemoved(scene=scene_id):
            yield from reweigh(state, {scene_id: 0})
        case SceneOpened(scene=scene_id):
            must_be_between_scenes(state)
            yield from _find_weight(state, scene_id)
        case SceneClosed() if board.attempt:
            yield from resolve(context, board.attempt)
    yield event
    if board.phase != "under_way":
        return
    match event:
        case SceneOpened(scene=scene_id):
            yield SceneBegan(Attempt(scene_id, state.rules))
        case SceneWritten(scene=scene) if (
            not find(state.scenes, scene.id) and scene.plan.share <= board.reserve
        ):
            yield from reweigh(state, {scene.id: scene.plan.share})
        case AdventureLoaded(scenes=scenes):
            yield from share_out([one for one in scenes if one.status == "unplayed"], board.reserve)
        case CharacterJoined(character=newcomer):
            yield from arrive_late(context, newcomer)


def _find_weight(state: State, scene_id: str) -> Iterator[Event]:
    """A scene that is opened with no Weight takes its share, as far as that can be spared."""
    scene = find(state.scenes, scene_id)
    if scene and scene_id not in state.board.weights:
        yield from fund(state, scene_id, max(LEAST_WEIGHT, min(scene.plan.share, spare_weight(state))))
