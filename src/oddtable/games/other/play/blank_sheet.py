"""How a character's sheet follows the blank one: it gains, loses and renames rows, and keeps its values."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from oddtable.core.messages import _, joined
from oddtable.core.names import folded_name
from oddtable.core.notation.parser import names_in
from oddtable.core.refusal import Refusal
from oddtable.games.other.sheet import LISTS, Counter, Row, SavedRoll, Sheet, by_key, named

Renames = Mapping[str, dict[str, str]]
"""For each of a sheet's lists, the new names of rows by their old ones."""


def renamed(sheet: Sheet, renames: Renames) -> Sheet:
    """A row whose name another row takes makes way for it."""
    sheet = sheet.with_rolls_following(renames["numbers"] | renames["counters"])
    for kind, names in renames.items():
        new_names = {folded_name(old): new for old, new in names.items()}
        displaced = set(map(folded_name, names.values())) - new_names.keys()
        rows = (row for row in getattr(sheet, kind) if row.key not in displaced)
        sheet = replace(
            sheet, **{kind: tuple(replace(row, name=new_names.get(row.key, row.name)) for row in rows)}
        )
    return sheet


def rested(sheet: Sheet, blank: Sheet) -> Sheet:
    """Counters rise to where they start. None falls, since it may hold money or experience."""

    def refilled(own: Counter) -> Counter:
        usual = named(blank.counters, own.name)
        return own.at(max(own.value, usual.with_most(own.most).value)) if usual else own

    return replace(sheet, counters=tuple(map(refilled, sheet.counters)))


def is_made_from(sheet: Sheet, blank: Sheet) -> bool:
    """It has each row of the blank sheet or, if there are none, no rows of its own."""
    if blank == Sheet(blank.name):
        return sheet == Sheet(sheet.name)
    return all(by_key(getattr(blank, kind)).keys() <= by_key(getattr(sheet, kind)).keys() for kind in LISTS)


def following(sheet: Sheet, old: Sheet, new: Sheet, *, adding: bool) -> Sheet:
    """The sheet once the blank one has gone from `old` to `new`. Rows of its own stay."""
    after = replace(sheet, **{kind: tuple(_rows(kind, sheet, old, new, adding)) for kind in LISTS})
    try:
        after = _with_numbers_in_use(after, sheet)
        after.check()
    except Refusal as fault:
        whose = _("The sheet of {name} cannot take this.", name=sheet.name)
        raise Refusal(joined([whose, fault.message])) from None
    return after


def _rows(kind: str, sheet: Sheet, old: Sheet, new: Sheet, adding: bool) -> Iterator[Row]:
    own_rows, old_rows, new_rows = (by_key(getattr(one, kind)) for one in (sheet, old, new))
    for key, row in new_rows.items():
        if own := own_rows.get(key):
            yield _row(replace(own, name=row.name), old_rows.get(key), row)
        elif adding:
            yield row
    yield from (row for key, row in own_rows.items() if key not in old_rows and key not in new_rows)


def _row(own: Any, old: Any, new: Any) -> Any:
    """Dice and limits follow the blank sheet, unless the character has their own."""
    if isinstance(old, SavedRoll) and own.dice == old.dice:
        return new
    return own.with_most(new.most) if isinstance(old, Counter) and own.most == old.most else own


def _with_numbers_in_use(after: Sheet, before: Sheet) -> Sheet:
    """A number or counter that the blank sheet has lost stays if one of the character's rolls uses it."""
    known = frozenset(after.named_numbers | before.named_numbers)
    needed = {
        name for roll in after.rolls for name in names_in(roll.dice, known)
    } - after.named_numbers.keys()
    numbers = (*after.numbers, *(row for row in before.numbers if row.name in needed))
    counters = (*after.counters, *(row for row in before.counters if row.name in needed))
    return replace(after, numbers=numbers, counters=counters)
