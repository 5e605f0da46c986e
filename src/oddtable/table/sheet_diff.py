"""Says in words how one sheet differs from another."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from oddtable.core.messages import _, joined, name_
from oddtable.core.shipped import texts_in
from oddtable.core.terms import shorten


def differences(before: Any, after: Any, label: str = "") -> Iterator[str]:
    if before == after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        before, after = _fields(before), _fields(after)
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            name = name_(str(key).replace("_", " "))
            yield from differences(before.get(key), after.get(key), joined([label, name]) if label else name)
    elif isinstance(before, tuple) and isinstance(after, tuple) and len(before) == len(after):
        for old, new in zip(before, after, strict=True):
            yield from differences(old, new, _spell(old) if isinstance(old, Struct) else label)
    elif isinstance(before, tuple) and isinstance(after, tuple):
        yield from (
            _("{part}: {row} removed", part=label, row=_spell(old)) for old in before if old not in after
        )
        yield from (
            _("{part}: {row} added", part=label, row=_spell(new)) for new in after if new not in before
        )
    else:
        yield _("{part} {old} → {new}", part=label, old=_spell(before), new=_spell(after))


def _fields(part: Struct) -> dict[str, Any]:
    """A Literal's value is one of the game's own words, and is translated like the names of the fields."""
    texts = ["", *texts_in(part)]
    return {
        name: name_(value) if isinstance(value, str) and value not in texts else value
        for name, value in asdict(part).items()
    }


def _spell(value: object) -> str:
    """A part of a sheet, such as a trait, goes by its first text that is not an id."""
    if isinstance(value, Struct):
        texts = (text for name, text in asdict(value).items() if isinstance(text, str) and name != "id")
        value = next(texts, None)
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, str):
        return _("“{text}”", text=shorten(value))
    return _("none") if value is None else str(value)
