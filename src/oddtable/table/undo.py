"""Taking back a step of play. State is frozen, so that is going back to an earlier value."""

from collections.abc import Iterable
from typing import ClassVar

from oddtable.core.cast import something_hidden
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.visibility import AnySight
from oddtable.core.wording import shorten
from oddtable.table.table import Step, TableContext

QUOTED_CHARACTERS = 160


class Undo(Command):
    """Take back the latest step of play. With `number`, only if that is still the latest."""

    step: ClassVar[bool] = False

    number: int | None = None

    def decide(self, context: TableContext) -> Iterable[Event]:
        step = context.table.play.last_step
        if step is None:
            raise Refusal("There is no step of play to undo.")
        if self.number not in (None, step.number):
            raise TooLate("That is no longer the latest step.")
        return ()


def undone_line(step: Step, sight: AnySight) -> Line:
    told, audience = step.headline, step.headline.audience
    line = told.private if audience and sight.secrets(*audience.seats) else told.public
    hidden = something_hidden(sight)
    return Line(f"Undone: {shorten(line.text, QUOTED_CHARACTERS)}") if line and line != hidden else hidden
