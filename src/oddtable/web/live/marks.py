"""The strokes and faces on a page's pictures. Each is sent by itself, when it is new, changed or gone."""

from collections.abc import Iterator
from typing import Literal

from oddtable.core.game import AnyGame
from oddtable.core.values import Value, find
from oddtable.table.view import View
from oddtable.web.drawing import Region, draw
from oddtable.web.live.canvas import TEMPLATE, may_draw
from oddtable.web.rendering import macros_in

Layer = Literal["strokes", "faces"]
Key = tuple[str, Layer, str]


class Mark(Value, omit_defaults=True):
    """With no `html`, it is gone."""

    canvas: str
    layer: Layer
    id: str
    html: str | None = None


class SentMarks:
    def __init__(self, game: AnyGame) -> None:
        self._macros = macros_in(game, TEMPLATE)
        self._drawn_from: object = None
        self._sent: dict[Key, Region] = {}

    def changes(self, view: View) -> list[Mark]:
        drawn_from = view.canvases and (view.canvases, view.cast, may_draw(view))
        if drawn_from == self._drawn_from:
            return []
        before, now = self._sent, dict(self._marks(view))
        self._drawn_from, self._sent = drawn_from, now
        changed = (
            Mark(*key, html)
            for key, mark in now.items()
            if mark != before.get(key) and (html := _redrawn(mark, before.get(key)))
        )
        return [*(Mark(*key) for key in before.keys() - now.keys()), *changed]

    def _marks(self, view: View) -> Iterator[tuple[Key, Region]]:
        for canvas in view.canvases:
            for stroke in canvas.strokes:
                yield (canvas.id, "strokes", stroke.id), (self._macros.stroke, stroke)
            for place in canvas.places:
                face = (self._macros.placed, place, find(view.cast, place.id), may_draw(view))
                yield (canvas.id, "faces", place.id), face


def _redrawn(mark: Region, before: Region | None) -> str | None:
    """Its HTML, unless that is as it was: most changes to a character leave their face alone."""
    html = draw(mark).html
    return None if before and draw(before).html == html else html
