"""Makes a typed name fit for a seat, and finds the seat that a name means."""

import re

from oddtable.core.messages import Message, _
from oddtable.core.names import folded_name
from oddtable.core.refusal import Refusal
from oddtable.core.seats import Party, Role, Seat
from oddtable.core.terms import same_term

GM_TITLES = ("gm", "game-master")
# Control codes, and marks that reverse the direction of the text after them.
DISRUPTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def legible(party: Party, typed: str, role: Role) -> str:
    """The name without control codes. One that could pass for the GM's has its role added."""
    name = typed if isinstance(typed, Message) else " ".join(DISRUPTIVE.sub(" ", typed).split())
    if not folded_name(name):
        raise Refusal(_("Type a name that the others can see."), "name")
    if role == "gm":
        return name
    titles = [f"{the}{title}" for title in (*GM_TITLES, party.gm_title) for the in ("", "the ")]
    return f"{name} ({role})" if same_term(folded_name(name), titles) else name


def namesake(party: Party, name: str) -> Seat | None:
    """Whoever at the table has a name that looks like this one."""
    return next((seat for seat in party.present if folded_name(seat.name) == folded_name(name)), None)


def claimable(party: Party) -> list[Seat]:
    """The seats that a device may ask for, removed ones last. The host gets theirs from the host's page."""
    seats = (seat for seat in party.seats[1:] if not seat.hosts)
    return sorted(seats, key=lambda seat: seat.removed)


def claimed_by_name(party: Party, name: str) -> Seat | None:
    return next((seat for seat in claimable(party) if folded_name(seat.name) == folded_name(name)), None)
