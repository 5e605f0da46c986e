"""Regions: the pieces of a page that are drawn and sent apart, and only when their arguments change.

A region is a macro followed by its arguments, in a tuple. Drawing it leaves an empty placeholder for each
region inside it. The macro must use nothing but its arguments, since all the pages in one language
share the drawing.

A placeholder with no macro is filled by the region that `live/regions.py` lists under its path. That one can
then change without the region round it being drawn again.
"""

from collections.abc import Callable, Hashable, Mapping
from contextvars import ContextVar
from typing import Any

import msgspec
from markupsafe import Markup, escape

from oddtable.core.languages import reading
from oddtable.core.values import Value, encode_json

CACHE_CHARACTERS = 700_000
# What an entry's arguments are reckoned to hold in memory.
CHARACTERS_PER_ENTRY = 500

Macro = Callable[..., str]
Region = tuple[Any, ...]
Regions = Mapping[str, Region]
"""By path, each after the region that it is in."""


class Drawing(Value):
    """`json` is its HTML as frames carry it, which is encoded once and takes a third of the memory.

    `children` are by key. `lazy` has the keys of those that are in folds, and whether each fold starts open.
    """

    json: msgspec.Raw
    hash: int
    children: tuple[tuple[str, Region], ...]
    lazy: tuple[tuple[str, bool], ...]

    @property
    def html(self) -> str:
        return _decode_html(self.json)


class DrawingCache:
    """What was drawn lately, for any table. When the newer half is full, the older half is forgotten."""

    def __init__(self) -> None:
        self.newer: dict[Hashable, Drawing] = {}
        self.older: dict[Hashable, Drawing] = {}
        self._characters = 0

    def draw(self, region: Region) -> Drawing:
        # With their types, since True equals 1, and markup equals the same characters as text.
        key = (reading.get(), *region, *map(type, region))
        drawing = self.newer.get(key)
        if drawing is None:
            drawing = self.older.get(key) or _draw(*region)
            self._characters += len(drawing.json) + CHARACTERS_PER_ENTRY
            if self._characters > CACHE_CHARACTERS:
                self.newer, self.older, self._characters = {}, self.newer, 0
            self.newer[key] = drawing
        return drawing


_decode_html = msgspec.json.Decoder(str).decode
cache = DrawingCache()
draw = cache.draw
# The `children` and `lazy` of the region that is being drawn.
_parent: ContextVar[tuple[dict[str, Region], dict[str, bool]] | None] = ContextVar("parent", default=None)


def _draw(macro: Macro, *arguments: Hashable) -> Drawing:
    children: dict[str, Region] = {}
    lazy: dict[str, bool] = {}
    token = _parent.set((children, lazy))
    try:
        # JSON needs an exact str, and the styles hide a region that is `:empty`, which white space is not.
        html = str.strip(macro(*arguments))
    finally:
        _parent.reset(token)
    json = encode_json(html)
    return Drawing(msgspec.Raw(json), hash(json), tuple(children.items()), tuple(lazy.items()))


def region(key: object, macro: Macro, *arguments: Hashable) -> Markup:
    """Shows `macro(*arguments)`. The key must differ from the others in the enclosing region."""
    return _place(str(key), (macro, *arguments), None)


def lazy_region(key: object, *macro_and_arguments: Hashable, starts_open: bool = False) -> Markup:
    """A region that is drawn only while the fold round it is open."""
    return _place(str(key), macro_and_arguments, starts_open)


def _place(key: str, child: Region, starts_open: bool | None) -> Markup:
    parent = _parent.get()
    if parent is None:  # Nothing keeps this up to date, as on a page to print, so it is drawn in place.
        return Markup("<div data-region>{}</div>").format(child[0](*child[1:]))
    children, lazy = parent
    if key in children:
        raise ValueError(f"Two regions in one have the key {key!r}.")
    if child:
        children[key] = child
    if starts_open is None:
        return Markup(f'<div data-region="{escape(key)}"></div>')
    lazy[key] = starts_open
    return Markup(
        f'<div data-region="{escape(key)}" data-lazy="{"open" if starts_open else "closed"}"></div>'
    )
