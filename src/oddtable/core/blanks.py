"""The blanks of a sentence: `{name}`, or for a number `{name:,}` (grouped) or `{name:+}` (signed)."""

from collections.abc import Mapping
from functools import lru_cache
from string import Formatter
from typing import Any

NUMBER_FORMATS = ("", ",", "+")


def blanks_in(template: str) -> set[tuple[str, str]]:
    """Each name with its format. Raises ValueError for a blank that would reach more than its value."""
    blanks = [blank for _words, *blank in Formatter().parse(template) if blank[0] is not None]
    for name, spec, conversion in blanks:
        if not (name and name.isidentifier()) or spec not in NUMBER_FORMATS or conversion:
            raise ValueError(f"A blank has an unknown format in {template!r}.")
    return {(str(name), str(spec)) for name, spec, _conversion in blanks}


def fill(template: str, values: Mapping[str, Any]) -> str:
    """A blank with no value stays open."""
    return str.format_map(template, {**_open_blanks(template), **values})


class _OpenBlank(str):
    """A blank with no value yet. It ignores a number's format, which plain text would refuse."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return str(self)


@lru_cache(maxsize=4096)
def _open_blanks(template: str) -> dict[str, str]:
    return {name: _OpenBlank(f"{{{name}}}") for name, _spec in blanks_in(template)}
