"""A side's chance for every worth of assets that it could declare."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from oddtable.core.values import Value
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.probability.actions import contested_chance, uncontested_chance
from oddtable.games.freaks.rules import Difficulty, bonus_of


class Footing(Value):
    """All that a side's chance depends on, but for the bonus that it has yet to choose.

    In a contest, `rival` is the other side's value and its bonus so far.
    """

    rules: Rules
    value: int
    difficulty: Difficulty
    rival: tuple[int, int] | None
    defending: bool

    def chance(self, bonus: int) -> Fraction:
        if self.rival is None:
            return uncontested_chance(self.value, bonus, self.difficulty)
        if self.defending:
            return 1 - contested_chance(*self.rival, self.value, bonus, self.rules)
        return contested_chance(self.value, bonus, *self.rival, self.rules)


class Rung(Value, cache_hash=True):
    """The chance with assets of any of these `worths`, and with one charge more if that would raise it."""

    worths: tuple[int, ...]
    stone: bool
    chance: Fraction
    one_more: Fraction | None


@lru_cache(maxsize=256)
def ladder(footing: Footing, declared: int, most: int, *, stones: bool) -> tuple[Rung, ...]:
    """From a bonus already `declared`, with assets worth up to `most`, and perhaps a stone."""
    return tuple(
        rung
        for stone in ((False, True) if stones else (False,))
        for rung in _rungs(footing, declared, most, stone)
    )


def _rungs(footing: Footing, declared: int, most: int, stone: bool) -> Iterator[Rung]:
    def chance_with(worth: int) -> Fraction:
        return footing.chance(declared + bonus_of(worth, footing.rules, stone=stone))

    for chance, alike in groupby(range(most + 1), chance_with):
        worths = tuple(alike)
        better = chance_with(min(worths[0] + 1, most))
        yield Rung(worths, stone, chance, better if better > chance else None)
