"""Describes a type's fields, for the forms and interviews that a game does not write itself."""

from collections.abc import Iterator
from functools import cache, reduce
from typing import Any, Literal

import msgspec
from msgspec import inspect as shapes

from oddtable.core.choices import as_declared
from oddtable.core.messages import _
from oddtable.core.validation import shape_of
from oddtable.core.values import PHRASE_LIMIT, PROSE_LIMIT, Value


class Field(Value):
    """The `label` and `hint` are the title and description of its `Meta`. For text, `most` is a length.

    Each choice is a value and its words, which come from `Meta(extra={"choices": {value: words}})`.
    """

    path: tuple[str, ...]
    label: str
    hint: str
    kind: Literal["switch", "number", "choice", "text", "prose"]
    choices: tuple[tuple[Any, str], ...] = ()
    least: int | None = None
    most: int | None = None

    @property
    def name(self) -> str:
        return ".".join(self.path)

    def value_in(self, owner: msgspec.Struct) -> Any:
        return reduce(getattr, self.path, owner)


@cache
def optional_fields(kind: type[msgspec.Struct]) -> tuple[Field, ...]:
    """The fields that have a default: all of a plan's, and all of a sheet's but its name."""
    shape = shape_of(kind)
    assert isinstance(shape, shapes.StructType)
    optional = (field for field in shape.fields if not field.required)
    return tuple(one for field in optional for one in _describe(field.type, (field.name,), kind))


def _describe(shape: shapes.Type, path: tuple[str, ...], owner: type) -> Iterator[Field]:
    words: dict[str, str] = {}
    extra: dict[str, Any] = {}
    if isinstance(shape, shapes.Metadata):
        words, extra, shape = shape.extra_json_schema or {}, shape.extra or {}, shape.type
    label = words.get("title") or " ".join(path).replace("_", " ").capitalize()
    known = path, label, words.get("description", "")
    match shape:
        case shapes.StructType():
            for field in shape.fields:
                yield from _describe(field.type, (*path, field.name), owner)
        case shapes.BoolType():
            yield Field(*known, "switch")
        case shapes.IntType():
            yield Field(*known, "number", least=shape.ge, most=shape.le)
        case shapes.LiteralType():
            named, values = extra.get("choices", {}), as_declared(shape.values, owner)
            yield Field(*known, "choice", tuple((one, _(named.get(one, str(one)))) for one in values))
        case shapes.StrType():
            most = shape.max_length or PROSE_LIMIT
            yield Field(*known, "prose" if most > PHRASE_LIMIT else "text", most=most)
        case _:
            raise TypeError(f"{owner.__name__}.{'.'.join(path)} has no default form. Write the game's own.")
