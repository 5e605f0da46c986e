"""Stored JSON to values. It checks types but no limit, since what was accepted once must always be read."""

import zlib
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shapes

from oddtable.core.messages import from_stored
from oddtable.core.validation import shape_of
from oddtable.table.codec import message_hook

T = TypeVar("T")
UNREADABLE = (ValueError, TypeError, LookupError, RecursionError, zlib.error)


def decode(stored: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(stored)
    except msgspec.ValidationError:
        # msgspec cannot be told to skip a limit, which may have been lowered, or to read a message as text.
        value: T = _without_limits(msgspec.json.decode(stored), shape_of(decoder.type))
        return value


def _without_limits(data: Any, shape: shapes.Type) -> Any:
    match shape, data:
        case shapes.Metadata(), _:
            return _without_limits(data, shape.type)
        case shapes.UnionType(includes_none=True), None:
            return None
        case shapes.UnionType(), _:
            return _without_limits(data, _member(data, shape))
        case shapes.StructType(), dict():
            with suppress(msgspec.ValidationError):  # Most parts of a large table can still be read in C.
                return msgspec.convert(data, shape.cls, dec_hook=message_hook)
            fields = {field.encode_name: field for field in shape.fields}
            given = ((fields[name], one) for name, one in data.items() if name != shape.tag_field)
            return shape.cls(**{field.name: _without_limits(one, field.type) for field, one in given})
        case shapes.VarTupleType(), list():
            return tuple(_without_limits(item, shape.item_type) for item in data)
        case shapes.TupleType(), list():
            return tuple(_without_limits(*pair) for pair in zip(data, shape.item_types, strict=True))
        case shapes.DictType(), dict():
            return {key: _without_limits(item, shape.value_type) for key, item in data.items()}
        case (shapes.StrType(), str()) | (shapes.BoolType(), bool()):
            return data
        case shapes.IntType(), int() if not isinstance(data, bool):
            return data
        case (shapes.CustomType(), _) | (shapes.StrType(), list()):
            return from_stored(data)
        case shapes.LiteralType(), _ if data in shape.values:
            return data
    raise TypeError(f"A stored {type(data).__name__} is not the {type(shape).__name__} that belongs there.")


def _member(data: Any, union: shapes.UnionType) -> shapes.Type:
    members = [one for one in union.types if not isinstance(one, shapes.NoneType)]
    by_tag = {one.tag: one for one in members if isinstance(one, shapes.StructType) and one.tag}
    return by_tag[data["type"]] if by_tag else members[0]
