"""Tells the text that came with a game from the text that people type, inside any typed value."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec import inspect as shapes
from msgspec.structs import replace

from oddtable.core.messages import Message, Shipped
from oddtable.core.validation import shape_of
from oddtable.core.values import Id

T = TypeVar("T")


def shipped(value: T) -> T:
    """`value` with all its text marked for translation. An `Id` and a Literal's value are not text."""
    return _with_texts(
        value, lambda text: text if isinstance(text, Message) else Shipped.verbatim(text.strip())
    )


def texts_in(value: object) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    _with_texts(value, note)
    return found


def restore_shipped(sent: T, source: object) -> T:
    """`sent`, with any text that equals shipped text in `source` marked as shipped again.

    A command is plain JSON, which loses the mark. Without this, saving an edit would end its translation.
    """
    if isinstance(sent, Message):
        return sent
    known: dict[str, str] = {one: one for one in texts_in(source) if isinstance(one, Message)} if sent else {}
    return _with_texts(sent, lambda text: known.get(text, text)) if known else sent


def _with_texts(value: T, change: Callable[[str], str]) -> T:
    def walk(one: Any, shape: shapes.Type | None) -> Any:
        match shape:
            case shapes.Metadata():
                return walk(one, shape.type)
            case shapes.UnionType():
                return walk(one, next(kind for kind in shape.types if not isinstance(kind, shapes.NoneType)))
        match one:
            case Struct():
                kind = shape_of(type(one))
                assert isinstance(kind, shapes.StructType)
                return replace(one, **{at.name: walk(getattr(one, at.name), at.type) for at in kind.fields})
            case tuple():
                return tuple([walk(item, getattr(shape, "item_type", None)) for item in one])
            case dict():
                keys, values = getattr(shape, "key_type", None), getattr(shape, "value_type", None)
                return {walk(key, keys): walk(item, values) for key, item in one.items()}
            case str() if one and isinstance(shape, shapes.StrType | None) and shape != shape_of(Id):
                return change(one)
        return one

    result: T = walk(value, None)
    return result
