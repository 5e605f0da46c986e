"""Frozen values, the kinds of text that they hold, and their JSON."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Protocol, TypeVar, dataclass_transform
from zlib import crc32

import msgspec
from msgspec import Meta

from oddtable.core.messages import Message, Shipped, translated

NAME_LIMIT = 80
PHRASE_LIMIT = 300
PROSE_LIMIT = 10_000

Id = Annotated[str, Meta(max_length=40)]
Name = Annotated[str, Meta(pattern=r"\S", max_length=NAME_LIMIT)]
OptionalName = Annotated[str, Meta(max_length=NAME_LIMIT)]
Phrase = Annotated[str, Meta(pattern=r"\S", max_length=PHRASE_LIMIT)]
OptionalPhrase = Annotated[str, Meta(max_length=PHRASE_LIMIT)]
ChatText = Annotated[str, Meta(pattern=r"\S", max_length=PROSE_LIMIT)]
Prose = Annotated[str, Meta(max_length=PROSE_LIMIT)]


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False, cache_hash=True):
    """The base of all states, commands, events and views. Frozen values hold no cycles to collect.

    They are the keys of the cache of drawings, so each remembers its hash.
    """


def art_key(name: str) -> str:
    """What a drawing is found by: the same for a name and for its file's, and fit for an address."""
    words = " ".join(re.findall(r"\w+", name.lower())) or name
    return f"{crc32(words.encode()):08x}"


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=Identified)


def find(items: Iterable[Item], item_id: str | None) -> Item | None:
    for item in items:
        if item.id == item_id:
            return item
    return None


def by_id(items: Iterable[Item], item_id: str) -> Item:
    """An item that is known to be there."""
    item = find(items, item_id)
    assert item, f"Nothing has the id {item_id}."
    return item


def ids_of(items: Iterable[Identified]) -> tuple[str, ...]:
    return tuple([item.id for item in items])


def put(items: tuple[Item, ...], new: Item) -> tuple[Item, ...]:
    """`items` with `new` in place of the item that has its id, or else at the end."""
    for index, item in enumerate(items):
        if item.id == new.id:
            return (*items[:index], new, *items[index + 1 :])
    return (*items, new)


def without(items: Iterable[Item], item_id: str) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id != item_id)


def rotated(items: Sequence[Item], steps: int) -> list[Item]:
    """The same circle of items, beginning so many steps further on."""
    start = steps % len(items) if items else 0
    return [*items[start:], *items[:start]]


def _as_text(value: object) -> str:
    if isinstance(value, Message):
        return str(value)
    if isinstance(value, Fraction):
        # A long duel has more digits than `str` will write for an int. A Decimal has no such limit.
        return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def _as_translated_text(value: object) -> str:
    """Shipped text stays English, since commands refer to things by it."""
    if isinstance(value, Message) and not isinstance(value, Shipped):
        return translated(value)
    return _as_text(value)


encode_json = msgspec.json.Encoder(enc_hook=_as_text).encode
encode_translated = msgspec.json.Encoder(enc_hook=_as_translated_text).encode


def to_json(value: object) -> str:
    """What `--json` prints for a result. Each `Fraction` is written exactly, as text."""
    return encode_json(value).decode()
