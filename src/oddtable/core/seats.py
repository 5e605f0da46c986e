"""Who is at the table, and who may hear what."""

from typing import Literal

from oddtable.core.messages import _
from oddtable.core.refusal import NotFound
from oddtable.core.values import Value, find

Role = Literal["gm", "player", "screen"]


class Seat(Value):
    """A place at the table. A `held` seat has no phone: the GM plays it. A removed one keeps its name."""

    id: str
    name: str
    role: Role
    held: bool = False
    removed: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


class Party(Value):
    """Every seat there has been, in the order that they joined."""

    seats: tuple[Seat, ...] = ()

    @property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.removed)

    @property
    def players(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.role == "player" and not seat.removed)

    @property
    def gm_title(self) -> str:
        """What this game calls its GM, which is the name of the first seat."""
        return self.seats[0].name

    def seat(self, seat_id: str, field: str | None = None) -> Seat:
        seat = find(self.seats, seat_id)
        if seat is None or seat.removed:
            raise NotFound(_("Nobody is in that seat. They may have left the table."), field)
        return seat

    def name(self, seat_id: str) -> str:
        return next(seat.name for seat in self.seats if seat.id == seat_id)


class Audience(Value):
    """The seats that may know a secret."""

    seats: tuple[str, ...] = ()
    gm: bool = True

    def includes(self, seat: Seat) -> bool:
        return (self.gm and seat.is_gm) or seat.id in self.seats

    def __and__(self, other: "Audience") -> "Audience":
        return Audience(tuple(seat for seat in self.seats if seat in other.seats), self.gm and other.gm)
