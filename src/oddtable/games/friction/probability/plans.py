"""The exact odds of a whole adventure, when the group spends its Resource as well as it can.

Throughout, `dice` is all that the group rolls in one scene (`dice_in_scene`), and `resource` its whole stock.
"""

from fractions import Fraction
from functools import lru_cache

from oddtable.core.probability import Ways, hit_ways
from oddtable.core.values import Value
from oddtable.games.friction.rules import HITS_ON, successes_needed


class PlanOdds(Value):
    """The chance that no scene fails, and the mean number that do. Each has Resource spent for that aim."""

    clean_run: Fraction
    fewest_failures: Fraction


@lru_cache(maxsize=128)
def plan_odds(dice: int, weights: tuple[int, ...], resource: int) -> PlanOdds:
    """Works back from the last scene.

    For a clean run, every scene must be rescued. For the fewest failures, a scene is rescued unless that
    costs more than one failure later.
    """
    rolls = hit_ways(dice, HITS_ON)
    costs_of = {weight: rescue_costs(rolls, weight, resource) for weight in set(weights)}
    scenes, scene_cases = [costs_of[weight] for weight in weights], sum(rolls)
    most_spent = sum(map(len, scenes)) - len(scenes)

    # For each amount spent: of `cases` runs of the scenes to come, the clean ones and all their failures.
    clean, failures, cases = [1] * (resource + 1), [0] * (resource + 1), 1
    for costs in reversed(scenes):
        most_spent -= len(costs) - 1  # The most that the scenes before this one can have cost.
        for spent in range(min(most_spent, resource) + 1):
            giving_up = failures[spent] + cases
            runs, failing, after = 0, scene_cases * giving_up, spent
            for ways in costs:
                runs += ways * clean[after]
                if failures[after] < giving_up:
                    failing -= ways * (giving_up - failures[after])
                if after == resource:
                    break
                after += 1
            clean[spent], failures[spent] = runs, failing
        cases *= scene_cases
    return PlanOdds(Fraction(clean[0], cases), Fraction(failures[0], cases))


def rescue_costs(rolls: Ways, weight: int, resource: int) -> Ways:
    """The ways for a roll to need 0, 1, 2… Resource so as not to fail, as far as `resource` reaches."""
    needed = successes_needed(weight)
    short = rolls[:needed] + (0,) * (needed - len(rolls))
    return (sum(rolls[needed:]), *short[: -resource - 1 : -1])
