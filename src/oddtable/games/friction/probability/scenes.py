"""The exact odds of one scene and of a quarrel."""

from fractions import Fraction
from functools import lru_cache

from oddtable.core.probability import hit_ways
from oddtable.core.values import Value
from oddtable.games.friction.rules import HITS_ON, OUTCOME_NAMES, group_successes, outcome_of, quarrel_outcome


class SceneOdds(Value):
    """The chance of each outcome."""

    critical: Fraction
    success: Fraction
    minor: Fraction
    failure: Fraction


class QuarrelOdds(Value):
    win: Fraction
    draw: Fraction
    lose: Fraction


@lru_cache(maxsize=1024)
def scene_odds(dice: int, weight: int, successes: int = 0) -> SceneOdds:
    """A scene with `dice` still to roll, and `successes` so far from rolls, spending and hindering."""
    rolls = hit_ways(dice, HITS_ON)
    outcomes = dict.fromkeys(OUTCOME_NAMES, 0)
    for rolled, ways in enumerate(rolls):
        outcomes[outcome_of(group_successes(rolled, successes), weight)] += ways
    cases = sum(rolls)
    return SceneOdds(**{outcome: Fraction(ways, cases) for outcome, ways in outcomes.items()})


@lru_cache(maxsize=256)
def quarrel_odds(dice: int, rival_dice: int, stake: int = 0) -> QuarrelOdds:
    """How a quarrel ends for the side that rolls `dice` and stakes `stake` Resource, against no stake."""
    rolls, rival_rolls = hit_ways(dice, HITS_ON), hit_ways(rival_dice, HITS_ON)
    outcomes = {"win": 0, "draw": 0, "lose": 0}
    for successes, ways in enumerate(rolls, stake):
        for rival_successes, rival_ways in enumerate(rival_rolls):
            outcomes[quarrel_outcome(successes, rival_successes)] += ways * rival_ways
    cases = sum(rolls) * sum(rival_rolls)
    return QuarrelOdds(**{outcome: Fraction(ways, cases) for outcome, ways in outcomes.items()})
