"""The exact odds of an action, found by trying every roll of the dice."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product

from oddtable.core.values import Value
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import DICE, Difficulty, Effort, overcomes, reaches

_ROLLS = tuple(product(range(1, 7), repeat=DICE))


class Odds(Value):
    """The chance of an action, and the damage that failing it would deal to the skill."""

    success: Fraction
    damage_at_stake: int


@lru_cache(maxsize=512)
def uncontested_chance(value: int, bonus: int, difficulty: Difficulty) -> Fraction:
    """`value` is from `skill_value`, and `bonus` from `bonus_of`."""
    successes = sum(reaches(Effort(faces, value, bonus), difficulty) for faces in _ROLLS)
    return Fraction(successes, len(_ROLLS))


@lru_cache(maxsize=512)
def contested_chance(
    value: int, bonus: int, against_value: int, against_bonus: int, rules: Rules
) -> Fraction:
    """The actor's chance. Values are from `skill_value`, and bonuses from `bonus_of`."""
    actor, defender = _totals(value, bonus), _totals(against_value, against_bonus)
    successes = sum(
        actor[total] * defender[against]
        for total, against in product(actor, defender)
        if overcomes(total, against, rules)
    )
    return Fraction(successes, len(_ROLLS) ** 2)


def _totals(value: int, bonus: int) -> Counter[int]:
    return Counter(Effort(faces, value, bonus).total for faces in _ROLLS)
