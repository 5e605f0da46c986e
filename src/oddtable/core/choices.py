"""The order in which a game lists its choices. msgspec sorts them, and so puts difficult before easy."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from msgspec import Struct


@cache
def as_declared(choices: tuple[Any, ...], kind: Any) -> tuple[Any, ...]:
    """The choices of a Literal that is somewhere inside `kind`."""
    return next((one for one in _literals(kind, set()) if set(one) == set(choices)), choices)


def _literals(kind: Any, seen: set[type]) -> Iterator[tuple[Any, ...]]:
    origin, inside = get_origin(kind) or kind, get_args(kind)
    if origin is Literal:
        yield inside
        return
    if isinstance(origin, type) and issubclass(origin, Struct) and origin not in seen:
        seen.add(origin)
        inside += tuple(get_type_hints(origin).values())
    for one in inside:
        yield from _literals(one, seen)
