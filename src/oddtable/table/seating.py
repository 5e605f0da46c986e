"""The commands for seats, their links, the invite and the table's title."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.names import numbered
from oddtable.core.refusal import Forbidden, Refusal
from oddtable.core.seats import Party, Role, Seat
from oddtable.core.values import Id, Name, find
from oddtable.table.seat_events import (
    ClosedSet,
    InviteRenewed,
    LinkRenewed,
    SeatHeld,
    SeatRemoved,
    SeatRenamed,
    SeatRestored,
    SeatTaken,
    TableTitled,
)
from oddtable.table.seat_names import claimed_by_name, legible, namesake
from oddtable.table.table import TableContext

SEAT_LIMIT = 30
MUST_ASK = _("The host has to let you in. Ask for a seat.")


class SeatingCommand(Command):
    step: ClassVar[bool] = False


class OrganiserCommand(SeatingCommand):
    by: ClassVar[Sender] = "organiser"


class Join(SeatingCommand):
    """Sent by the host for someone who has shown the invite."""

    by: ClassVar[Sender] = "host"

    name: Name

    def decide(self, context: TableContext) -> Iterator[Event]:
        former = claimed_by_name(context.party, self.name)
        if context.table.closed or (former and former.removed):
            raise Forbidden(MUST_ASK)
        yield SeatTaken(new_seat(context, self.name, "player"))


class RestoreFirstSeat(SeatingCommand):
    """Sent by the host, whose own seat another GM has removed."""

    by: ClassVar[Sender] = "host"

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield SeatRestored(context.party.first_gm.id)


class AddSeat(OrganiserCommand):
    """Add a player who has no phone, a second GM or a screen. The last two get a link of their own."""

    name: Name
    role: Role = "player"

    def decide(self, context: TableContext) -> Iterator[Event]:
        if context.party.no_gm and self.role != "screen":
            raise Refusal(
                _("A table with no {gm} cannot have such a seat.", gm=context.game.gm_title), "role"
            )
        seat = new_seat(context, self.name, self.role)
        if self.role == "player":
            yield SeatTaken(replace(seat, held=True))
        else:
            yield SeatTaken(seat)
            yield LinkRenewed(seat.id)


class RemoveSeat(OrganiserCommand):
    """Remove someone from the table. Their link stops working; their character stays.

    They must be let in to sit under that name again. With `close`, so must any newcomer.
    """

    seat: Id
    close: bool = False

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat = context.party.seat(self.seat, "seat")
        if context.party.no_gm:
            others_seat(context, seat.id)
        if seat.is_gm and sum(other.is_gm for other in context.party.present) == 1:
            raise Refusal(
                _("A table needs a {gm}. Add another before removing this one.", gm=context.game.gm_title)
            )
        yield SeatRemoved(seat.id)
        if self.close:
            yield from CloseTable().decide(context)


class RestoreSeat(OrganiserCommand):
    """Put a removed seat back, with its character. Its player can then ask for it with the invite."""

    seat: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat = find(context.party.seats, self.seat)
        if seat and seat.removed:
            yield from restored(context, seat)
        else:
            context.party.seat(self.seat, "seat")


class HoldSeat(SeatingCommand):
    """Play a player's seat from now on, as one with no phone. Their phone is signed out."""

    seat: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat = context.party.seat(self.seat, "seat")
        seat.must_be_player("seat")
        if not seat.held:
            yield SeatHeld(seat.id)


class CloseTable(OrganiserCommand):
    """Have newcomers ask to be let in or, with `closed` false, let the invite seat them again."""

    closed: bool = True

    def decide(self, context: TableContext) -> Iterator[Event]:
        if self.closed != context.table.closed:
            yield ClosedSet(self.closed)


class RenameSeat(SeatingCommand):
    """Change the name of your own seat or, for the GM, of any `seat`."""

    by: ClassVar[Sender] = "anyone"

    name: Name
    seat: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat, gm = context.party.seat(self.seat or context.seat.id, "seat"), context.game.gm_title
        if seat.id != context.seat.id and not context.seat.organises:
            raise Forbidden(_("Only the {gm} can rename someone else.", gm=gm))
        if seat == context.party.first_gm:
            raise Refusal(_("The first {gm} goes by that title.", gm=gm), "name")
        name = legible(context.party, self.name, seat.role)
        if (other := namesake(context.party, name)) and other != seat:
            raise Refusal(_("{name} is already at this table. Choose another name.", name=other.name), "name")
        if name != seat.name:
            yield SeatRenamed(seat.id, name)


class RenewLink(OrganiserCommand):
    """Make a one-time link for a seat, as when a player changes phone. The old one stops working."""

    seat: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield LinkRenewed(others_seat(context, self.seat).id)


class RenewInvite(OrganiserCommand):
    """Replace the invite. Those already seated stay, and a closed table is open to the new one."""

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield InviteRenewed()
        yield from CloseTable(closed=False).decide(context)


class Retitle(SeatingCommand):
    """Rename the table."""

    title: Name

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield TableTitled(self.title, context.table.start_now)


def new_seat(context: TableContext, name: str, role: Role) -> Seat:
    """A seat whose name cannot be mistaken for another's, or for the GM's."""
    _must_have_room(context.party)
    name = numbered(legible(context.party, name, role), (seat.name for seat in context.party.seats))
    return Seat(context.new_id(), name, role)


def restored(context: TableContext, seat: Seat) -> Iterator[Event]:
    _must_have_room(context.party)
    name = numbered(seat.name, (other.name for other in context.party.present))
    yield SeatRestored(seat.id)
    if name != seat.name:
        yield SeatRenamed(seat.id, name)


def others_seat(context: TableContext, seat_id: str) -> Seat:
    """A seat that may be handed to another device: not the sender's, nor the GM's if the table plays it."""
    seat = context.party.seat(seat_id, "seat")
    if seat.id == context.seat.id:
        raise Refusal(_("That would lock you out. The host's page can open your seat on another device."))
    if seat.is_gm and seat.stand_in:
        raise Forbidden(_("The table itself plays that seat."))
    return seat


def _must_have_room(party: Party) -> None:
    if len(party.present) >= SEAT_LIMIT:
        raise Refusal(_("This table is full: it has {limit} seats.", limit=SEAT_LIMIT))
