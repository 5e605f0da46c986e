"""Stored JSON to values. It checks types but no limit, since what was accepted once must always be read."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import starmap
from operator import call
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shapes

from oddtable.core.messages import from_stored
from oddtable.core.validation import shape_of
from oddtable.table.codec import message_hook

T = TypeVar("T")
Reader = Callable[[Any], Any]
UNREADABLE = (ValueError, TypeError, LookupError, RecursionError, zlib.error)


def decode(stored: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(stored)
    except msgspec.ValidationError:
        # msgspec cannot be told to skip a limit, which may have been lowered, or to read a message as text.
        value: T = _reader_for(decoder)(msgspec.json.decode(stored))
        return value


@cache
def _reader_for(decoder: msgspec.json.Decoder[Any]) -> Reader:
    return _reader(shape_of(decoder.type))


def _reader(shape: shapes.Type) -> Reader:
    match shape:
        case shapes.Metadata():
            return _reader(shape.type)
        case shapes.UnionType():
            return _union_reader(shape)
        case shapes.StructType():
            return _struct_reader(shape)
        case shapes.VarTupleType():
            item = _reader(shape.item_type)
            return lambda data: tuple(map(item, _checked(list, data)))
        case shapes.TupleType():
            items = [_reader(one) for one in shape.item_types]
            return lambda data: tuple(starmap(call, zip(items, _checked(list, data), strict=True)))
        case shapes.DictType():
            value = _reader(shape.value_type)
            return lambda data: {key: value(one) for key, one in _checked(dict, data).items()}
        case shapes.StrType():
            return lambda data: data if isinstance(data, str) else from_stored(data)
        case shapes.CustomType():
            return from_stored
        case shapes.LiteralType():
            return {one: one for one in shape.values}.__getitem__
    return partial(_checked, bool if isinstance(shape, shapes.BoolType) else int)


def _union_reader(union: shapes.UnionType) -> Reader:
    members = [one for one in union.types if not isinstance(one, shapes.NoneType)]
    by_tag = {one.tag: _reader(one) for one in members if isinstance(one, shapes.StructType) and one.tag}
    untagged = _reader(members[0])

    def read(data: Any) -> Any:
        if data is None and union.includes_none:
            return None
        return by_tag[data["type"]](data) if by_tag else untagged(data)

    return read


def _struct_reader(struct: shapes.StructType) -> Reader:
    fields = {field.encode_name: (field.name, _reader(field.type)) for field in struct.fields}

    def read(data: Any) -> Any:
        with suppress(msgspec.ValidationError):  # Most parts of a large table can still be read in C.
            return msgspec.convert(data, struct.cls, dec_hook=message_hook)
        given = ((fields[key], one) for key, one in _checked(dict, data).items() if key != struct.tag_field)
        return struct.cls(**{name: read_field(one) for (name, read_field), one in given})

    return read


def _checked(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise TypeError(f"A stored {type(data).__name__} is not the {kind.__name__} that belongs there.")
    return data
