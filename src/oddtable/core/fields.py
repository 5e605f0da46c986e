"""Describes a type's fields, for forms, interviews and manuals: house rules, and a sheet or a plan."""

from collections.abc import Iterator, Mapping
from functools import cache, partial, reduce
from typing import Any, Literal

import msgspec
from msgspec import Meta
from msgspec import inspect as shapes

from oddtable.core.choices import as_declared
from oddtable.core.messages import _, joined
from oddtable.core.validation import shape_of
from oddtable.core.values import PHRASE_LIMIT, PROSE_LIMIT, Value


def labelled(label: str, hint: str = "", choices: Mapping[Any, str] | None = None, **limits: Any) -> Meta:
    """Annotates a field with its words and `Meta`'s limits. `choices` has the words for each value."""
    return Meta(title=label, description=hint or None, extra={"choices": choices or {}}, **limits)


class Field(Value):
    """The `label` and `hint` are the title and description of its `Meta`. For text, `most` is a length."""

    path: tuple[str, ...]
    label: str
    hint: str
    kind: Literal["switch", "number", "choice", "text", "prose", "numbers", "words"]
    choices: tuple[Any, ...] = ()
    choice_labels: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None
    default: Any = None

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def is_list(self) -> bool:
        return self.kind in ("numbers", "words")

    @property
    def options(self) -> tuple[tuple[Any, str], ...]:
        return tuple(zip(self.choices, self.choice_labels, strict=True))

    def value_in(self, owner: msgspec.Struct) -> Any:
        return reduce(getattr, self.path, owner)

    def in_words(self, value: object) -> str:
        """A value of this field, as a sentence would give it."""
        if isinstance(value, bool):
            return _("on") if value else _("off")
        return self.choice_labels[self.choices.index(value)] if self.choices else spell(value)


def spell(value: object) -> str:
    """A value as it is typed."""
    if isinstance(value, tuple):
        return joined((one if isinstance(one, str) else str(one) for one in value), ", ")
    return str(value).lower() if isinstance(value, bool) else str(value)


@cache
def describe(kind: type[msgspec.Struct]) -> tuple[Field, ...]:
    """The fields that have a default: every house rule, a plan's, and a sheet's but for its name."""
    shape = shape_of(kind)
    assert isinstance(shape, shapes.StructType)
    optional = (field for field in shape.fields if not field.required)
    return tuple(one for field in optional for one in _describe(field, (field.name,), kind))


def optional_fields(kind: type[msgspec.Struct]) -> tuple[Field, ...]:
    """The fields of a default form or interview, which cannot take a list."""
    for field in describe(kind):
        if field.is_list:
            raise _no_form(kind, field.path)
    return describe(kind)


def _describe(field: shapes.Field, path: tuple[str, ...], owner: type) -> Iterator[Field]:
    shape = field.type
    words: dict[str, str] = {}
    extra: dict[str, Any] = {}
    if isinstance(shape, shapes.Metadata):
        words, extra, shape = shape.extra_json_schema or {}, shape.extra or {}, shape.type
    title = words.get("title") or " ".join(path).replace("_", " ").capitalize()
    label = _(title)
    hint = _(words["description"]) if "description" in words else ""
    default = field.default_factory() if callable(field.default_factory) else field.default
    described = partial(Field, path, label, hint, default=default)
    match shape:
        case shapes.StructType():
            for inner in shape.fields:
                yield from _describe(inner, (*path, inner.name), owner)
        case shapes.BoolType():
            yield described("switch")
        case shapes.IntType():
            yield described("number", least=shape.ge, most=shape.le)
        case shapes.LiteralType():
            named, values = extra.get("choices", {}), as_declared(shape.values, owner)
            yield described("choice", values, tuple(_(named.get(one, str(one))) for one in values))
        case shapes.StrType():
            most = shape.max_length or PROSE_LIMIT
            yield described("prose" if most > PHRASE_LIMIT else "text", most=most)
        case shapes.VarTupleType(item_type=shapes.IntType()):
            yield described("numbers")
        case shapes.VarTupleType(item_type=shapes.StrType()):
            yield described("words")
        case _:
            raise _no_form(owner, path)


def _no_form(owner: type, path: tuple[str, ...]) -> TypeError:
    return TypeError(f"{owner.__name__}.{'.'.join(path)} has no default form. Write the game's own.")
