"""The first move of every table."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event
from oddtable.core.house_rules import amend
from oddtable.core.messages import N_
from oddtable.core.seats import Seat
from oddtable.core.values import Name
from oddtable.table.adventures import load_adventure
from oddtable.table.content import starter_adventure
from oddtable.table.house_rules import RulesChanged
from oddtable.table.seating import AddSeat, SeatTaken, TableTitled, new_seat
from oddtable.table.table import TableContext

Start = Literal["own", "now", "practice"]
HOST = Seat("host", "host", "gm")
PRACTICE_PLAYERS = (N_("Player one"), N_("Player two"))


class OpenTable(Command):
    """Sent by the host. All but an `own` start load the starter adventure and offer ready-made characters."""

    by: ClassVar[Sender] = "host"
    step: ClassVar[bool] = False

    title: Name | None = None
    rules: dict[str, Any] | None = None
    start: Start = "own"

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield SeatTaken(new_seat(context, context.game.gm_title, "gm"))
        # Even the usual rules are recorded, so that the table keeps them when a default changes.
        yield RulesChanged(amend(context.state.rules, self.rules))
        if self.start != "own":
            yield from load_adventure(context, starter_adventure(context.game))
        if self.start == "practice":
            for name in PRACTICE_PLAYERS:
                yield from AddSeat(name).decide(context)
        usual = (
            N_("Practice") if self.start == "practice" else context.state.premise.title or context.game.title
        )
        yield TableTitled(self.title or usual, start_now=self.start != "own")
