"""The exact odds of any notation."""

from collections.abc import Iterable
from fractions import Fraction

from oddtable.core.notation import mixtures
from oddtable.core.notation.effort import STEP_LIMIT, Effort
from oddtable.core.notation.expressions import COMPARISONS, Arithmetic, Expression, Pool, TensAndUnits
from oddtable.core.notation.mixtures import Mixture, Part
from oddtable.core.notation.pool_odds import finite_odds, pool_odds, top_ways
from oddtable.core.probability import binomial_ways
from oddtable.core.values import Value

RARE = 1_000_000
"""Exploding dice have no last total. The list ends where less than one roll in so many goes further."""
OPERATIONS = {"+": mixtures.plus, "-": mixtures.minus, "*": mixtures.times, "/": mixtures.over}


class Distribution(Value):
    """Of `cases`, the ways for each total in rising order, and those `below` and `above` them all."""

    ways: dict[int, int]
    cases: int
    mean: Fraction
    below: int = 0
    above: int = 0

    def chance(self, lowest: int | None, highest: int | None) -> Fraction:
        """Of a total in this span, where None is an open end. The totals that are listed must cover it."""
        inside = sum(
            ways
            for total, ways in self.ways.items()
            if (lowest is None or lowest <= total) and (highest is None or total <= highest)
        )
        return Fraction(inside + self.below * (lowest is None) + self.above * (highest is None), self.cases)


def distribution(
    expression: Expression, covering: Iterable[int] = (), steps: int = STEP_LIMIT
) -> Distribution:
    """The list of an endless roll's totals reaches at least as far as those in `covering`."""
    if isinstance(expression, Pool) and (counted := _counted(expression)):
        return counted
    effort = Effort(steps)
    if isinstance(expression, Pool) and not expression.explodes:
        table = finite_odds(expression, effort)  # Most rolls are one such pool, which is no mixture.
        return Distribution(table.ways, table.cases, table.mean())
    mixture = _mixture(expression, effort)
    effort.multiply(sum(len(part.ways) for part in mixture), max(part.bits for part in mixture), 30)
    mean = sum((part.mean() for part in mixture[1:]), mixture[0].mean())
    if mixtures.is_endless(mixture):
        return _listed(mixtures.one_sided(mixture, effort), mean, list(covering), effort)
    return Distribution(_in_order(mixture[0]), mixture[0].cases, mean)


def _counted(pool: Pool) -> Distribution | None:
    """The odds by formula, if the pool only counts successes, and a die can both hit and miss."""
    if not (success := pool.success) or pool.rerolls or pool.explodes or pool.selection or pool.fate:
        return None
    dice, sides, target = pool.number, pool.sides, success.number
    below, at, above = COMPARISONS[success.sign]
    hits = below * (target - 1) + at + above * (sides - target)
    if not (0 < target <= sides and 0 < hits < sides):
        return None
    ways, cases = binomial_ways(dice, hits, sides - hits)
    return Distribution(ways, cases, Fraction(dice * hits, sides))


def _in_order(part: Part) -> dict[int, int]:
    return {total: ways for total, ways in sorted(part.ways.items()) if ways}


def _mixture(expression: Expression, effort: Effort) -> Mixture:
    match expression:
        case int():
            return [Part({expression: 1})]
        case TensAndUnits():
            return [Part({10 * tens + units: 1 for tens in range(1, 7) for units in range(1, 7)}, 36)]
        case Pool():
            return pool_odds(expression, effort)
        case Arithmetic(sign, left, right):
            return OPERATIONS[sign](_mixture(left, effort), _mixture(right, effort), effort)


def _listed(mixture: Mixture, mean: Fraction, covering: list[int], effort: Effort) -> Distribution:
    ends = covering + [end for part in mixture for end in _usual_ends(part)]
    lowest, highest = min(ends), max(ends)
    whole = mixtures.overlaid([_expanded(part, lowest, highest, effort) for part in mixture], effort)
    ways = _in_order(whole)
    below, above = ways.pop(lowest - 1, 0), ways.pop(highest + 1, 0)
    totals, rare = list(ways), whole.cases // (2 * RARE)
    while above and above + ways[totals[-1]] < rare and all(one < totals[-1] for one in covering):
        above += ways.pop(totals.pop())
    totals.reverse()
    while below and below + ways[totals[-1]] < rare and all(one > totals[-1] for one in covering):
        below += ways.pop(totals.pop())
    return Distribution(ways, whole.cases, mean, below, above)


def _usual_ends(part: Part) -> tuple[int, int]:
    """Totals beyond which the part is rare. Floats only choose how far to go; they are in no chance."""
    reach, alike = 0, part.alike_tails()
    for (step, again, cases), dice in alike:
        tops, chance = 0, (1 - again / cases) ** dice
        left = 1 - chance
        while left > 1 / (4 * RARE * len(alike)):
            chance *= again / cases * (tops + dice) / (tops + 1)
            tops, left = tops + 1, left - chance
        reach += step * tops
    return min(part.ways) + min(reach, 0), max(part.ways) + max(reach, 0)


def _expanded(part: Part, lowest: int, highest: int, effort: Effort) -> Part:
    """The part with no tails. All that goes past an end is counted as one past it."""
    table = part.with_tails()
    for (step, again, cases), dice in part.alike_tails():
        most = (highest - min(table.ways) if step > 0 else max(table.ways) - lowest) // abs(step)
        bits = (dice + most) * cases.bit_length()
        effort.multiply(4 * (most + 1), bits, bits)
        effort.multiply(len(table.ways) * (most + 1), table.bits, bits)
        ways: dict[int, int] = {}
        for tops in range(most + 1):
            before, scale = len(ways), top_ways(dice, tops, again, cases) * cases ** (most - tops)
            for total, own in table.ways.items():
                if lowest <= (reached := total + step * tops) <= highest:
                    ways[reached] = ways.get(reached, 0) + own * scale
            effort.grow(before, len(ways))
        scale = cases ** (dice + most)
        ways[highest + 1 if step > 0 else lowest - 1] = sum(table.ways.values()) * scale - sum(ways.values())
        table = Part(ways, table.cases * scale)
    return table
