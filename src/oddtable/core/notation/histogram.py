"""Odds cut down to what fits a page or a terminal."""

from fractions import Fraction
from itertools import accumulate, groupby

from oddtable.core.messages import _, joined, numeral
from oddtable.core.notation.odds import Distribution
from oddtable.core.notation.words import span
from oddtable.core.probability import decimal, percent
from oddtable.core.values import Value

COLUMN_LIMIT = 50
THIN = 2000
"""A chart of too many totals leaves off each end that comes up less than once in so many rolls."""


class Column(Value):
    lowest: int
    highest: int
    chance: Fraction
    at_least: Fraction

    @property
    def totals(self) -> str:
        return span(self.lowest, self.highest)


class Histogram(Value):
    """`below` and `above` are the chances that are left beyond the columns."""

    columns: tuple[Column, ...]
    mean: Fraction
    below: Fraction
    above: Fraction

    @property
    def tallest(self) -> Fraction:
        return max(column.chance for column in self.columns)

    @property
    def summary(self) -> str:
        mean = f"{'-' * (self.mean < 0)}{decimal(abs(self.mean))}".rstrip("0").rstrip(".")
        ends = [
            (None, self.columns[0].lowest - 1, self.below),
            (self.columns[-1].highest + 1, None, self.above),
        ]
        beyond = [
            _(
                "Beyond the chart, {totals}: {chance}.",
                totals=span(low, high),
                chance=numeral(percent(chance, 3)),
            )
            for low, high, chance in ends
            if chance
        ]
        return joined([_("The average is {mean}.", mean=numeral(mean)), *beyond])


def histogram(odds: Distribution) -> Histogram:
    """A column for each total or, if there are too many, for each run of equal width."""
    shown, below = list(odds.ways.items()), odds.below
    if len(shown) > COLUMN_LIMIT or odds.below or odds.above:
        thin, up_to = odds.cases // THIN, list(accumulate(odds.ways.values(), initial=below))
        thick = [at for at in range(len(shown)) if up_to[at + 1] > thin and odds.cases - up_to[at] > thin]
        shown, below = shown[thick[0] : thick[-1] + 1], up_to[thick[0]]
    first = shown[0][0]
    width = 1 if len(shown) <= COLUMN_LIMIT else (shown[-1][0] - first) // COLUMN_LIMIT + 1
    columns, left = [], odds.cases - below
    for _place, run in groupby(shown, lambda one: (one[0] - first) // width):
        totals, ways = zip(*run, strict=True)
        columns.append(
            Column(totals[0], totals[-1], Fraction(sum(ways), odds.cases), Fraction(left, odds.cases))
        )
        left -= sum(ways)
    return Histogram(tuple(columns), odds.mean, Fraction(below, odds.cases), Fraction(left, odds.cases))
