"""The exact chances of a piece of play, found by playing it once for every way that its dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from tests.contract.random_play import rehearsal


@dataclass
class Preview:
    """The `chances` that a seat was shown, by outcome, and the `play` that sends the commands and gives one.

    Handfuls that read alike are played only once. `readings` has a function of the faces for each handful
    in the order rolled, and its last serves any more.
    """

    chances: dict[Hashable, Fraction]
    play: Callable[[], Hashable]
    readings: tuple[Callable, ...]


@cache
def hits(on):
    return lambda faces: sum(face >= on for face in faces)


def either_way(chance):
    return {True: chance, False: 1 - chance}


def last(table, kind):
    """The event of this kind in the latest move."""
    return next(event for event in table.moves[-1].events if isinstance(event, kind))


def chances_by_playing(table, preview, handfuls=()):
    try:
        with rehearsal(table):
            table.dice = ScriptedDice(handfuls)
            return {preview.play(): Fraction(1)}
    except MoreDiceError as more:
        (number,) = more.args
    chances, reading = Counter(), preview.readings[min(len(handfuls), len(preview.readings) - 1)]
    for faces, chance in _unlike_handfuls(number, reading):
        for outcome, then in chances_by_playing(table, preview, (*handfuls, faces)).items():
            chances[outcome] += chance * then
    return dict(chances)


class MoreDiceError(Exception):
    """The play rolls this many dice next, and the script has run out."""


class ScriptedDice:
    def __init__(self, handfuls):
        self._handfuls = list(handfuls)

    def roll(self, number, sides=6):
        assert sides == 6
        if not self._handfuls:
            raise MoreDiceError(number)
        return self._handfuls.pop(0)

    def finish(self):
        pass


@cache
def _unlike_handfuls(number, reading):
    """One handful for each reading, with the chance of that reading."""
    examples, ways = {}, Counter()
    for faces in combinations_with_replacement(range(1, 7), number):
        examples[reading(faces)] = faces
        ways[reading(faces)] += factorial(number) // prod(map(factorial, Counter(faces).values()))
    return [(faces, Fraction(ways[read], 6**number)) for read, faces in examples.items()]
