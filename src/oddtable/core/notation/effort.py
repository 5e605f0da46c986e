"""A limit on the work of one set of odds. It is counted in steps, so it is the same on every computer."""

from msgspec import Struct

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal

TOTALS_LIMIT = 100_000
STEP_LIMIT = 40_000_000
"""A step is about one addition of small numbers. This many take a second or two."""
QUICK_STEPS = 40_000
"""This many can be taken between two commands without holding a table up."""


class TooMuchWork(Refusal):
    """More steps were needed than were allowed."""


class Effort(Struct):
    """Each piece of work is paid for before it is begun."""

    steps_left: int

    def add(self, times: int, bits: int) -> None:
        self._spend(times * (1 + bits / 800))

    def multiply(self, times: int, bits: int, other_bits: int) -> None:
        """Each product is also added to an entry of a dict."""
        self._spend(times * (4 + (bits + other_bits) / 400 + bits * other_bits / 25_000))

    def keep(self, totals: int) -> None:
        self.grow(0, totals)
        self._spend(100)

    def grow(self, before: int, totals: int) -> None:
        if totals > TOTALS_LIMIT:
            raise Refusal(_("Odds are worked out for at most {limit:,} totals.", limit=TOTALS_LIMIT), "dice")
        self._spend(5 * (totals - before) + 5)

    def _spend(self, steps: float) -> None:
        self.steps_left -= int(steps)
        if self.steps_left < 0:
            raise TooMuchWork(
                _("That can be rolled, but its odds are past the limit of work. Try fewer or smaller dice."),
                "dice",
            )
