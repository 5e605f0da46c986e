"""A sheet is four lists of named rows. The GM's blank sheet has the same four."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core import state
from oddtable.core.messages import _, joined
from oddtable.core.names import folded_name
from oddtable.core.notation.parser import (
    is_usable_name,
    names_in,
    with_names_changed,
    with_names_untranslated,
)
from oddtable.core.refusal import Refusal
from oddtable.core.toml_files import Interviewer
from oddtable.core.values import NAME_LIMIT, Name, Phrase, Prose, Value
from oddtable.games.other.house_rules import Rules

ROW_LIMIT = 30
NUMBER_LIMIT = 99_999
LISTS = ("numbers", "counters", "texts", "rolls")

Amount = Annotated[int, Meta(ge=-NUMBER_LIMIT, le=NUMBER_LIMIT)]
Count = Annotated[int, Meta(ge=0, le=NUMBER_LIMIT)]
Few = Meta(max_length=ROW_LIMIT)
# Every sheet at a table has much the same names.
_key_of = lru_cache(maxsize=512)(folded_name)


class Row(Value):
    name: Name

    @property
    def key(self) -> str:
        return _key_of(self.name)


class Number(Row):
    value: Amount = 0


class Counter(Row):
    """It goes up and down in play. A `most` of 0 is no limit."""

    value: Count = 0
    most: Count = 0

    def at(self, value: int) -> Self:
        return replace(self, value=max(0, min(value, self.most or NUMBER_LIMIT)))

    def with_most(self, most: int) -> Self:
        """One that was full is still full."""
        return replace(self, most=most).at(most if most and self.value == self.most > 0 else self.value)


class Text(Row):
    text: Prose = ""


class SavedRoll(Row):
    """Its `dice` can use the sheet's numbers and counters by name. If `banded`, the bands name its total."""

    dice: Phrase
    banded: bool = True


Numbers = Annotated[tuple[Number, ...], Few]
Counters = Annotated[tuple[Counter, ...], Few]
Texts = Annotated[tuple[Text, ...], Few]
Rolls = Annotated[tuple[SavedRoll, ...], Few]
AnyRow = TypeVar("AnyRow", bound=Row)


class Sheet(state.Sheet):
    numbers: Numbers = ()
    counters: Counters = ()
    texts: Texts = ()
    rolls: Rolls = ()

    @property
    def named_numbers(self) -> dict[str, int]:
        return {row.name: row.value for row in self.numbers + self.counters}

    def departures(self, rules: Rules) -> Iterable[str]:
        return ()

    def settled(self, before: Self | None) -> Self:
        sheet = self.with_rolls_following(dict(_renamed(before, self))) if before else self
        sheet = sheet.with_rolls_untranslated()
        sheet.check()
        return replace(sheet, counters=tuple(one.at(one.value) for one in sheet.counters))

    def with_rolls_following(self, names: Mapping[str, str]) -> Self:
        """`names` has the new name of each number or counter that has had another."""
        if not names:
            return self
        every = {name: name for name in self.named_numbers} | dict(names)
        rolls = (replace(one, dice=with_names_changed(one.dice, every)) for one in self.rolls)
        return replace(self, rolls=tuple(rolls))

    def with_rolls_untranslated(self) -> Self:
        names = self.named_numbers
        rolls = (replace(one, dice=with_names_untranslated(one.dice, names)) for one in self.rolls)
        return replace(self, rolls=tuple(rolls))

    def check(self) -> None:
        """A refusal names the row at fault."""
        for kinds in (("numbers", "counters"), ("texts",), ("rolls",)):
            check_names({kind: getattr(self, kind) for kind in kinds})
        for kind in ("numbers", "counters"):
            for at, row in enumerate(getattr(self, kind)):
                if not is_usable_name(row.name):
                    rule = _("Rolls could not use “{name}”. Begin it with a letter, and not as dice do.")
                    raise Refusal(rule.filled(name=row.name), f"{kind}.{at}.name")
        names = frozenset(self.named_numbers)
        for at, roll in enumerate(self.rolls):
            try:
                names_in(roll.dice, names)
            except Refusal as fault:
                message = joined([_("The roll “{name}” cannot be made.", name=roll.name), fault.message])
                raise Refusal(message, f"rolls.{at}.dice") from None


def interview(ask: Interviewer, rules: Rules) -> Sheet:
    """A name is enough, since a table adds the rows of its blank sheet."""
    return Sheet(ask.text(_("What is your character called?"), limit=NAME_LIMIT))


def named(rows: Iterable[AnyRow], name: str) -> AnyRow | None:
    return by_key(rows).get(folded_name(name))


def by_key(rows: Iterable[AnyRow]) -> dict[str, AnyRow]:
    return {row.key: row for row in rows}


def check_names(lists: Mapping[str, tuple[Row, ...]]) -> None:
    seen = set()
    for kind, rows in lists.items():
        if len(rows) > ROW_LIMIT:
            raise Refusal(_("A list on a sheet can have at most {limit} rows.", limit=ROW_LIMIT), kind)
        for at, row in enumerate(rows):
            if row.key in seen:
                twice = _("“{name}” is there twice. Give each a name of its own.", name=row.name)
                raise Refusal(twice, f"{kind}.{at}.name")
            seen.add(row.key)


def renames_in(kind: str, before: Sheet, after: Sheet, was: Iterable[str]) -> dict[str, str]:
    """New names by old ones, given what each row of a list `was` called.

    Only a new name in the place of one that has gone counts, since rows are reordered by retyping them.
    """
    olds, news = by_key(getattr(before, kind)), by_key(getattr(after, kind))
    gone, added = olds.keys() - news.keys(), news.keys() - olds.keys()
    pairs = ((named(olds.values(), name), new) for name, new in zip(was, getattr(after, kind), strict=False))
    return {
        old.name: new.name
        for old, new in pairs
        if old and old.name != new.name and (old.key == new.key or (old.key in gone and new.key in added))
    }


def _renamed(before: Sheet, after: Sheet) -> Iterator[tuple[str, str]]:
    """A correction does not say what each row was called, so unless one was removed its place tells."""
    for kind in ("numbers", "counters"):
        olds = getattr(before, kind)
        if len(getattr(after, kind)) >= len(olds):
            yield from renames_in(kind, before, after, (row.name for row in olds)).items()
