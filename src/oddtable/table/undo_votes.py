"""With no GM, players undo together: the latest step that a person took, and all that the table did since."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import TooLate
from oddtable.core.visibility import AnySight
from oddtable.table.table import AnyTable, TableContext, TableEvent, UndoVotes, only_the_gm


def voters(table: AnyTable) -> tuple[str, ...]:
    """The seats that want the latest step undone."""
    step, votes = table.play.last_step_by_person, table.undo_votes
    return votes.seats if step and step.number == votes.step else ()


def undo_is_agreed(table: AnyTable) -> bool:
    """More than half of the people are enough, so that one who has gone to make tea holds nobody up."""
    return 2 * len(voters(table)) > len(table.party.people) > 0


class AskToUndo(Command):
    """With no GM, ask or agree to take back the step with this `number`."""

    by: ClassVar[Sender] = "player"
    step: ClassVar[bool] = False

    number: int

    def decide(self, context: TableContext) -> Iterator[Event]:
        step = context.table.play.last_step_by_person
        if not context.party.no_gm:
            raise only_the_gm(context.game)
        if step is None or step.number != self.number:
            raise TooLate(_("That is no longer the latest step."))
        if context.seat.id not in voters(context.table):
            yield UndoAsked(context.seat.id, step.number)


class UndoAsked(TableEvent, tag="undo_asked"):
    seat: str
    step: int

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, undo_votes=UndoVotes(self.step, (*voters(table), self.seat)))

    def log_line(self, sight: AnySight) -> Line:
        return aside(_("{player} asks to undo the last step.", player=sight.party.name(self.seat)))
