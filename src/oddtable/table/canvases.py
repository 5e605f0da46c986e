"""Drawing, placing faces and pointing on the picture of a scene or a handout.

None of it is a step of play: it has no line in the log, and an undo leaves it as it is.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden, NotFound, Refusal
from oddtable.core.seats import Role, Seat
from oddtable.core.state import Scene
from oddtable.core.values import Id, Value, find, put, without
from oddtable.core.visibility import Sight
from oddtable.table.table import AnyTable, Canvas, Handout, Place, Stroke, TableContext, TableEvent

# The id of the sheet that is on show while no scene is open.
BLANK = "blank"
SIDE = 10_000
POINT_LIMIT = 250
STROKE_LIMIT = 500
TABLE_STROKE_LIMIT = 2_000

CanvasId = Annotated[Id, Meta(description="The id of a scene, or of a handout with a picture, or “blank”.")]
Coordinate = Annotated[
    int, Meta(ge=0, le=SIDE, description="From 0 at the picture's left or top, to 10,000 at the other side.")
]


class Spot(Value):
    canvas: CanvasId
    x: Coordinate
    y: Coordinate


class Pointer(Value):
    """Someone pointing. It goes to the pages that are open, and is never stored."""

    spot: Spot
    name: str
    colour: int


def canvas_ids(scenes: Iterable[Scene[Any]], handouts: Iterable[Handout]) -> set[str]:
    """The pictures among the scenes and handouts that a seat sees. A GM's include those still to be shown."""
    unfinished = (one.id for one in scenes if one.status != "played")
    return {BLANK, *unfinished, *(one.id for one in handouts if one.picture)}


def canvases_seen(
    canvases: tuple[Canvas, ...],
    scenes: tuple[Scene[Any], ...],
    handouts: tuple[Handout, ...],
    cast: tuple[str, ...],
) -> tuple[Canvas, ...]:
    """For a seat that sees these scenes and handouts, and the characters with these ids."""
    in_sight = canvas_ids(scenes, handouts)
    return tuple(
        replace(one, places=tuple(place for place in one.places if place.id in cast))
        for one in canvases
        if one.id in in_sight
    )


def may_draw(table: AnyTable, role: Role) -> bool:
    return role == "gm" or (role == "player" and table.players_draw)


def point(table: AnyTable, seat: Seat, spot: Spot) -> Pointer:
    _must_see(table, seat, spot.canvas)
    return Pointer(spot, seat.name, _colour(table, seat))


def _must_see(table: AnyTable, seat: Seat, canvas_id: str) -> None:
    scenes = Sight(table.play.state, table.party, seat).state.scenes
    if canvas_id not in canvas_ids(scenes, [one for one in table.play.handouts if one.is_seen_by(seat)]):
        raise NotFound(_("That picture is not on show."), "canvas")


def _colour(table: AnyTable, seat: Seat) -> int:
    return table.party.seats.index(seat)


class CanvasCommand(Command):
    by: ClassVar[Sender] = "anyone"
    step: ClassVar[bool] = False

    canvas: CanvasId

    def target(self, context: TableContext) -> Canvas:
        _must_see(context.table, context.seat, self.canvas)
        return context.table.canvas(self.canvas)


def _must_be_allowed(context: TableContext) -> None:
    if not may_draw(context.table, context.seat.role):
        raise Forbidden(_("For now, only the {gm} can draw or move faces.", gm=context.game.gm_title))


def _must_not_be_paused(context: TableContext) -> None:
    if context.table.safety.paused:
        raise Refusal(_("The table is paused. Nothing can be added to a picture until play goes on."))


class DrawStroke(CanvasCommand):
    """Draw a line through some points, each an `[x, y]`. One point makes a dot."""

    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=1, max_length=POINT_LIMIT)]

    def decide(self, context: TableContext) -> Iterator[Event]:
        canvas = self.target(context)
        _must_be_allowed(context)
        _must_not_be_paused(context)
        if len(canvas.strokes) >= STROKE_LIMIT:
            raise Refusal(
                _("A picture can have at most {limit} strokes. Take some back first.", limit=STROKE_LIMIT)
            )
        yield from _make_room(context)
        points = " ".join(f"{x},{y}" for x, y in self.points)
        stroke = Stroke(context.new_id(), context.seat.id, _colour(context.table, context.seat), points)
        yield StrokeDrawn(canvas.id, stroke)


def _make_room(context: TableContext) -> Iterator[Event]:
    """The drawing of an ended scene or a removed handout is kept for an undo, until its room is needed."""
    table = context.table
    if sum(len(one.strokes) for one in table.canvases) < TABLE_STROKE_LIMIT:
        return
    in_use = canvas_ids(context.state.scenes, table.play.handouts)
    oldest = next((one for one in table.canvases if one.strokes and one.id not in in_use), None)
    if oldest is None:
        raise Refusal(
            _("A table can have at most {limit:,} strokes. Clear a picture first.", limit=TABLE_STROKE_LIMIT)
        )
    yield CanvasCleared(oldest.id)


class EraseStroke(CanvasCommand):
    """Take back a stroke: by default the latest. A player can take back only their own."""

    stroke: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat = context.seat
        strokes = [one for one in self.target(context).strokes if seat.is_gm or one.seat == seat.id]
        stroke = next((one for one in reversed(strokes) if self.stroke in (None, one.id)), None)
        if stroke is None:
            raise NotFound(_("There is no stroke for you to take back."), "stroke")
        yield StrokeErased(self.canvas, stroke.id)


class PlaceFace(CanvasCommand):
    """Put a character's face on a picture, or move it there."""

    character: Id
    x: Coordinate
    y: Coordinate

    def decide(self, context: TableContext) -> Iterator[Event]:
        canvas = self.target(context)
        _must_be_allowed(context)
        _must_not_be_paused(context)
        yield FacePlaced(canvas.id, context.character(self.character).id, self.x, self.y)


class RemoveFace(CanvasCommand):
    """Take a character's face off a picture."""

    character: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        canvas = self.target(context)
        _must_be_allowed(context)
        if find(canvas.places, context.character(self.character).id):
            yield FaceRemoved(canvas.id, self.character)


class ClearCanvas(CanvasCommand):
    """Take every stroke and face off a picture."""

    by: ClassVar[Sender] = "gm"

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield CanvasCleared(self.target(context).id)


class LetPlayersDraw(Command):
    """Say whether players may draw and move faces. At a new table they may not."""

    step: ClassVar[bool] = False

    allowed: bool

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield DrawingAllowed(self.allowed)


class CanvasEvent(TableEvent):
    canvas: str

    def changed(self, table: AnyTable, **changes: Any) -> AnyTable:
        return replace(table, canvases=put(table.canvases, replace(table.canvas(self.canvas), **changes)))


class StrokeDrawn(CanvasEvent, tag="stroke_drawn"):
    stroke: Stroke

    def change(self, table: AnyTable) -> AnyTable:
        return self.changed(table, strokes=(*table.canvas(self.canvas).strokes, self.stroke))


class StrokeErased(CanvasEvent, tag="stroke_erased"):
    stroke: str

    def change(self, table: AnyTable) -> AnyTable:
        return self.changed(table, strokes=without(table.canvas(self.canvas).strokes, self.stroke))


class FacePlaced(CanvasEvent, tag="face_placed"):
    character: str
    x: int
    y: int

    def change(self, table: AnyTable) -> AnyTable:
        place = Place(self.character, self.x, self.y)
        return self.changed(table, places=put(table.canvas(self.canvas).places, place))


class FaceRemoved(CanvasEvent, tag="face_removed"):
    character: str

    def change(self, table: AnyTable) -> AnyTable:
        return self.changed(table, places=without(table.canvas(self.canvas).places, self.character))


class CanvasCleared(CanvasEvent, tag="canvas_cleared"):
    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, canvases=without(table.canvases, self.canvas))


class DrawingAllowed(TableEvent, tag="drawing_allowed"):
    allowed: bool

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, players_draw=self.allowed)
