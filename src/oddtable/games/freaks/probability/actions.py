"""The exact odds of an action, found by trying every roll of the dice."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import compress, groupby, product, starmap
from math import prod

from msgspec.structs import replace

from oddtable.core.values import Value
from oddtable.games.freaks.rules import DICE, Effort, Matchup, bonus_of

_ROLLS = tuple(product(range(1, 7), repeat=DICE))
# Only the sum of the dice matters, so one roll stands for all that have its sum.
_ROLL_FOR_SUM = {sum(faces): faces for faces in _ROLLS}
_WAYS = Counter(_ROLL_FOR_SUM[sum(faces)] for faces in _ROLLS)


@lru_cache(maxsize=1024)
def success_chance(matchup: Matchup) -> Fraction:
    """The actor's chance."""
    rolls = product(*([Effort(faces, *side) for faces in _WAYS] for side in matchup.sides))
    ways = list(map(prod, product(_WAYS.values(), repeat=len(matchup.sides))))
    return Fraction(sum(compress(ways, starmap(matchup.succeeds, rolls))), sum(ways))


class AssetOdds(Value):
    """The chance with assets of any of these `worths`, and with one charge more if that would raise it."""

    worths: tuple[int, ...]
    stone: bool
    chance: Fraction
    one_more: Fraction | None


@lru_cache(maxsize=256)
def asset_odds(matchup: Matchup, most: int, *, stone: bool, defending: bool) -> tuple[AssetOdds, ...]:
    """The actor's chance, or the defender's, for each worth of assets up to `most` that they could add."""

    def chance_with(worth: int) -> Fraction:
        value, declared = matchup.sides[defending]
        own = value, declared + bonus_of(worth, matchup.rules, stone=stone)
        if defending:
            return 1 - success_chance(replace(matchup, defender=own))
        return success_chance(replace(matchup, actor=own))

    odds = []
    for chance, alike in groupby(range(most + 1), chance_with):
        worths = tuple(alike)
        better = chance_with(min(worths[0] + 1, most))
        odds.append(AssetOdds(worths, stone, chance, better if better > chance else None))
    return tuple(odds)
