"""Who wins a fight to the finish, when both sides always split as well as they can."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import gcd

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
    """An attack wounds in `hits` of `tries`. `standing[n]` of `cases ** n` ways outlast n wounds."""

    hits: int
    tries: int
    standing: list[int]
    cases: int


@lru_cache(maxsize=64)
def duel_odds(first: Fighter, second: Fighter, rules: Rules) -> Duel:
    """The two attack in turn. Refused if neither would ever deal damage."""
    ours, theirs = _offence(first, second, rules), _offence(second, first, rules)
    if not (ours.hits or theirs.hits):
        raise Refusal(_("This duel would never end: under the house rule damage, neither side deals any."))
    if not (ours.hits and theirs.hits):
        return Duel(Fraction(1 if ours.hits else 0))
    return Duel(_race(ours, theirs))


def _offence(aggressor: Fighter, opponent: Fighter, rules: Rules) -> _Offence:
    matchup = Matchup(rules, aggressor.pool, aggressor.difficulty, opponent.pool, opponent.difficulty)
    attack = best_play(matchup)
    depths: dict[int, int] = {}
    for rank, ways in enumerate(attack.ranks):
        if damage := damage_of(rank, rules):
            depths[damage] = depths.get(damage, 0) + ways
    wounding, common = sum(depths.values()), gcd(*depths.values()) or 1
    depths = {damage: ways // common for damage, ways in depths.items()}
    hits, tries = Fraction(wounding, attack.cases).as_integer_ratio()
    return _Offence(hits, tries, _standing(opponent.health, depths), sum(depths.values()))


def _standing(health: int, depths: dict[int, int]) -> list[int]:
    """The ways to outlast 0, 1, 2… wounds, given the ways for a wound to deal each damage.

    The ways for each Health, from full down to 1, lie side by side in one integer. So a wound is a shift, and
    one multiplication serves every Health.
    """
    width = health * sum(depths.values()).bit_length() + 1
    at_full_health = (1 << width) - 1
    outlasting, standing = ((1 << width * health) - 1) // at_full_health, []  # A 1 for each Health.
    while outlasting:
        standing.append(outlasting & at_full_health)
        before, outlasting = outlasting, 0
        for damage, ways in depths.items():
            outlasting += ways * (before >> width * damage)
    return standing


def _race(ours: _Offence, theirs: _Offence) -> Fraction:
    """The chance that we deal our last wound first.

    Leave out the rounds in which both miss. Of the rest, let a be the share in which only we wound, b only
    they, and c both. The fight passes through i wounds dealt and j taken with the chance

        the sum over k of (ab + c)^k * C(i, k) a^(i-k) * C(j, k) b^(j-k).

    We win from there with the chance a + c, if our next wound is the last and we still stand. How deep
    wounds are has no bearing on when they come, so the sums over i and over j can be made apart.
    """
    we_miss, they_miss = ours.tries - ours.hits, theirs.tries - theirs.hits
    rounds = ours.tries * theirs.tries - we_miss * they_miss
    our_cases, their_cases = ours.cases * rounds, theirs.cases * rounds
    last_wound = [before * ours.cases - after for before, after in pairwise([*ours.standing, 0])]
    dealt = _binomial_sums(last_wound, ours.hits * they_miss, our_cases)
    taken = _binomial_sums(theirs.standing, theirs.hits * we_miss, their_cases)
    both = ours.hits * theirs.hits * ours.tries * theirs.tries  # This is ab + c, times `rounds ** 2`.
    wins = 0
    for k in reversed(range(min(len(dealt), len(taken)))):
        wins = wins * both + dealt[k] * taken[k]
    cases = our_cases ** len(dealt) * their_cases ** (len(taken) - 1)
    return Fraction(ours.hits * theirs.tries * wins, cases)


def _binomial_sums(ways: list[int], alone: int, cases: int) -> list[int]:
    """For each k, the sum over i of ways[i] * C(i, k) alone^(i-k) * cases^(last-i), by Horner's rule."""
    sums, scale = ways.copy(), 1
    for start in reversed(range(len(sums) - 1)):
        scale *= cases
        sums[start] *= scale
        for k in range(start, len(sums) - 1):
            sums[k] += alone * sums[k + 1]
    return sums
