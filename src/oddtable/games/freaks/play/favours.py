"""Each call on a contact leaves a favour owed, until the Judge calls it in (F10)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, ngettext
from oddtable.core.refusal import TooLate
from oddtable.core.story import Score
from oddtable.core.values import Id, Name, OptionalPhrase
from oddtable.games.freaks.sheet import COUNT_LIMIT, Freak
from oddtable.games.freaks.state import Character, CommandContext, State


def owe_favours(character: Character, used: Iterable[str]) -> Iterator[Event]:
    """For the contacts among the `used` assets. The Judge's own characters owe nobody."""
    for asset in map(character.sheet.choose_asset, used):
        if character.seat and asset.kind == "contact":
            yield FavourOwed(character.id, asset.name, min(asset.owed + 1, COUNT_LIMIT))


class CallInFavour(Command):
    """Have a contact call in a favour. Say what it `wants`, or say that aloud."""

    character: Id
    contact: Name
    wants: OptionalPhrase = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        sheet = context.character(self.character).sheet
        contact = sheet.choose_asset(self.contact, "contact")
        if not contact.owed:
            raise TooLate(_("{name} owes {contact} nothing.", name=sheet.name, contact=contact.name))
        yield FavourCalledIn(self.character, contact.name, contact.owed - 1, self.wants)


class FavourOwed(SheetEvent[Freak], tag="favour_owed"):
    """`owed` is how many are owed afterwards."""

    contact: str
    owed: int

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_asset(self.contact, owed=self.owed)

    def line(self, sheet: Freak) -> Line:
        favours = ngettext("{count} favour", "{count} favours", self.owed)
        text = _("{name} now owes {favours} to {contact}.", favours=favours)
        return aside(text.filled(name=sheet.name, contact=self.contact))


class FavourCalledIn(FavourOwed, tag="favour_called_in"):
    wants: str = ""

    def evolve(self, state: State) -> State:
        return replace(super().evolve(state), board=state.board.after_turn(self.character))

    def score(self, state: State) -> Score:
        return Score(turn=self.character)

    def line(self, sheet: Freak) -> Line:
        text = _("{contact} calls in a favour from {name}.", contact=self.contact, name=sheet.name)
        return Line(text, self.wants)
