"""A part is a piece of a page that is drawn, and in a prompt sent, only when its own arguments change."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from jinja2.defaults import DEFAULT_NAMESPACE
from markupsafe import Markup

CHARACTERS_KEPT = 400_000
CHARACTERS_PER_KEY = 200

Part = tuple[Callable[..., str], tuple[Any, ...]]
"""A macro and its arguments."""


class Drawings:
    """The parts drawn lately, for any table. When the newer half is full, the older half is forgotten."""

    def __init__(self) -> None:
        self.newer: dict[Hashable, str] = {}
        self.older: dict[Hashable, str] = {}
        self._characters = 0

    def draw(self, macro: Callable[..., str], arguments: tuple[Any, ...]) -> str:
        # With their types, since True equals 1, and markup equals the same characters as text.
        key = (macro, arguments, *map(type, arguments))
        html = self.newer.get(key)
        if html is None:
            html = self.older.get(key) or macro(*arguments)
            self._characters += len(html) + CHARACTERS_PER_KEY
            if self._characters > CHARACTERS_KEPT:
                self.newer, self.older, self._characters = {}, self.newer, 0
            self.newer[key] = html
        return html


drawings = Drawings()
_left_out: ContextVar[list[Part] | None] = ContextVar("parts", default=None)


def part(macro: Callable[..., str], *arguments: Hashable) -> str:
    """In a template, `part(tools.stones, cast)` shows the same as `tools.stones(cast)`."""
    parts = _left_out.get()
    if parts is None:
        return drawings.draw(macro, arguments)
    parts.append((macro, arguments))
    return str.__new__(Markup, f"<!--part {len(parts) - 1}-->")


def region(key: object, macro: Callable[..., str], *arguments: Hashable) -> Markup:
    return Markup('<div data-region="{}">{}</div>').format(key, part(macro, *arguments))


@contextmanager
def leaving_holes() -> Iterator[list[Part]]:
    """Whatever is drawn meanwhile has a numbered hole for each part, which the page fills."""
    parts: list[Part] = []
    token = _left_out.set(parts)
    try:
        yield parts
    finally:
        _left_out.reset(token)


DEFAULT_NAMESPACE.update(region=region, lazy_region=region)
