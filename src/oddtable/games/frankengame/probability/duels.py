"""Who wins a fight to the finish, when both sides always split as well as they can."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import gcd
from operator import mul

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.probability.splits import Matchup, best_play
from oddtable.games.frankengame.rules import Difficulty, damage_of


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

    The other side stands after n wounds in `standing[n]` of `cases ** n` ways.
    """

    wounds: Fraction
    standing: list[int]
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
    attack = best_play(
        Matchup(rules, aggressor.pool, aggressor.difficulty, opponent.pool, opponent.difficulty)
    )
    depths: dict[int, int] = {}
    for rank, ways in enumerate(attack.ranks):
        if damage := damage_of(rank, rules):
            depths[damage] = depths.get(damage, 0) + ways
    wounding, common = sum(depths.values()), gcd(*depths.values()) or 1
    cases = wounding // common

    # The ways to outlast n wounds lie side by side in one integer, for each Health from full down to 1.
    # So a wound is a shift, and one multiplication serves every Health.
    width = opponent.health * cases.bit_length() + 1
    full = (1 << width) - 1
    outlasting, standing = ((1 << width * opponent.health) - 1) // full, []
    while outlasting:
        standing.append(outlasting & full)
        before, outlasting = outlasting, 0
        for damage, ways in depths.items():
            outlasting += ways // common * (before >> width * damage)
    return _Offence(Fraction(wounding, attack.cases), standing, cases)


def _race(ours: _Offence, theirs: _Offence) -> Fraction:
    """The chance that we deal our last wound first.

    Leave out the rounds in which both miss. Of the rest, let a be the share in which only we wound, b only
    they, and c both. The fight passes through i wounds dealt and j taken with the chance

        the sum over k of (ab + c)^k * C(i, k) a^(i-k) * C(j, k) b^(j-k).

    We win from there with the chance a + c, if our next wound is the last and we still stand. How deep
    wounds are has no bearing on when they come, so the sums over i and over j can be made apart.
    """
    (we_hit, our_tries), (they_hit, their_tries) = (
        ours.wounds.as_integer_ratio(),
        theirs.wounds.as_integer_ratio(),
    )
    we_miss, they_miss = our_tries - we_hit, their_tries - they_hit
    rounds = our_tries * their_tries - we_miss * they_miss
    last_wound = [before * ours.cases - after for before, after in pairwise([*ours.standing, 0])]
    dealt = _binomial_sums(last_wound, we_hit * they_miss, ours.cases * rounds)
    taken = _binomial_sums(theirs.standing, they_hit * we_miss, theirs.cases * rounds)
    both, wins = we_hit * they_hit * our_tries * their_tries, 0  # ab + c is `both` of `rounds ** 2`.
    for term in reversed(list(map(mul, dealt, taken))):
        wins = wins * both + term
    cases = (ours.cases * rounds) ** len(dealt) * (theirs.cases * rounds) ** (len(taken) - 1)
    return Fraction(we_hit * their_tries * wins, cases)


def _binomial_sums(ways: list[int], alone: int, cases: int) -> list[int]:
    """For each k, the sum over i of ways[i] * C(i, k) alone^(i-k) * cases^(last-i), by Horner's rule."""
    sums, scale = ways.copy(), 1
    for start in reversed(range(len(sums) - 1)):
        scale *= cases
        sums[start] *= scale
        for k in range(start, len(sums) - 1):
            sums[k] += alone * sums[k + 1]
    return sums
