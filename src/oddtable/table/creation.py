"""The first move of every table."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event
from oddtable.core.game import AnyGame
from oddtable.core.house_rules import amend
from oddtable.core.messages import name_
from oddtable.core.seats import Seat
from oddtable.core.values import Name
from oddtable.table import content
from oddtable.table.adventure_files import AnyAdventure
from oddtable.table.adventures import load_adventure
from oddtable.table.house_rules import RulesChanged
from oddtable.table.seat_events import SeatTaken, TableTitled
from oddtable.table.seating import AddSeat, new_seat
from oddtable.table.stand_ins import AddStandIn, must_have_autoplay
from oddtable.table.table import AnyTable, TableContext, TableEvent

Start = Literal["own", "now", "practice", "lesson", "no_gm"]
HOST = Seat("host", "host", "gm")
HOST_NAME = name_("Host")
PRACTICE_PLAYERS = (name_("Player one"), name_("Player two"))
LESSON_STAND_INS = 2


class OpenTable(Command):
    """Sent by the host. All but an `own` start load an adventure and offer ready-made characters.

    The adventure is the one given, or else the starter, or for a `lesson` the introduction.
    """

    by: ClassVar[Sender] = "host"
    step: ClassVar[bool] = False

    title: Name | None = None
    rules: dict[str, Any] | None = None
    start: Start = "own"
    adventure: AnyAdventure | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        game, no_gm = context.game, self.start == "no_gm"
        if no_gm:
            must_have_autoplay(game)
        yield SeatTaken(replace(new_seat(context, game.gm_title, "gm"), stand_in=no_gm))
        # Even the usual rules are recorded, so that the table keeps them when a default changes.
        yield RulesChanged(amend(context.state.rules, self.rules))
        if self.adventure or self.start != "own":
            yield from load_adventure(context, self.adventure or self._shipped(game))
        yield from self._seats(context)
        practising = self.start in ("practice", "lesson")
        usual = name_("Practice") if practising else context.state.premise.title or game.title
        yield TableTitled(self.title or usual, start_now=self.start != "own")

    def _shipped(self, game: AnyGame) -> AnyAdventure:
        shortest = next(iter(content.shipped_adventures(game)))
        return content.adventure(game, shortest if self.start == "lesson" else None)

    def _seats(self, context: TableContext) -> Iterator[Event]:
        match self.start:
            case "practice":
                for name in PRACTICE_PLAYERS:
                    yield from AddSeat(name).decide(context)
            case "lesson":
                for _seat in range(LESSON_STAND_INS):
                    yield from AddStandIn().decide(context)
                yield LessonBegan()
            case "no_gm":
                yield SeatTaken(replace(new_seat(context, HOST_NAME, "player"), hosts=True))


class LessonBegan(TableEvent, tag="lesson_began"):
    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, lesson=True)
