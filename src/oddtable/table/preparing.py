"""The GM's commands for reusing what is prepared, and for writing the endings."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined
from oddtable.core.commands import Command
from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.names import numbered
from oddtable.core.refusal import NotFound, Refusal
from oddtable.core.scenes import SceneMoved, SceneOpened, SceneWritten
from oddtable.core.shipped import restore_shipped
from oddtable.core.state import scenes_begun
from oddtable.core.story import ENDING_LIMIT, Ending
from oddtable.core.story_events import EndingsWritten
from oddtable.core.values import Id, Name, OptionalName, Prose, Value, find
from oddtable.table.scenes import known_scene
from oddtable.table.table import TableContext


class DuplicateScene(Command):
    """Make an unplayed copy of a scene. It goes after the original, or next if that has begun."""

    scene: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        scene = known_scene(context, self.scene)
        return _copy(context, self.scene, numbered(scene.title, (one.title for one in context.state.scenes)))


class ReturnToScene(Command):
    """Open a played scene again. In a game that paces its scenes, a copy of it becomes the next scene."""

    scene: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        scene = known_scene(context, self.scene)
        if scene.status != "played":
            raise Refusal(_("“{title}” has not been played yet.", title=scene.title))
        if context.game.paces_scenes:
            yield from _copy(context, scene.id, scene.title)
        else:
            yield SceneOpened(scene.id)


def _copy(context: TableContext, scene_id: str, title: str) -> Iterator[Event]:
    scenes, scene = context.state.scenes, known_scene(context, scene_id)
    position = max(scenes.index(scene) + 1, len(scenes_begun(scenes)))
    copy = replace(scene, id=context.new_id(), title=title, status="unplayed")
    yield SceneWritten(copy)
    if position < len(scenes):
        yield SceneMoved(copy.id, position)


class DuplicateCharacter(Command):
    """Make a hidden, unhurt copy of one of the GM's characters."""

    character: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        one = context.character(self.character)
        if one.seat:
            raise Refusal(_("A player's character cannot be copied."), "character")
        name = numbered(one.name, (other.name for other in context.state.cast))
        sheet = replace(context.state.board.as_prepared(one), name=name)
        yield CharacterJoined(replace(one, id=context.new_id(), sheet=sheet, hidden=True, face=one.face_key))


class EndingRow(Value, omit_defaults=True):
    """With no `id`, it is a new one."""

    title: Name
    id: Id | None = None
    text: Prose = ""
    good: bool = False
    clock: Id | None = None


class SetEndings(Command):
    """Write the adventure's `endings`, or the `prize` that a good one wins, or both."""

    endings: Annotated[tuple[EndingRow, ...], Meta(max_length=ENDING_LIMIT)] | None = None
    prize: OptionalName | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        state = context.state
        before = EndingsWritten(state.endings, state.prize)
        endings = state.endings if self.endings is None else tuple(_endings(context, self.endings))
        after = restore_shipped(
            EndingsWritten(endings, state.prize if self.prize is None else self.prize), before
        )
        if after != before:
            yield after


def _endings(context: TableContext, rows: tuple[EndingRow, ...]) -> Iterator[Ending]:
    unclaimed = {one.id for one in context.state.endings}
    for at, row in enumerate(rows):
        if row.clock is not None and not find(context.table.play.clocks, row.clock):
            raise NotFound(_("There is no such clock."), f"endings.{at}.clock")
        ending_id = row.id if row.id and row.id in unclaimed else context.new_id()
        unclaimed.discard(ending_id)
        yield Ending(ending_id, row.title, row.text, row.good, row.clock)
