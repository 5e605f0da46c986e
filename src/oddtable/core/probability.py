"""Exact chances: counted in whole numbers of equally likely ways, and rounded only for display."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import gcd

Ways = tuple[int, ...]
"""`ways[n]` of `sum(ways)` equally likely cases give the result n."""


@lru_cache(maxsize=512)
def hit_ways(dice: int, hits_on: int) -> Ways:
    """The ways, in lowest terms, for each number of six-sided dice to show `hits_on` or more."""
    ways, _cases = binomial_ways(dice, 7 - hits_on, hits_on - 1)
    return tuple(ways.values())


def binomial_ways(dice: int, hits: int, misses: int) -> tuple[dict[int, int], int]:
    """The ways for each number of dice to hit, and all the ways. One die has `hits` and `misses` ways."""
    common = gcd(hits, misses)
    hits, misses = hits // common, misses // common
    ways, hitting, own = {}, 0, misses**dice
    while own:
        ways[hitting] = own
        own = own * (dice - hitting) * hits // ((hitting + 1) * misses)
        hitting += 1
    return ways, (hits + misses) ** dice


def chances_of(ways: Mapping[int, int], cases: int) -> dict[int, Fraction]:
    """Results that are equally likely share one Fraction, since making them is most of the work."""
    chances, made = {}, {}
    for result in ways:
        if (own := ways[result]) not in made:
            made[own] = Fraction(own, cases)
        chances[result] = made[own]
    return chances


def decimal(number: Fraction, places: int = 2) -> str:
    """A number that is not negative, rounded half up: `decimal(Fraction(125, 72))` is "1.74"."""
    scaled = (2 * number.numerator * 10**places + number.denominator) // (2 * number.denominator)
    whole, rest = divmod(scaled, 10**places)
    return f"{whole}.{rest:0{places}}" if places else str(whole)


def percent(chance: Fraction, places: int = 0) -> str:
    """A chance for display. Only the impossible is "0%" and only the certain "100%"; else "<1%", ">99%"."""
    ways, cases = chance.as_integer_ratio()
    steps = 100 * 10**places
    if ways in (0, cases):
        return f"{100 * ways}%"
    if ways * steps < cases:
        return f"<{decimal(Fraction(100, steps), places)}%"
    if (cases - ways) * steps < cases:
        return f">{decimal(Fraction(100 * (steps - 1), steps), places)}%"
    return f"{decimal(Fraction(100 * ways, cases), places)}%"
