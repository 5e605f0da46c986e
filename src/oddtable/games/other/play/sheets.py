"""Players fill their sheets in, and keep them."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command, Sender
from oddtable.core.drafts import character_made
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import Text, _, joined
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.shipped import restore_shipped
from oddtable.core.state import Character
from oddtable.core.terms import shorten
from oddtable.core.values import Id, Name, Phrase
from oddtable.games.other.sheet import Amount, AnyRow, Numbers, SavedRoll, Sheet, Texts, named
from oddtable.games.other.state import CommandContext, State


def row_called(rows: tuple[AnyRow, ...], name: str) -> AnyRow:
    if row := named(rows, name):
        return row
    raise TooLate(_("“{typed}” is no longer on the sheet.", typed=shorten(name)))


def _with(rows: tuple[AnyRow, ...], new: AnyRow) -> tuple[AnyRow, ...]:
    return (
        tuple(new if row.key == new.key else row for row in rows) if named(rows, new.name) else (*rows, new)
    )


class Filling(Command, kw_only=True):
    """Values for some of a sheet's rows. `limits` has the most that each counter can hold."""

    by: ClassVar[Sender] = "player"

    numbers: Numbers = ()
    limits: Numbers = ()
    texts: Texts = ()

    def filled(self, sheet: Sheet) -> Sheet:
        numbers, counters, texts = sheet.numbers, sheet.counters, sheet.texts
        for one in self.numbers:
            numbers = _with(numbers, replace(row_called(numbers, one.name), value=one.value))
        for one in self.limits:
            counters = _with(counters, row_called(counters, one.name).with_most(max(0, one.value)))
        for text in restore_shipped(self.texts, sheet):
            texts = _with(texts, replace(row_called(texts, text.name), text=text.text))
        return replace(sheet, numbers=numbers, counters=counters, texts=texts)


class MakeCharacter(Filling):
    """Fill in the blank sheet, and play that character. `limits` has the most that each counter can hold."""

    name: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        set_up = context.state.board.set_up
        if set_up is None:
            raise Refusal(_("The {gm} is still setting the game up.", gm=context.party.gm_title))
        yield character_made(context, self.filled(replace(set_up.blank, name=self.name)))


class FillSheet(Filling):
    """Change numbers, the limits of counters and texts on your own sheet."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        own = context.own_character
        yield from write_sheet(own, self.filled(own.sheet))


def write_sheet(character: Character[Sheet], new: Sheet) -> Iterator[Event]:
    """`new` has the same rows as their sheet, and the log lists those with other values."""
    old = character.sheet
    pairs = [(a.name, a.value, b.value) for a, b in zip(old.numbers, new.numbers, strict=True)]
    for a, b in zip(old.counters, new.counters, strict=True):
        pairs += [(_("Limit of {name}", name=a.name), a.most, b.most), (a.name, a.value, b.value)]
    changes: list[str] = [
        _("{part} {old} → {new}", part=name, old=a, new=b) for name, a, b in pairs if a != b
    ]
    changes += [text.name for text in new.texts if text not in old.texts]
    if changes:
        yield SheetWritten(character.id, new, joined(changes, "; "))


class SaveRoll(Command):
    """Save a roll on your own sheet, in place of any of that name. It can use the sheet's numbers by name."""

    by: ClassVar[Sender] = "player"

    name: Name
    dice: Phrase
    banded: bool = True

    def decide(self, context: CommandContext) -> Iterator[Event]:
        own = context.own_character
        sheet = replace(own.sheet, rolls=_with(own.sheet.rolls, SavedRoll(self.name, self.dice, self.banded)))
        try:
            sheet = sheet.settled(None)
        except Refusal as fault:
            raise Refusal(fault.message, "dice") from None
        yield SheetWritten(own.id, sheet, _("{label}: {value}", label=self.name, value=self.dice))


class ForgetRoll(Command):
    """Take a saved roll off your own sheet."""

    by: ClassVar[Sender] = "player"

    name: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        own = context.own_character
        roll = row_called(own.sheet.rolls, self.name)
        sheet = replace(own.sheet, rolls=tuple(one for one in own.sheet.rolls if one != roll))
        yield SheetWritten(own.id, sheet, _("“{name}” removed", name=roll.name))


class SheetWritten(SheetEvent[Sheet], tag="sheet_written"):
    sheet: Sheet
    changes: Text

    def changed(self, sheet: Sheet) -> Sheet:
        return self.sheet

    def line(self, sheet: Sheet) -> Line:
        return aside(_("The sheet of {name} changes: {changes}.", name=sheet.name, changes=self.changes))


class Count(Command):
    """Move a counter up or down. It stops at 0 and at its limit."""

    by: ClassVar[Sender] = "anyone"

    character: Id
    counter: Name
    amount: Amount

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.controlled(self.character)
        counter = row_called(character.sheet.counters, self.counter)
        if (moved := counter.at(counter.value + self.amount)) != counter:
            yield Counted(character.id, character.sheet.counters.index(counter), moved.value)


class Counted(SheetEvent[Sheet], tag="counted"):
    """`place` is the counter's among those of the sheet."""

    place: int
    value: int

    def evolve(self, state: State) -> State:
        character = state.character(self.character)
        if not character.seat:
            counter = character.sheet.counters[self.place]
            state = replace(state, board=state.board.with_count(character.id, counter, self.value))
        return super().evolve(state)

    def changed(self, sheet: Sheet) -> Sheet:
        counters = list(sheet.counters)
        counters[self.place] = replace(counters[self.place], value=self.value)
        return replace(sheet, counters=tuple(counters))

    def line(self, sheet: Sheet) -> Line:
        counter = sheet.counters[self.place]
        sentence = _("{name}: {counter} {old} → {new}.")
        return Line(sentence.filled(name=sheet.name, counter=counter.name, old=counter.value, new=self.value))
