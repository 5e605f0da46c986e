"""The oracle: a yes or a no to any question, sometimes with an "and" or a "but"."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from oddtable.core.commands import Command, Sender
from oddtable.core.dice import Throw, pick
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, joined
from oddtable.core.values import Phrase
from oddtable.core.visibility import AnySight
from oddtable.table.content import oracle
from oddtable.table.table import TableContext

Likelihood = Literal["likely", "even", "unlikely"]
Answer = Literal["no_and", "no", "no_but", "yes_but", "yes", "yes_and"]

BY_FACE: tuple[Answer, ...] = ("no_and", "no", "no_but", "yes_but", "yes", "yes_and")
ANSWERS = {
    "no_and": _("No, and…"),
    "no": _("No."),
    "no_but": _("No, but…"),
    "yes_but": _("Yes, but…"),
    "yes": _("Yes."),
    "yes_and": _("Yes, and…"),
}


class AskOracle(Command):
    """Ask a yes-or-no question. One die answers: the higher of two if a yes is likely, the lower if not."""

    by: ClassVar[Sender] = "anyone"

    question: Phrase
    likelihood: Likelihood = "even"

    def decide(self, context: TableContext) -> Iterator[Event]:
        faces = context.dice.roll(1 if self.likelihood == "even" else 2)
        answer = BY_FACE[(max(faces) if self.likelihood == "likely" else min(faces)) - 1]
        twists = getattr(oracle(context.game), answer, ())
        twist = pick(context.dice, twists) if twists else ""
        yield OracleAnswered(context.seat.id, self.question, faces, answer, twist)


class OracleAnswered(Event, tag="oracle_answered"):
    seat: str
    question: str
    faces: tuple[int, ...]
    answer: Answer
    twist: str

    def log_line(self, sight: AnySight) -> Line:
        player = sight.party.name(self.seat)
        asked = _("{player} asks the oracle: “{question}”", player=player, question=self.question)
        return Line(joined([asked, ANSWERS[self.answer]]), self.twist, (Throw(_("Oracle"), self.faces),))
