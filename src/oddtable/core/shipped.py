"""Tells the text that came with a game from the text that people type, inside any typed value."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec import inspect as shapes
from msgspec.structs import replace

from oddtable.core.messages import Message, Shipped, translated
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
    Text that the sender has retyped as they read it, in their own language, counts as equal.
    """
    if isinstance(sent, Message):
        return sent
    texts: list[str] = [one for one in texts_in(source) if isinstance(one, Message)] if sent else []
    known = {translated(one): one for one in texts} | {one: one for one in texts}
    return _with_texts(sent, lambda text: known.get(text, text)) if known else sent


def _with_texts(value: T, change: Callable[[str], str], shape: shapes.Type | None = None) -> T:
    match shape:
        case shapes.Metadata():
            return _with_texts(value, change, shape.type)
        case shapes.UnionType():
            member = next(kind for kind in shape.types if not isinstance(kind, shapes.NoneType))
            return _with_texts(value, change, member)
    changed: Any = value
    match value:
        case Struct():
            kind = shape_of(type(value))
            assert isinstance(kind, shapes.StructType)
            fields = {at.name: _with_texts(getattr(value, at.name), change, at.type) for at in kind.fields}
            changed = replace(value, **fields)
        case tuple():
            changed = tuple([_with_texts(item, change, getattr(shape, "item_type", None)) for item in value])
        case dict():
            keys, items = getattr(shape, "key_type", None), getattr(shape, "value_type", None)
            changed = {
                _with_texts(key, change, keys): _with_texts(item, change, items)
                for key, item in value.items()
            }
        case str() if value and isinstance(shape, shapes.StrType | None) and shape != shape_of(Id):
            changed = change(value)
    return cast(T, changed)
