"""What whoever looks after the seats sees of those who are not in one."""

from collections.abc import Iterable

from oddtable.core.seats import Claim, Party, Role, Seat
from oddtable.core.values import Value, find
from oddtable.table.table import AnyTable


class ClaimView(Value):
    """With no `seat`, it is a newcomer's. `in_use` says that another device is in that seat now."""

    id: str
    name: str
    seat: str | None
    role: Role = "player"
    removed: bool = False
    in_use: bool = False


class SeatingView(Value):
    closed: bool
    claims: tuple[ClaimView, ...]
    removed: tuple[Seat, ...]


def seating_view(table: AnyTable, claims: Iterable[Claim], here: frozenset[str]) -> SeatingView:
    removed = tuple([seat for seat in table.party.seats if seat.removed])
    return SeatingView(table.closed, tuple([_claim(table.party, one, here) for one in claims]), removed)


def _claim(party: Party, claim: Claim, here: frozenset[str]) -> ClaimView:
    seat = find(party.seats, claim.seat)
    if seat is None:
        return ClaimView(claim.id, claim.name, None)
    return ClaimView(claim.id, seat.name, seat.id, seat.role, seat.removed, seat.id in here)
