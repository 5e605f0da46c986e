"""Says in words how one sheet differs from another."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from oddtable.core.wording import shorten


def differences(before: Any, after: Any, label: str = "") -> Iterator[str]:
    if before == after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        before, after = asdict(before), asdict(after)
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            name = str(key).replace("_", " ")
            yield from differences(before.get(key), after.get(key), f"{label} {name}".strip())
    elif isinstance(before, tuple) and isinstance(after, tuple) and len(before) == len(after):
        for old, new in zip(before, after, strict=True):
            yield from differences(old, new, _spell(old) if isinstance(old, Struct) else label)
    elif isinstance(before, tuple) and isinstance(after, tuple):
        yield from (f"{label}: {_spell(old)} removed" for old in before if old not in after)
        yield from (f"{label}: {_spell(new)} added" for new in after if new not in before)
    else:
        yield f"{label} {_spell(before)} → {_spell(after)}"


def _spell(value: object) -> str:
    """A part of a sheet, such as a trait, goes by its first text that is not an id."""
    if isinstance(value, Struct):
        texts = (text for name, text in asdict(value).items() if isinstance(text, str) and name != "id")
        value = next(texts, "one")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"“{shorten(value)}”" if isinstance(value, str) else "none" if value is None else str(value)
