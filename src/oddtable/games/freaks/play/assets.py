"""Assets between rolls: used in the story, stolen and given back, and the Judge's notes on contacts."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, Name, OptionalPhrase, Prose
from oddtable.core.wording import count
from oddtable.games.freaks.play.declaring import keep_declaration_true, must_have
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import CommandContext, ContactNote, Sight, State


class UseAsset(Command):
    """Use an asset with no roll: a contact's help, a purchase, or so many charges of a possession."""

    by: ClassVar[Sender] = "anyone"

    character: Id
    asset: Name
    charges: Annotated[int, Meta(ge=1, le=4)] = 1
    purpose: OptionalPhrase = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = context.controlled(self.character).sheet.choose_asset(self.asset)
        must_have(asset, self.charges, "asset")
        yield AssetUsed(self.character, asset.name, self.charges, self.purpose)
        yield from keep_declaration_true(context, self.character)


class StealPossession(Command):
    """Have a possession stolen. It stays on the sheet, of no use until it is returned."""

    character: Id
    asset: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = context.character(self.character).sheet.choose_asset(self.asset)
        if asset.kind != "possession":
            raise Refusal(f"Only a possession can be stolen, and {asset.name} is not one.", "asset")
        if asset.stolen:
            raise TooLate(f"{asset.name} has already been stolen.", "asset")
        yield PossessionMoved(self.character, asset.name, stolen=True)
        yield from keep_declaration_true(context, self.character)


class ReturnPossession(Command):
    """Give a stolen possession back."""

    character: Id
    asset: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = context.character(self.character).sheet.choose_asset(self.asset)
        if not asset.stolen:
            raise TooLate(f"{asset.name} is not stolen.", "asset")
        yield PossessionMoved(self.character, asset.name, stolen=False)


class NoteContact(Command):
    """Write the Judge's private notes on a contact."""

    character: Id
    contact: Name
    text: Prose

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = context.character(self.character).sheet.choose_asset(self.contact, "contact")
        if asset.kind != "contact":
            raise Refusal(f"These notes are for contacts, and {asset.name} is not one.", "contact")
        yield ContactNoted(ContactNote(self.character, asset.name, self.text))


class AssetUsed(SheetEvent[Freak], tag="asset_used"):
    asset: str
    uses: int
    purpose: str = ""

    def changed(self, sheet: Freak) -> Freak:
        return sheet.after_using((self.asset,) * self.uses)

    def line(self, sheet: Freak) -> Line:
        deed = {
            "contact": f"calls on {self.asset}",
            "wealth": f"spends {self.asset}, for good",
            "possession": f"uses {count(self.uses, 'charge')} of {self.asset}",
        }
        return Line(f"{sheet.name} {deed[sheet.choose_asset(self.asset).kind]}.", self.purpose)


class PossessionMoved(SheetEvent[Freak], tag="possession_moved"):
    asset: str
    stolen: bool

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_asset(self.asset, stolen=self.stolen)

    def line(self, sheet: Freak) -> Line:
        if self.stolen:
            return Line(f"{sheet.name} is robbed of {self.asset}.", tone="bad")
        return Line(f"{sheet.name} has {self.asset} back.", tone="good")


class ContactNoted(Event, tag="contact_noted"):
    """An empty note is thrown away."""

    note: ContactNote

    def evolve(self, state: State) -> State:
        about = self.note.character, self.note.contact
        others = tuple(one for one in state.board.contact_notes if (one.character, one.contact) != about)
        return state.with_board(contact_notes=(*others, self.note) if self.note.text else others)

    def log_line(self, sight: Sight) -> Line | None:
        text = f"The Judge’s notes on {self.note.contact} change."
        return aside(text) if sight.secrets() else None
