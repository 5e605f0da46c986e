"""The GM's commands for preparing and opening scenes, and for ending the story."""

from collections.abc import Iterator
from typing import Annotated, Any, Generic

from msgspec import Meta
from msgspec.structs import asdict, replace

from oddtable.core.cast import CharacterRevealed
from oddtable.core.commands import Command
from oddtable.core.ending import StoryEnded
from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.refusal import NotFound, Refusal, TooLate
from oddtable.core.scenes import SceneClosed, SceneMoved, SceneOpened, SceneRemoved, SceneWritten
from oddtable.core.shipped import restore_shipped
from oddtable.core.state import AnyState, P, Scene, known
from oddtable.core.story import Goal, Outcomes, Phrases
from oddtable.core.toml_files import CAST_LIMIT
from oddtable.core.values import Id, Name, OptionalName, Prose, find
from oddtable.table.handouts import uploaded
from oddtable.table.table import TableContext

Ids = Annotated[tuple[Id, ...], Meta(max_length=CAST_LIMIT)]


class AddScene(Command, Generic[P]):
    """Prepare a scene and, with `open`, begin it at once."""

    title: Name
    text: Prose = ""
    notes: Prose = ""
    cast: Ids = ()
    lurking: Ids = ()
    plan: P | None = None
    open: bool = False
    picture: Id | None = None
    chapter: OptionalName = ""
    goal: Goal = Goal()
    outcomes: Outcomes = ()
    handouts: Ids = ()
    temptations: Phrases = ()
    setbacks: Phrases = ()

    def decide(self, context: TableContext) -> Iterator[Event]:
        scene = _with_fields_of(self, Scene(context.new_id(), self.title, context.game.plan()))
        yield SceneWritten(_checked(context, replace(scene, picture=uploaded(context, self.picture))))
        if self.open:
            yield SceneOpened(scene.id)


class EditScene(Command, Generic[P]):
    """Rewrite the parts of a scene that are given. An empty `picture` takes its picture away.

    Whoever is added to the `cast` of the open scene comes on.
    """

    scene: Id
    title: Name | None = None
    text: Prose | None = None
    notes: Prose | None = None
    cast: Ids | None = None
    lurking: Ids | None = None
    plan: P | None = None
    picture: Id | None = None
    chapter: OptionalName | None = None
    goal: Goal | None = None
    outcomes: Outcomes | None = None
    handouts: Ids | None = None
    temptations: Phrases | None = None
    setbacks: Phrases | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        scene = known_scene(context, self.scene)
        edited = _with_fields_of(self, scene)
        if self.picture is not None:
            edited = replace(edited, picture=uploaded(context, self.picture or None))
        if edited == scene:
            return
        edited = _checked(context, edited)
        if scene.status == "open":
            on_stage = {one.id for one in context.sight.present}
            yield from (CharacterRevealed(one) for one in edited.cast if one not in {*scene.cast, *on_stage})
        yield SceneWritten(restore_shipped(edited, (scene, *(one.chapter for one in context.state.scenes))))

    def while_paused(self, state: AnyState) -> bool:
        return self == EditScene(self.scene, picture="")


class MoveScene(Command):
    """Move an unplayed scene by so many places: earlier if negative. With a `chapter`, it joins that one."""

    scene: Id
    places: int
    chapter: OptionalName | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        scenes = context.state.scenes
        position = scenes.index(_unplayed(context, self.scene)) + self.places
        if not 0 <= position < len(scenes) or scenes[position].status != "unplayed":
            raise Refusal(_("A scene can only move among those still unplayed."))
        yield SceneMoved(self.scene, position)
        yield from EditScene(self.scene, chapter=self.chapter).decide(context)


class RemoveScene(Command):
    """Drop an unplayed scene."""

    scene: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield SceneRemoved(_unplayed(context, self.scene).id)


class OpenScene(Command):
    """Begin a prepared scene, which shows it and its characters to everyone."""

    scene: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield SceneOpened(_unplayed(context, self.scene).id)

    def while_paused(self, state: AnyState) -> bool:
        return state.open_scene is not None


class CloseScene(Command):
    """End the open scene."""

    def decide(self, context: TableContext) -> Iterator[Event]:
        if context.state.open_scene is None:
            raise TooLate(_("No scene is open."))
        yield SceneClosed()

    def while_paused(self, state: AnyState) -> bool:
        return True


class EndStory(Command):
    """End any open scene, call off whatever is still waiting, and give every seat the closing card."""

    def decide(self, context: TableContext) -> Iterator[Event]:
        if context.game.paces_scenes:
            raise Refusal(_("{game} ends an adventure by its own rules.", game=context.game.title))
        if context.state.ended:
            raise TooLate(_("The story has already ended."))
        if context.state.open_scene:
            yield SceneClosed()
        yield StoryEnded()

    def while_paused(self, state: AnyState) -> bool:
        return True


def known_scene(context: TableContext, scene_id: str) -> Scene[Any]:
    return known(context.state.scenes, scene_id, _("There is no such scene."), "scene")


def _unplayed(context: TableContext, scene_id: str) -> Scene[Any]:
    scene = known_scene(context, scene_id)
    if scene.status != "unplayed":
        raise TooLate(_("“{title}” has already begun.", title=scene.title))
    return scene


def _with_fields_of(command: Command, scene: Scene[Any]) -> Scene[Any]:
    given = {name: value for name, value in asdict(command).items() if value is not None}
    return replace(scene, **{name: given[name] for name in given.keys() & asdict(scene).keys()})


def _references(scene: Scene[Any]) -> Iterator[tuple[str, str, str | None]]:
    """The field, the kind of thing that it refers to, and that thing's id."""
    yield "goal.foe", "reveal", scene.goal.foe
    yield from (("handouts", "handout", one) for one in scene.handouts)
    for at, outcome in enumerate(scene.outcomes):
        for kind in ("clock", "handout", "reveal", "next", "ending"):
            yield f"outcomes.{at}.{kind}", kind, getattr(outcome, kind)


def _check_references(context: TableContext, scene: Scene[Any]) -> None:
    """Only new references are checked. An old one may stay, even if what it names has been removed."""
    state, play, before = context.state, context.table.play, find(context.state.scenes, scene.id)
    things: dict[str, Any] = {"clock": play.clocks, "handout": play.handouts, "reveal": state.cast}
    things |= {"next": state.scenes, "ending": state.endings}
    old = {one for _field, _kind, one in _references(before)} if before else set()
    for field, kind, one in _references(scene):
        if one and one not in old and not find(things[kind], one):
            raise NotFound(_("That is no longer at this table. Choose another."), field)


def _checked(context: TableContext, scene: Scene[Any]) -> Scene[Any]:
    _check_references(context, scene)
    for character in scene.cast + scene.lurking:
        if context.character(character, "cast").seat:
            raise Refusal(_("A scene lists non-player characters only."), "cast")
    return replace(scene, cast=tuple(one for one in scene.cast if one not in scene.lurking))
