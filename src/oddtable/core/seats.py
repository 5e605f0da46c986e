"""Who is at the table, and who may hear what."""

from typing import Literal

from oddtable.core.messages import _
from oddtable.core.refusal import NotFound, Refusal
from oddtable.core.values import Value, find

Role = Literal["gm", "player", "screen"]
NO_SUCH_PLAYER = _("There is no such player at this table.")


class Seat(Value):
    """A place at the table. A `held` seat has no phone: the GM plays it. A removed one keeps its name.

    The table plays the seat of a `stand_in`. With no GM, the GM's seat is such a one, and the player who
    `hosts` looks after the seats.
    """

    id: str
    name: str
    role: Role
    held: bool = False
    removed: bool = False
    stand_in: bool = False
    hosts: bool = False
    had_phone: bool = False

    @property
    def is_gms_own(self) -> bool:
        """Whether the GM may read its notes and whispers. Not if it `had_phone` before it was held."""
        return self.held and not self.had_phone

    @property
    def organises(self) -> bool:
        return self.role == "gm" or self.hosts

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def must_be_player(self, field: str) -> None:
        if self.role != "player":
            raise Refusal(NO_SUCH_PLAYER, field)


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
    def people(self) -> tuple[Seat, ...]:
        """The players who are not stand-ins."""
        return tuple(seat for seat in self.players if not seat.stand_in)

    @property
    def has_stand_ins(self) -> bool:
        return any(seat.stand_in and not seat.removed for seat in self.seats)

    @property
    def first_gm(self) -> Seat:
        """Every table begins with this seat. With no GM, the table itself plays it."""
        return self.seats[0]

    @property
    def no_gm(self) -> bool:
        return bool(self.seats) and self.first_gm.stand_in

    @property
    def host(self) -> Seat:
        """The seat of whoever started the table: the first GM's, or with no GM a player's."""
        return self.seats[1 if self.no_gm else 0]

    @property
    def gm_title(self) -> str:
        """What this game calls its GM."""
        return self.first_gm.name

    def seat(self, seat_id: str, field: str | None = None) -> Seat:
        seat = find(self.seats, seat_id)
        if seat is None or seat.removed:
            raise NotFound(_("Nobody is in that seat. They may have left the table."), field)
        return seat

    def name(self, seat_id: str) -> str:
        return next(seat.name for seat in self.seats if seat.id == seat_id)


class Claim(Value):
    """A device's request for a `seat`, or with none for a new one. Its screen shows the `id`."""

    id: str
    name: str
    seat: str | None


class Audience(Value):
    """The seats that may know a secret."""

    seats: tuple[str, ...] = ()
    gm: bool = True

    def includes(self, seat: Seat) -> bool:
        return (self.gm and seat.is_gm) or seat.id in self.seats

    def __and__(self, other: "Audience") -> "Audience":
        return Audience(tuple(seat for seat in self.seats if seat in other.seats), self.gm and other.gm)
