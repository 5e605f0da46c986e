"""Who wins a fight to the finish, when both sides always split as well as they can."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import gcd

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.probability.splits import best_play
from oddtable.games.frankengame.rules import Difficulty, damage_of, health_after


class Fighter(Value):
    """One side of a duel, who attacks and opposes with the same pool and difficulty."""

    pool: int
    health: int
    difficulty: Difficulty = "normal"


class Duel(Value):
    """`win` is the chance of victory for whoever attacks first."""

    win: Fraction


class _Offence(Value):
    """How often one side's attack wounds, and how many wounds it takes to down the other side.

    The nth wound is the last in `last_wound[n - 1]` of `cases ** n` ways.
    """

    wounds: Fraction
    last_wound: tuple[int, ...]
    cases: int


@lru_cache(maxsize=64)
def duel_odds(first: Fighter, second: Fighter, rules: Rules) -> Duel:
    """The two attack in turn. Refused if neither would ever deal damage."""
    ours, theirs = _offence(first, second, rules), _offence(second, first, rules)
    if not (ours.wounds or theirs.wounds):
        raise Refusal(_("This duel would never end: under the house rule damage, neither side deals any."))
    if not (ours.wounds and theirs.wounds):
        return Duel(Fraction(1 if ours.wounds else 0))
    return Duel(_race(ours, theirs))


def _offence(aggressor: Fighter, opponent: Fighter, rules: Rules) -> _Offence:
    attack = best_play(aggressor.pool, aggressor.difficulty, opponent.pool, opponent.difficulty, rules)
    wounds: defaultdict[int, int] = defaultdict(int)
    for rank, ways in enumerate(attack.ranks):
        if damage := damage_of(rank, rules):
            wounds[damage] += ways
    common = gcd(*wounds.values()) or 1
    depths = [(damage, ways // common) for damage, ways in wounds.items()]

    last_wound = []
    standing = {opponent.health: 1}
    while standing:
        after: defaultdict[int, int] = defaultdict(int)
        for health, ways in standing.items():
            for damage, more in depths:
                after[health_after(health, damage)] += ways * more
        last_wound.append(after.pop(0, 0))
        standing = after
    wounding = sum(wounds.values())
    return _Offence(Fraction(wounding, attack.cases), tuple(last_wound), wounding // common)


def _race(ours: _Offence, theirs: _Offence) -> Fraction:
    """The chance that we deal our last wound first.

    How deep wounds are has no bearing on when they come. So this finds the chance of dealing i wounds
    before taking j, and weighs it by the chance that i and j are what it takes.
    """
    we_hit, they_hit = ours.wounds.numerator, theirs.wounds.numerator
    we_miss, they_miss = ours.wounds.denominator - we_hit, theirs.wounds.denominator - they_hit
    # A round in which both miss changes nothing, and is left out.
    only_we, only_they, both = we_hit * they_miss, we_miss * they_hit, we_hit * they_hit
    rounds = only_we + only_they + both
    both *= rounds  # It counts a wound on each side, so it stands for two powers of `rounds`.
    our_cases, their_cases = ours.cases * rounds, theirs.cases * rounds

    # In row i, ahead[j] of rounds ** (i + j) ways deal i wounds before taking j. We strike first, so
    # when both would fall in one round, we win.
    ahead = [rounds**j for j in range(len(theirs.last_wound) + 1)]
    wins = 0
    for our_ways in ours.last_wound:
        row, row_wins = [0], 0
        for j, their_ways in enumerate(theirs.last_wound):
            row.append(only_we * ahead[j + 1] + only_they * row[j] + both * ahead[j])
            if our_ways:
                row_wins = row_wins * their_cases + their_ways * row[-1]
        wins = wins * our_cases + our_ways * row_wins
        ahead = row
    return Fraction(wins, our_cases ** len(ours.last_wound) * their_cases ** len(theirs.last_wound))
