"""The exact odds of a whole adventure, when the group spends its Resource as well as it can.

Throughout, `dice` is all that the group rolls in one scene (`dice_in_scene`), and `resource` its whole stock.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import mul

from oddtable.core.probability import Ways, hit_ways
from oddtable.core.values import Value
from oddtable.games.friction.rules import HITS_ON, successes_needed


class PlanOdds(Value):
    """The chance that no scene fails, and the mean number that do. Each has Resource spent for that aim."""

    clean_run: Fraction
    fewest_failures: Fraction


@lru_cache(maxsize=128)
def plan_odds(dice: int, weights: tuple[int, ...], resource: int) -> PlanOdds:
    return PlanOdds(clean_run(dice, weights, resource), _fewest_failures(dice, weights, resource))


def scene_cases(dice: int) -> int:
    return sum(hit_ways(dice, HITS_ON))


def rescue_costs(dice: int, weight: int, resource: int) -> Ways:
    """The ways for a roll to need 0, 1, 2… Resource so as not to fail, as far as `resource` reaches."""
    rolls, needed = hit_ways(dice, HITS_ON), successes_needed(weight)
    costs = range(1, min(needed, resource) + 1)
    return (sum(rolls[needed:]), *[rolls[needed - cost] if needed - cost <= dice else 0 for cost in costs])


@lru_cache(maxsize=128)
def clean_run(dice: int, weights: tuple[int, ...], resource: int) -> Fraction:
    """The chance of no failed scene. Every scene must be rescued, so the costs just have to fit the stock."""
    # Two halves keep the numbers half as long, and meet in one step.
    half = len(weights) // 2
    early = _total_costs(dice, weights[:half], resource)
    late_at_most = list(accumulate(_total_costs(dice, weights[half:], resource)))
    return Fraction(sum(map(mul, early, reversed(late_at_most))), scene_cases(dice) ** len(weights))


def _total_costs(dice: int, weights: tuple[int, ...], resource: int) -> list[int]:
    totals = [1] + [0] * resource
    for weight in weights:
        costs = rescue_costs(dice, weight, resource)
        totals = [sum(map(mul, costs, totals[total::-1])) for total in range(resource + 1)]
    return totals


def _fewest_failures(dice: int, weights: tuple[int, ...], resource: int) -> Fraction:
    """Works back from the last scene. A scene is rescued unless that costs more than one failure later."""
    rolls = scene_cases(dice)
    # With a given stock left, the scenes still to come fail failures[stock] / cases times on average.
    failures, cases = [0] * (resource + 1), 1
    for weight in reversed(weights):
        costs = rescue_costs(dice, weight, resource)
        affordable = list(accumulate(costs))
        earlier = []
        keep = 0  # The least stock that is worth dropping to. It rises with the stock in hand.
        for stock, later in enumerate(failures):
            giving_up = later + cases
            while failures[keep] > giving_up:
                keep += 1
            worth = min(stock - keep, len(costs) - 1)
            rescued = sum(map(mul, costs[: worth + 1], failures[stock::-1]))
            earlier.append(rescued + (rolls - affordable[worth]) * giving_up)
        failures, cases = earlier, cases * rolls
    return Fraction(failures[resource], cases)
