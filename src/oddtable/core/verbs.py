"""Verbs: a game's library functions, whose keyword arguments are also their command-line options.

An option is `Annotated[type, Meta(limits, description)]`, and is checked before the verb runs. One that
msgspec has no type for is `Annotated[type, "description"]`, and the verb checks it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, wraps
from inspect import signature
from typing import Annotated, Any, ParamSpec, Self, TypeGuard, TypeVar

import msgspec
from msgspec import Meta

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.validation import UNREADABLE, read
from oddtable.core.values import Value

Options = ParamSpec("Options")
Result = TypeVar("Result")

Face = Annotated[int, Meta(ge=1, le=6)]
RuleChanges = Annotated[Mapping[str, Any] | None, Meta(description="House rules to change, by name.")]


class OptionName(str):
    """A blank in a refusal that names an option. The command line puts --its-flag in its place."""

    __slots__ = ("name",)

    name: str

    def __new__(cls, name: str) -> Self:
        quoted = super().__new__(cls, f"“{name}”")
        quoted.name = name
        return quoted


def verb(function: Callable[Options, Result]) -> Callable[Options, Result]:
    """Makes a function refuse, by name, any option that is unknown, missing, mistyped or past its limit."""
    fields = _fields(function)
    kinds = {name: kind for name, kind, _default in fields}
    required = {name for name, _kind, default in fields if default is msgspec.NODEFAULT}

    def check(given: dict[str, Any]) -> dict[str, Any]:
        # Checking just what was given is quick. Describing all of the options is for wording a refusal.
        if required <= given.keys() <= kinds.keys():
            try:
                return {name: msgspec.convert(value, kinds[name]) for name, value in given.items()}
            except UNREADABLE:
                pass
        listed = {name: list(value) if _is_list(value) else value for name, value in given.items()}
        return msgspec.structs.asdict(read(listed, options_of(function)))

    @wraps(function)
    def checked(*unnamed: Any, **given: Any) -> Any:
        if unnamed:
            raise Refusal(_("Give each option of {verb} by name.", verb=function.__name__))
        return function(*unnamed, **check(given))

    return checked


@cache
def options_of(function: Callable[..., object]) -> type[Value]:
    """A verb's options, as the fields of a value."""
    options = msgspec.defstruct("Options", _fields(function), bases=(Value,), kw_only=True)
    assert issubclass(options, Value)
    return options


def _fields(function: Callable[..., object]) -> list[tuple[str, Any, Any]]:
    fields = []
    for name, option in signature(function).parameters.items():
        note = option.annotation.__metadata__[-1]
        kind = Annotated[Any, Meta(description=note)] if isinstance(note, str) else option.annotation
        fields.append((name, kind, msgspec.NODEFAULT if option.default is option.empty else option.default))
    return fields


def _is_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)
