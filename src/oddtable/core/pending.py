"""What every game does with a pending roll: begin it, change it, call it off.

A game that stores or sends the roll under its own word subclasses these with, say, `rename={"roll": "test"}`.
It must declare `roll` again, since msgspec renames only a class's own fields.
"""

from collections.abc import Iterator
from typing import Generic

from oddtable.core.commands import AnyContext, Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.state import AnyState, R
from oddtable.core.values import Id, find
from oddtable.core.visibility import AnySight


class CancelRoll(Command):
    roll: Id

    def decide(self, context: AnyContext) -> Iterator[Event]:
        yield RollCancelled(context.state.board.roll(self.roll).id)


class RollPending(Event, Generic[R]):
    """A roll that is still to be made, new or changed, is now as it stands here."""

    roll: R

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_roll(self.roll)


class RollCancelled(Event, tag="roll_cancelled"):
    roll: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.without_roll(self.roll)

    def log_line(self, sight: AnySight) -> Line | None:
        """A roll that these eyes cannot see is called off without a word."""
        roll = find(sight.state.board.pending, self.roll)
        text = roll.called_off(sight) if roll else None
        return aside(text) if text else None

    def concerns(self, state: AnyState) -> str | None:
        return state.character(state.board.roll(self.roll).characters[0]).seat
