"""Seating stand-ins, and handing a seat to one or taking it back."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.game import AnyGame
from oddtable.core.messages import _, name_
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id
from oddtable.core.visibility import AnySight
from oddtable.table.character_import import unpicked
from oddtable.table.seat_events import SeatTaken, change_seat
from oddtable.table.seating import SeatingCommand, new_seat
from oddtable.table.table import AnyTable, TableContext, TableEvent

STAND_IN = name_("Stand-in")


class AddStandIn(SeatingCommand):
    """Add a seat that the table plays. It picks a ready-made character."""

    by: ClassVar[Sender] = "organiser"

    def decide(self, context: TableContext) -> Iterator[Event]:
        must_have_autoplay(context.game)
        picking = sum(
            one.stand_in and not context.state.character_of(one.id) for one in context.party.players
        )
        if len(unpicked(context.game, context.state)) <= picking:
            raise Refusal(_("There is no ready-made character left for a stand-in to play."))
        yield SeatTaken(replace(new_seat(context, STAND_IN, "player"), held=True, stand_in=True))


class SetStandIn(SeatingCommand):
    """Have a stand-in play a player's `seat`, or with none your own; or with `playing` false, stop.

    With no GM, any player can do this for one who has left.
    """

    by: ClassVar[Sender] = "anyone"

    seat: Id | None = None
    playing: bool = True

    def decide(self, context: TableContext) -> Iterator[Event]:
        seat = context.party.seat(self.seat or context.seat.id, "seat")
        if seat.id != context.seat.id:
            context.must_be_gm_if_there_is_one()
        seat.must_be_player("seat")
        must_have_autoplay(context.game)
        if seat.stand_in != self.playing:
            yield StandInSet(seat.id, self.playing)


class CarryOn(Command):
    """After an undo, stand-ins wait until play moves on. This tells them not to."""

    by: ClassVar[Sender] = "anyone"

    def decide(self, context: TableContext) -> Iterator[Event]:
        context.must_be_gm_if_there_is_one()
        if context.table.undos:
            yield CarriedOn()


def must_have_autoplay(game: AnyGame) -> None:
    if game.autoplay is None:
        raise Refusal(_("The table does not know how to play {game}.", game=game.title))


class StandInSet(TableEvent, tag="stand_in_set"):
    seat: str
    playing: bool

    def change(self, table: AnyTable) -> AnyTable:
        return change_seat(table, self.seat, stand_in=self.playing)

    def log_line(self, sight: AnySight) -> Line:
        text = (
            _("A stand-in plays for {player}.")
            if self.playing
            else _("{player} takes over from the stand-in.")
        )
        return aside(text.filled(player=sight.party.name(self.seat)))


class CarriedOn(Event, tag="carried_on"):
    def log_line(self, sight: AnySight) -> Line:
        return aside(_("Play goes on."))
