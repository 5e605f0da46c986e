"""The strokes and faces on a page's pictures. Each is sent by itself, when it is new, changed or gone."""

from oddtable.core.game import AnyGame
from oddtable.core.memo import Memo
from oddtable.core.values import Value
from oddtable.table.table import Canvas
from oddtable.table.view import View
from oddtable.web.drawing import Drawing, Region, Regions
from oddtable.web.live.canvas import TEMPLATE, Cast
from oddtable.web.live.regions import nameplates
from oddtable.web.live.sent import SentRegions
from oddtable.web.rendering import macros_in


class CanvasMark(Value, omit_defaults=True):
    """The `layer` is "strokes" or "faces". With no `html`, it is gone."""

    canvas: str
    layer: str
    id: str
    html: str | None = None


def mark_regions(game: AnyGame, canvases: tuple[Canvas, ...], nameplates: Cast, movable: bool) -> Regions:
    """Each is a region whose path is its canvas, layer and id."""
    macros, faces = macros_in(game, TEMPLATE), {one.id: one for one in nameplates}
    marks: dict[str, Region] = {}
    for canvas in canvases:
        marks |= {f"{canvas.id}/strokes/{one.id}": (macros.stroke, one) for one in canvas.strokes}
        for place in canvas.places:
            marks[f"{canvas.id}/faces/{place.id}"] = (macros.placed, place, faces[place.id], movable)
    return marks


def all_marks(game: AnyGame, view: View) -> list[CanvasMark]:
    """A page is loaded with these, since it is compressed and a frame is not."""
    marks = mark_regions(game, view.canvases, nameplates(view.cast), view.may_draw)
    return [_mark(path, drawing) for path, drawing in SentRegions().changes(marks).items()]


def mark_changes(sent: SentRegions, before: Regions, now: Regions, memo: Memo) -> list[CanvasMark]:
    gone = memo(_gone, before, now)
    sent.forget(gone)
    return [_mark(path, drawing) for path, drawing in (gone | sent.shared_changes(now, memo)).items()]


def _gone(before: Regions, now: Regions) -> dict[str, None]:
    return dict.fromkeys(before.keys() - now.keys())


def _mark(path: str, drawing: Drawing | None) -> CanvasMark:
    canvas, layer, mark_id = path.split("/")
    return CanvasMark(canvas, layer, mark_id, drawing.html if drawing else None)
