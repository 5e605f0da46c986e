"""What can happen to a scene in any game. A game may yield these events, and react to them."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, all_of, joined
from oddtable.core.state import AnyState, Character, P, Premise, S, Scene
from oddtable.core.story import Progress
from oddtable.core.values import by_id, find, put, without
from oddtable.core.visibility import AnySight


class SceneEvent(Event):
    """An event that a game's `react` is asked about."""


def _title(sight: AnySight, scene_id: str) -> str:
    return by_id(sight.state.scenes, scene_id).title


def _in_order(scenes: Iterable[Scene[Any]]) -> tuple[Scene[Any], ...]:
    return tuple(sorted(scenes, key=lambda one: ("played", "open", "unplayed").index(one.status)))


def _with_open_scene_played(state: AnyState) -> AnyState:
    scene = state.open_scene
    state = replace(state, offstage=tuple(one.id for one in state.cast if not one.seat))
    return replace(state, scenes=put(state.scenes, replace(scene, status="played"))) if scene else state


class SceneWritten(SceneEvent, Generic[P], tag="scene_written"):
    """A new scene goes last; a rewritten one keeps its place."""

    scene: Scene[P]

    def evolve(self, state: AnyState) -> AnyState:
        before = state.open_scene
        if before and before.id == self.scene.id:
            state = replace(state, offstage=state.offstage + before.listed).with_on_stage(*self.scene.listed)
        return replace(state, scenes=put(state.scenes, self.scene))

    def log_line(self, sight: AnySight) -> Line | None:
        if not sight.secrets():
            return None
        if find(sight.state.scenes, self.scene.id):
            return aside(_("The scene “{title}” is rewritten.", title=self.scene.title))
        return aside(_("The scene “{title}” is prepared.", title=self.scene.title))


class SceneMoved(SceneEvent, tag="scene_moved"):
    """`position` counts from 0, over all scenes."""

    scene: str
    position: int

    def evolve(self, state: AnyState) -> AnyState:
        scene, others = find(state.scenes, self.scene), without(state.scenes, self.scene)
        return replace(state, scenes=(*others[: self.position], scene, *others[self.position :]))

    def log_line(self, sight: AnySight) -> Line | None:
        if not sight.secrets():
            return None
        return aside(_("The scene “{title}” is moved.", title=_title(sight, self.scene)))


class SceneRemoved(SceneEvent, tag="scene_removed"):
    """A game that keeps the id on its board removes it from there before yielding this."""

    scene: str

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, scenes=without(state.scenes, self.scene))

    def log_line(self, sight: AnySight) -> Line | None:
        if not sight.secrets():
            return None
        return aside(_("The scene “{title}” is dropped.", title=_title(sight, self.scene)))


class SceneOpened(SceneEvent, tag="scene_opened"):
    """Ends any open scene. The new one moves ahead of those still unplayed."""

    reveals: ClassVar[bool] = True

    scene: str

    def evolve(self, state: AnyState) -> AnyState:
        state = _with_open_scene_played(state)
        scene = by_id(state.scenes, self.scene)
        scenes = put(state.scenes, replace(scene, status="open"))
        cast = (replace(one, hidden=False) if one.id in scene.cast else one for one in state.cast)
        state = replace(state, scenes=_in_order(scenes), cast=tuple(cast), introducing=False)
        return replace(state, progress=Progress(scene.id, state.progress.chapter)).with_on_stage(
            *scene.listed
        )

    def log_line(self, sight: AnySight) -> Line:
        after = sight.after(self.evolve).state
        scene = after.open_scene
        assert scene
        revealed = [one for one in after.cast if not find(sight.state.cast, one.id)]
        quote = scene.text.strip()
        if revealed:
            quote = joined([quote, _("Enter {names}.", names=all_of(one.name for one in revealed))], "\n\n")
        return Line(scene.title, quote=quote, tone="heading", enters=tuple(one.id for one in revealed))


class SceneClosed(SceneEvent, tag="scene_closed"):
    def evolve(self, state: AnyState) -> AnyState:
        return _with_open_scene_played(state)

    def log_line(self, sight: AnySight) -> Line:
        return Line(_("The scene ends."))


class AdventureLoaded(SceneEvent, Generic[S, P], tag="adventure_loaded"):
    """Its characters and scenes come after the table's own. A character with a known id is replaced."""

    premise: Premise
    cast: tuple[Character[S], ...]
    scenes: tuple[Scene[P], ...]

    def evolve(self, state: AnyState) -> AnyState:
        scenes = _in_order(state.scenes + self.scenes)
        cast = reduce(put, self.cast, state.cast)
        progress = state.progress if state.open_scene else Progress()
        return replace(
            state, premise=self.premise, cast=cast, scenes=scenes, introducing=True, progress=progress
        )

    def log_line(self, sight: AnySight) -> Line:
        return Line(self.premise.title, quote=self.premise.introduction, tone="heading")
