"""The way ahead through an adventure that has branches and chapters (E12, E13). It needs the GM's state."""

from collections.abc import Sequence

from oddtable.core.story import Outcome, outcomes_for
from oddtable.core.values import find, ids_of
from oddtable.games.friction.rules import weight_at_rate
from oddtable.games.friction.state import Scene, State


def route(scenes: Sequence[Scene], chapter: str = "") -> list[Scene]:
    """The scenes that are played if each is plainly won, as far as an ending or the end of the chapter."""
    found: list[Scene] = []
    while scenes and not (found and chapter and scenes[0].chapter not in ("", chapter)):
        scene = scenes[0]
        found.append(scene)
        chapter, scenes = scene.chapter or chapter, _after_winning(scene, scenes[1:])
    return found


def route_ahead(state: State) -> list[Scene]:
    return route(_scenes_ahead(state), state.progress.chapter)


def planned(state: State) -> list[Scene]:
    """The unplayed scenes that have a Weight, or should have one."""
    wanted = {*state.board.weights, *ids_of(route_ahead(state))}
    return [one for one in state.unplayed_scenes if one.id in wanted]


def going_weight(state: State, scene: Scene) -> int:
    """Its own Weight or, if it has none yet, what its share would have come to (E12)."""
    weights = state.board.weights
    shares = sum(one.plan.share for one in state.scenes if one.id in weights)
    return weights.get(scene.id) or weight_at_rate(scene.plan.share, sum(weights.values()), shares)


def outcome_is_due(state: State) -> bool:
    """The scene just resolved has earned an outcome, which has yet to be told."""
    progress = state.progress
    scene = None if progress.finished else find(state.scenes, progress.scene)
    return bool(scene and progress.result and outcomes_for(scene.outcomes, progress.result))


def chapter_due(state: State) -> str:
    """The title of the chapter that comes next, if it is time to roll its Struggle (E13)."""
    board = state.board
    if board.phase != "under_way" or board.attempt or board.no_but_owed or outcome_is_due(state):
        return ""
    scene = next(iter(_scenes_ahead(state)), None)
    is_new = scene and scene.chapter != state.progress.chapter and scene.id not in board.weights
    return scene.chapter if scene and is_new else ""


def _scenes_ahead(state: State) -> Sequence[Scene]:
    """From the next one on. A scene that is still open, or was called off, is taken to be won."""
    passed_over = {one for detour in state.detours for one in detour.scenes}
    scenes = [one for one in state.unplayed_scenes if one.id not in passed_over]
    undecided = None if state.progress.result else find(state.scenes, state.progress.scene)
    return _after_winning(undecided, scenes) if undecided else scenes


def _after_winning(scene: Scene, later: Sequence[Scene]) -> Sequence[Scene]:
    won = next((one for one in scene.outcomes if one.when == "won"), Outcome())
    at = next((at for at, one in enumerate(later) if one.id == won.next), 0) if won.next else 0
    return () if won.ending else later[at:]
