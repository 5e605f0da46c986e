"""The question behind a chart of odds."""

from oddtable.core.commands import Question
from oddtable.core.notation.effort import QUICK_STEPS, STEP_LIMIT, TooMuchWork
from oddtable.core.notation.expressions import Notation
from oddtable.core.notation.histogram import Histogram, histogram
from oddtable.core.notation.odds import Distribution
from oddtable.core.notation.words import meaning
from oddtable.core.values import Value
from oddtable.core.visibility import AnySight


class DiceChart(Value):
    dice: str
    meaning: str
    histogram: Histogram


def dice_chart(notation: Notation, odds: Distribution) -> DiceChart:
    return DiceChart(str(notation.expression), meaning(notation), histogram(odds))


class NotationOdds(Question):
    """Most dice are answered at once. Only those that turn out to be large go to another process."""

    def within(self, steps: int, sight: AnySight) -> Value:
        """The answer, if it takes no more than so many steps of work."""
        raise NotImplementedError

    def answer(self, sight: AnySight) -> Value:
        return self.within(STEP_LIMIT, sight)

    def quick_answer(self, sight: AnySight) -> Value | None:
        try:
            return self.within(QUICK_STEPS, sight)
        except TooMuchWork:
            return None
