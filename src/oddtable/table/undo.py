"""Taking back a step of play. State is frozen, so that is going back to an earlier value."""

from collections.abc import Iterator
from typing import ClassVar, Generic

from msgspec.structs import replace

from oddtable.core.cast import something_hidden
from oddtable.core.play import Command, Event, Line
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.sight import AnySight
from oddtable.table.table import AnyTable, GameState, Play, Step, TableEvent, TableTurn


class Undo(Command):
    """Take back the latest step of play. With `number`, only if that is still the latest."""

    step: ClassVar[bool] = False

    number: int | None = None

    def decide(self, turn: TableTurn) -> Iterator[Event]:
        step = turn.table.play.last_step
        if step is None:
            raise Refusal("There is no step of play to undo.")
        if self.number not in (None, step.number):
            raise TooLate("That is no longer the latest step.")
        yield Undone(step, turn.world.recall(step.number - 1).play)


class Undone(TableEvent, Generic[GameState], tag="undone"):
    step: Step
    play: Play[GameState]

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, play=self.play)

    def tell(self, sight: AnySight) -> Line:
        told, audience = self.step.headline, self.step.headline.audience
        line = told.private if audience and sight.secrets(*audience.seats) else told.public
        hidden = something_hidden(sight)
        return Line(f"Undone: {line.text}") if line and line != hidden else hidden
