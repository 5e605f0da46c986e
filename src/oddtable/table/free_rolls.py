"""Rolls that belong to no rule, such as 2d6+1, and their odds."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.commands import Rolling, Sender
from oddtable.core.dice import Throw
from oddtable.core.events import Event, Line
from oddtable.core.messages import Text, _, joined
from oddtable.core.notation.expressions import Notation
from oddtable.core.notation.odds import distribution
from oddtable.core.notation.parser import parse, with_names_untranslated
from oddtable.core.notation.questions import DiceChart, NotationOdds, dice_chart
from oddtable.core.notation.rolling import roll
from oddtable.core.seats import Seat
from oddtable.core.state import AnyState
from oddtable.core.values import PHRASE_LIMIT
from oddtable.core.visibility import AnySight
from oddtable.table.table import TableContext

TypedRoll = Annotated[str, Meta(max_length=PHRASE_LIMIT, examples=["2d6+1", "4d6kh3 for Strength"])]


class Roll(Rolling):
    """Roll any dice. With `secret`, only this seat and the GM learn of it."""

    by: ClassVar[Sender] = "anyone"

    dice: TypedRoll
    secret: bool = False

    def decide(self, context: TableContext) -> Iterator[Event]:
        one = roll(_notation(self.dice, context.state, context.seat), context.dice)
        yield Rolled(
            context.seat.id, one.dice, one.throws, one.total, self.secret, one.label, one.counted, one.working
        )


def _notation(typed: str, state: AnyState, seat: Seat | None) -> Notation:
    own = state.character_of(seat.id) if seat else None
    numbers = own.sheet.named_numbers if own else {}
    return parse(with_names_untranslated(typed, numbers), numbers)


class Rolled(Event, tag="rolled"):
    seat: str
    dice: str
    throws: tuple[Throw, ...]
    total: int
    secret: bool = False
    label: str = ""
    counted: Text = ""
    working: Text = ""

    def log_line(self, sight: AnySight) -> Line | None:
        if self.secret and not sight.secrets(self.seat):
            return None
        sentence = (
            _("{player} secretly rolls {dice}: {total}.")
            if self.secret
            else _("{player} rolls {dice}: {total}.")
        )
        text = sentence.filled(player=sight.party.name(self.seat), dice=self.dice, total=self.total)
        return Line(joined([text, self.counted]), self.label, self.throws, self.working, total=self.total)


class DiceOdds(NotationOdds):
    """The odds of any dice, as the columns of a chart."""

    dice: TypedRoll

    def within(self, steps: int, sight: AnySight) -> DiceChart:
        notation = _notation(self.dice, sight.state, sight.seat)
        return dice_chart(notation, distribution(notation.expression, steps=steps))
