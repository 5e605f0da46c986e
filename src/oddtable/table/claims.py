"""Letting in, or turning away, a device that has asked for a seat."""

from collections.abc import Iterator

from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import NotFound, TooLate
from oddtable.core.seats import Claim, Party
from oddtable.core.values import Id, find
from oddtable.core.visibility import AnySight
from oddtable.table.seat_events import SeatTaken, change_seat
from oddtable.table.seat_names import claimable, claimed_by_name, legible
from oddtable.table.seating import OrganiserCommand, new_seat, others_seat, restored
from oddtable.table.stand_ins import StandInSet
from oddtable.table.table import AnyTable, TableContext, TableEvent


class LetIn(OrganiserCommand):
    """Give a device the seat that it has asked for. Any other device in that seat is signed out."""

    claim: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        claim = _waiting(context, self.claim)
        seat = find(context.party.seats, claim.seat)
        if seat is None:
            seat = new_seat(context, claim.name, "player")
            yield SeatTaken(seat)
        elif seat.removed:
            yield from restored(context, seat)
        returning = seat.id == claim.seat and not seat.removed
        yield ClaimGranted(claim.id, others_seat(context, seat.id).id, returning)
        if seat.stand_in:
            yield StandInSet(seat.id, playing=False)
        rivals = (one for one in context.world.claims if one.seat == seat.id and one != claim)
        yield from (ClaimRefused(one.id) for one in rivals)


class TurnAway(OrganiserCommand):
    """Refuse a device the seat that it has asked for."""

    claim: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield ClaimRefused(_waiting(context, self.claim).id)


def claim_for(
    party: Party, name: str | None, seat_id: str | None, *, newcomer: bool
) -> tuple[str, str | None]:
    """The name and seat that a device asks for. A name means its seat, unless it is a `newcomer`'s."""
    if seat_id is None and name is not None:
        name = legible(party, name, "player")
        seat = None if newcomer else claimed_by_name(party, name)
        return (seat.name, seat.id) if seat else (name, None)
    if seat := find(claimable(party), seat_id):
        return seat.name, seat.id
    raise NotFound(_("There is no such seat to ask for."), "seat")


def _waiting(context: TableContext, claim_id: str) -> Claim:
    claim = find(context.world.claims, claim_id)
    if claim is None:
        raise TooLate(_("They are no longer asking to be let in."), "claim")
    return claim


class ClaimGranted(TableEvent, tag="claim_granted"):
    """The host signs the device in. Only a `returning` player gets a line: any other has had one."""

    claim: str
    seat: str
    returning: bool

    def change(self, table: AnyTable) -> AnyTable:
        return change_seat(table, self.seat, held=False)

    def log_line(self, sight: AnySight) -> Line | None:
        return aside(_("{player} is back.", player=sight.party.name(self.seat))) if self.returning else None


class ClaimRefused(Event, tag="claim_refused"):
    claim: str
