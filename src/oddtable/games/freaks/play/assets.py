"""Assets between rolls: used in the story, stolen and given back, and the Judge's notes on contacts."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, ngettext
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, Name, OptionalPhrase, Prose
from oddtable.games.freaks.play.declaring import must_have, recheck_declaration
from oddtable.games.freaks.play.favours import owe_favours
from oddtable.games.freaks.sheet import NOT_A_POSSESSION, Asset, Freak
from oddtable.games.freaks.state import CommandContext, ContactNote, Sight, State, after_spending


class AssetCommand(Command):
    """The base of commands about one of a character's assets."""

    character: Id
    asset: Name

    def look_up(self, context: CommandContext) -> Asset:
        return context.controlled(self.character).sheet.choose_asset(self.asset)


class UseAsset(AssetCommand):
    """Use an asset with no roll: a contact's help, a purchase, or so many charges of a possession."""

    by: ClassVar[Sender] = "anyone"

    charges: Annotated[int, Meta(ge=1, le=4)] = 1
    purpose: OptionalPhrase = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset, character = self.look_up(context), context.character(self.character)
        must_have(asset, self.charges, "asset")
        yield AssetUsed(self.character, asset.name, self.charges, self.purpose)
        yield from owe_favours(character, [asset.name])
        yield from recheck_declaration(context, self.character)


class StealPossession(AssetCommand):
    """Have a possession stolen. It stays on the sheet, of no use until it is returned."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = self.look_up(context)
        if not asset.can_be_stolen:
            raise Refusal(NOT_A_POSSESSION.filled(asset=asset.name), "asset")
        if asset.stolen:
            raise TooLate(_("{asset} has already been stolen.", asset=asset.name), "asset")
        yield PossessionMoved(self.character, asset.name, stolen=True)
        yield from recheck_declaration(context, self.character)


class ReturnPossession(AssetCommand):
    """Give a stolen possession back."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = self.look_up(context)
        if not asset.stolen:
            raise TooLate(_("{asset} is not stolen.", asset=asset.name), "asset")
        yield PossessionMoved(self.character, asset.name, stolen=False)


class NoteContact(Command):
    """Write the Judge's private notes on a contact."""

    character: Id
    contact: Name
    text: Prose

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = context.character(self.character).sheet.choose_asset(self.contact, "contact")
        if asset.kind != "contact":
            rule = _("These notes are for contacts, and {asset} is not one.", asset=asset.name)
            raise Refusal(rule, "contact")
        yield ContactNoted(ContactNote(self.character, asset.name, self.text))


class AssetUsed(SheetEvent[Freak], tag="asset_used"):
    asset: str
    uses: int
    purpose: str = ""

    def evolve(self, state: State) -> State:
        return after_spending(state, self.character, (self.asset,) * self.uses)

    def line(self, sheet: Freak) -> Line:
        charges = ngettext("{count} charge", "{count} charges", self.uses)
        text = {
            "contact": _("{name} calls on {asset}."),
            "wealth": _("{name} spends {asset}, for good."),
            "possession": _("{name} uses {charges} of {asset}.", charges=charges),
        }[sheet.choose_asset(self.asset).kind]
        return Line(text.filled(name=sheet.name, asset=self.asset), self.purpose)


class PossessionMoved(SheetEvent[Freak], tag="possession_moved"):
    asset: str
    stolen: bool

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_asset(self.asset, stolen=self.stolen)

    def line(self, sheet: Freak) -> Line:
        if self.stolen:
            return Line(_("{name} is robbed of {asset}.", name=sheet.name, asset=self.asset), tone="bad")
        return Line(_("{name} has {asset} back.", name=sheet.name, asset=self.asset), tone="good")


class ContactNoted(Event, tag="contact_noted"):
    """An empty note is thrown away."""

    note: ContactNote

    def evolve(self, state: State) -> State:
        about = self.note.character, self.note.contact
        others = tuple(one for one in state.board.contact_notes if (one.character, one.contact) != about)
        return state.with_board(contact_notes=(*others, self.note) if self.note.text else others)

    def log_line(self, sight: Sight) -> Line | None:
        text = _("The Judge’s notes on {contact} change.", contact=self.note.contact)
        return aside(text) if sight.secrets() else None
