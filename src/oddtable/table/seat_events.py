"""What can happen to a seat, to the invite and to the table's title."""

from msgspec.structs import replace

from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.seats import Seat
from oddtable.core.values import by_id, put
from oddtable.core.visibility import AnySight
from oddtable.table.table import AnyTable, TableEvent


class TableTitled(TableEvent, tag="table_titled"):
    title: str
    start_now: bool = False

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, title=self.title, start_now=self.start_now)


def title_that_follows(before: AnyTable, after: AnyTable) -> TableTitled | None:
    """A table that goes by its adventure's title, or for want of one its game's, goes on doing so."""
    old, new = (one.play.state.premise.title or one.play.state.board.title for one in (before, after))
    return TableTitled(new, after.start_now) if old and new and after.title == old != new else None


class SeatTaken(TableEvent, tag="seat_taken"):
    seat: Seat

    def change(self, table: AnyTable) -> AnyTable:
        return _with_seat(table, self.seat)

    def log_line(self, sight: AnySight) -> Line | None:
        if not sight.party.seats or self.seat.role == "screen":
            return None
        if self.seat.is_gm:
            return aside(_("{name} joins the table to help run it.", name=self.seat.name))
        return aside(_("{name} joins the table.", name=self.seat.name))


class SeatRenamed(TableEvent, tag="seat_renamed"):
    seat: str
    name: str

    def change(self, table: AnyTable) -> AnyTable:
        return change_seat(table, self.seat, name=self.name)

    def log_line(self, sight: AnySight) -> Line:
        return aside(_("{old} is now called {new}.", old=sight.party.name(self.seat), new=self.name))


class SeatRemoved(TableEvent, tag="seat_removed"):
    seat: str

    def change(self, table: AnyTable) -> AnyTable:
        return change_seat(table, self.seat, removed=True)

    def log_line(self, sight: AnySight) -> Line:
        return aside(_("{player} leaves the table.", player=sight.party.name(self.seat)))


class SeatRestored(TableEvent, tag="seat_restored"):
    seat: str

    def change(self, table: AnyTable) -> AnyTable:
        return change_seat(table, self.seat, removed=False)

    def log_line(self, sight: AnySight) -> Line:
        return aside(_("{player} returns to the table.", player=sight.party.name(self.seat)))


class SeatHeld(TableEvent, tag="seat_held"):
    seat: str

    def change(self, table: AnyTable) -> AnyTable:
        return change_seat(table, self.seat, held=True, had_phone=True)

    def log_line(self, sight: AnySight) -> Line:
        return aside(_("{player} now plays with no phone.", player=sight.party.name(self.seat)))


class ClosedSet(TableEvent, tag="closed_set"):
    closed: bool

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, closed=self.closed)

    def log_line(self, sight: AnySight) -> Line | None:
        if not sight.secrets():
            return None
        return aside(
            _("The table is closed to newcomers.") if self.closed else _("The table is open to newcomers.")
        )


class LinkRenewed(TableEvent, tag="link_renewed"):
    """The host makes the link: no key or token is ever in an event."""

    seat: str

    def change(self, table: AnyTable) -> AnyTable:
        return change_seat(table, self.seat, held=False)

    def log_line(self, sight: AnySight) -> Line:
        return aside(_("There is a new link for {player}.", player=sight.party.name(self.seat)))


class InviteRenewed(Event, tag="invite_renewed"):
    def log_line(self, sight: AnySight) -> Line | None:
        return aside(_("There is a new invite. The old one no longer works.")) if sight.secrets() else None


def change_seat(table: AnyTable, seat_id: str, **changes: object) -> AnyTable:
    return _with_seat(table, replace(by_id(table.party.seats, seat_id), **changes))


def _with_seat(table: AnyTable, seat: Seat) -> AnyTable:
    return replace(table, party=replace(table.party, seats=put(table.party.seats, seat)))
