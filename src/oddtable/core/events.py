"""What happened: each event changes the state, and has its line in the log."""

from typing import ClassVar, Literal

from oddtable.core.dice import Throw
from oddtable.core.messages import Text
from oddtable.core.state import AnyState
from oddtable.core.story import Score
from oddtable.core.values import Value
from oddtable.core.visibility import AnySight


class Line(Value):
    """What the log says of an event: a sentence, words quoted as typed, dice, and the arithmetic.

    An "aside" is bookkeeping, which the log keeps and the story leaves out.
    `enters` has the ids of the characters who make an entrance, and whose faces are shown.
    """

    text: Text
    quote: Text = ""
    dice: tuple[Throw, ...] = ()
    working: Text = ""
    tone: Literal["plain", "good", "bad", "heading", "aside"] = "plain"
    total: int | None = None
    enters: tuple[str, ...] = ()


def aside(text: str) -> Line:
    return Line(text, tone="aside")


class Event(Value, tag_field="type"):
    """What happened, results included, so that a replay never rolls or judges again.

    Each kind is stored under the `tag` that it declares, with every field written out.
    """

    reveals: ClassVar[bool] = False
    """Players learn a secret by it, so undoing it warns the GM."""

    def evolve(self, state: AnyState) -> AnyState:
        return state

    def log_line(self, sight: AnySight) -> Line | None:
        """The log line for this sight, which shows the state before the event."""
        return None

    def score(self, state: AnyState) -> Score | None:
        """What it adds to the open scene's goal, given the state before the event."""
        return None

    def concerns(self, state: AnyState) -> str | None:
        """The seat that it affects, whose page brings its line into view. Every page shows a roll."""
        return None
