"""Opening a table, and who sits at it."""

import re
from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.names import look, numbered
from oddtable.core.refusal import Forbidden, Refusal
from oddtable.core.seats import Party, Role, Seat
from oddtable.core.values import Id, Name, put
from oddtable.core.visibility import AnySight
from oddtable.core.wording import same_term
from oddtable.table.table import AnyTable, TableContext, TableEvent

SEAT_LIMIT = 30
# Control codes, and marks that turn the rest of a sentence round.
DISRUPTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Seating(Command):
    step: ClassVar[bool] = False


class Join(Seating):
    """Sent by the host for someone who has shown the invite."""

    by: ClassVar[Sender] = "host"

    name: Name

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield SeatTaken(new_seat(context, self.name, "player"))


class RestoreFirstSeat(Seating):
    """Sent by the host, whose own seat another GM has removed."""

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield SeatRestored(context.party.seats[0].id)


class AddSeat(Seating):
    """Add a player who has no phone, a second GM or a screen. The last two get a link of their own."""

    name: Name
    role: Role = "player"

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat = new_seat(context, self.name, self.role)
        if self.role == "player":
            yield SeatTaken(replace(seat, held=True))
        else:
            yield SeatTaken(seat)
            yield LinkRenewed(seat.id)


class RemoveSeat(Seating):
    """Remove someone from the table. Their link stops working; their character stays."""

    seat: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat = context.party.seat(self.seat, "seat")
        if seat.is_gm and sum(other.is_gm for other in context.party.present) == 1:
            raise Refusal(f"A table needs a {context.game.gm_title}. Add another before removing this one.")
        yield SeatRemoved(seat.id)


class RenameSeat(Seating):
    """Change the name of your own seat or, for the GM, of any `seat`."""

    by: ClassVar[Sender] = "anyone"

    name: Name
    seat: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat, title = context.party.seat(self.seat or context.seat.id, "seat"), context.game.gm_title
        if seat.id != context.seat.id and not context.seat.is_gm:
            raise Forbidden(f"Only the {title} can rename someone else.")
        if seat == context.party.seats[0]:
            raise Refusal(f"The first {title} goes by that title.", "name")
        name = _legible(context, self.name, seat.role)
        if (other := namesake(context.party, name)) and other != seat:
            raise Refusal(f"{other.name} is already at this table. Choose another name.", "name")
        if name != seat.name:
            yield SeatRenamed(seat.id, name)


class RenewLink(Seating):
    """Make a one-time link for a seat, as when a player changes phone. The old one stops working."""

    seat: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        if self.seat == context.seat.id:
            raise Refusal("That would lock you out. The host's page can open your seat on another device.")
        yield LinkRenewed(context.party.seat(self.seat, "seat").id)


class RenewInvite(Seating):
    """Replace the invite. Those already seated stay."""

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield InviteRenewed()


class Retitle(Seating):
    """Rename the table."""

    title: Name

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield TableTitled(self.title, context.table.start_now)


def new_seat(context: TableContext, name: str, role: Role) -> Seat:
    """A seat whose name cannot be mistaken for another's, or for the GM's."""
    if len(context.party.present) >= SEAT_LIMIT:
        raise Refusal(f"This table is full: it has {SEAT_LIMIT} seats.")
    name = numbered(_legible(context, name, role), (seat.name for seat in context.party.seats))
    return Seat(context.new_id(), name, role)


def namesake(party: Party, name: str) -> Seat | None:
    """Whoever at the table has a name that looks like this one."""
    return next((seat for seat in party.present if look(seat.name) == look(name)), None)


def _legible(context: TableContext, typed: str, role: Role) -> str:
    name = " ".join(DISRUPTIVE.sub(" ", typed).split())
    if not look(name):
        raise Refusal("Type a name that the others can see.", "name")
    titles = [
        f"{the}{title}" for title in ("GM", "Game master", context.game.gm_title) for the in ("", "the ")
    ]
    return f"{name} ({role})" if role != "gm" and same_term(look(name), titles) else name


def _change_seat(table: AnyTable, seat_id: str, **changes: object) -> AnyTable:
    [seat] = (seat for seat in table.party.seats if seat.id == seat_id)
    return _with_seat(table, replace(seat, **changes))


def _with_seat(table: AnyTable, seat: Seat) -> AnyTable:
    return replace(table, party=replace(table.party, seats=put(table.party.seats, seat)))


class TableTitled(TableEvent, tag="table_titled"):
    title: str
    start_now: bool = False

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, title=self.title, start_now=self.start_now)


class SeatTaken(TableEvent, tag="seat_taken"):
    seat: Seat

    def change(self, table: AnyTable) -> AnyTable:
        return _with_seat(table, self.seat)

    def log_line(self, sight: AnySight) -> Line | None:
        if not sight.party.seats or self.seat.role == "screen":
            return None
        return aside(f"{self.seat.name} joins the table{' to help run it' if self.seat.is_gm else ''}.")


class SeatRenamed(TableEvent, tag="seat_renamed"):
    seat: str
    name: str

    def change(self, table: AnyTable) -> AnyTable:
        return _change_seat(table, self.seat, name=self.name)

    def log_line(self, sight: AnySight) -> Line:
        return aside(f"{sight.party.name(self.seat)} is now called {self.name}.")


class SeatRemoved(TableEvent, tag="seat_removed"):
    seat: str

    def change(self, table: AnyTable) -> AnyTable:
        return _change_seat(table, self.seat, removed=True)

    def log_line(self, sight: AnySight) -> Line:
        return aside(f"{sight.party.name(self.seat)} leaves the table.")


class SeatRestored(TableEvent, tag="seat_restored"):
    seat: str

    def change(self, table: AnyTable) -> AnyTable:
        return _change_seat(table, self.seat, removed=False)

    def log_line(self, sight: AnySight) -> Line:
        return aside(f"{sight.party.name(self.seat)} returns to the table.")


class LinkRenewed(TableEvent, tag="link_renewed"):
    """The host makes the link: no key or token is ever in an event."""

    seat: str

    def change(self, table: AnyTable) -> AnyTable:
        return _change_seat(table, self.seat, held=False)

    def log_line(self, sight: AnySight) -> Line:
        return aside(f"There is a new link for {sight.party.name(self.seat)}.")


class InviteRenewed(Event, tag="invite_renewed"):
    def log_line(self, sight: AnySight) -> Line | None:
        return aside("There is a new invite. The old one no longer works.") if sight.secrets() else None
