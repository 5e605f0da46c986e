"""The exact odds of every way to split a pool, alone or against a defence."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import mul

from oddtable.core.probability import Ways, hit_ways
from oddtable.core.values import Value
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.rules import (
    ACTION_HITS_ON,
    QUALITY_HITS_ON,
    TOP_RANK,
    Difficulty,
    action_choices,
    damage_of,
    hits_needed,
    opposing_quality_counts,
    rank_of,
)


class Split(Value, cache_hash=True):
    """One way to split a pool. `ranks` has the chance of each rank of success, from 0 up."""

    action: int
    quality: int
    fail: Fraction
    ranks: tuple[Fraction, ...]
    mean_damage: Fraction

    @property
    def named_ranks(self) -> tuple[Fraction, ...]:
        """`ranks`, with all that share the top name added together."""
        top = self.ranks[TOP_RANK:]
        return (*self.ranks[:TOP_RANK], sum(top, Fraction(0))) if top else self.ranks


class Splits(Value):
    """Every split, from one action die up. The best has the most mean damage, then the most action dice."""

    splits: tuple[Split, ...]
    best_action: int

    @property
    def best(self) -> Split:
        return self.splits[self.best_action - 1]


class Defence(Splits):
    """One way for the opponent to split, and every reply to it."""

    action: int
    quality: int


class Defences(Value):
    """Every defence, from no action dice up. The best leaves the best reply the least mean damage."""

    defences: tuple[Defence, ...]
    best_defence: int

    @property
    def best(self) -> Defence:
        return self.defences[self.best_defence]


class SplitWays(Value):
    """Of a split's `cases`, `ranks[r]` succeed at rank r, and all together deal `damage`."""

    action: int
    ranks: Ways
    damage: int
    cases: int

    @property
    def mean_damage(self) -> Fraction:
        return Fraction(self.damage, self.cases)

    def as_chances(self) -> Split:
        ranks, cases = self.ranks, self.cases
        chances = tuple([Fraction(ways, cases) for ways in ranks])
        return Split(
            self.action, len(ranks) - 1, Fraction(cases - sum(ranks), cases), chances, self.mean_damage
        )


def action_odds(pool: int, difficulty: Difficulty, rules: Rules) -> Splits:
    """An action test, which goes as a test against no dice would."""
    unopposed = defence_odds(pool, difficulty, 0, 0, difficulty, rules)
    return Splits(unopposed.splits, unopposed.best_action)


def opposed_odds(
    pool: int, difficulty: Difficulty, against: int, against_difficulty: Difficulty, rules: Rules
) -> Defences:
    """An opposed test before the opponent, whose pool is `against`, has split."""
    defences = [
        defence_odds(pool, difficulty, against, action, against_difficulty, rules)
        for action in action_choices(against, opposing=True)
    ]
    return Defences(tuple(defences), _best_defence([defence.best.mean_damage for defence in defences]))


def best_play(
    pool: int, difficulty: Difficulty, against: int, against_difficulty: Difficulty, rules: Rules
) -> SplitWays:
    """The best reply to the best defence, without the cost of a Fraction for each chance of the others."""
    replies = [
        _best_reply(_replies(pool, difficulty, against, action, against_difficulty, rules))
        for action in action_choices(against, opposing=True)
    ]
    return replies[_best_defence([reply.mean_damage for reply in replies])]


@lru_cache(maxsize=256)
def defence_odds(
    pool: int,
    difficulty: Difficulty,
    against: int,
    against_action: int,
    against_difficulty: Difficulty,
    rules: Rules,
) -> Defence:
    """An opposed test once the opponent has made `against_action` of their `against` dice action dice."""
    replies = _replies(pool, difficulty, against, against_action, against_difficulty, rules)
    splits = tuple([reply.as_chances() for reply in replies])
    return Defence(splits, _best_reply(replies).action, against_action, against - against_action)


def _best_defence(damage_let_through: list[Fraction]) -> int:
    return min(reversed(range(len(damage_let_through))), key=damage_let_through.__getitem__)


def _best_reply(replies: list[SplitWays]) -> SplitWays:
    best = replies[0]
    for reply in replies:
        if reply.damage * best.cases >= best.damage * reply.cases:
            best = reply
    return best


def _replies(
    pool: int,
    difficulty: Difficulty,
    against: int,
    against_action: int,
    against_difficulty: Difficulty,
    rules: Rules,
) -> list[SplitWays]:
    against_quality, hits_on = against - against_action, ACTION_HITS_ON[difficulty]
    blocks = hit_ways(against_action, ACTION_HITS_ON[against_difficulty])
    # The opponent's ways to ask for each number of action successes, with and without their quality dice.
    spoiling, idle = [0] * (against_action + 2), [0] * (against_action + 2)
    for blocked, ways in enumerate(blocks):
        asking = spoiling if opposing_quality_counts(blocked, rules) else idle
        asking[hits_needed(blocked, rules)] += ways
    damages, cases_against, ever_idle = _damages(pool, rules), sum(blocks), any(idle)

    replies = []
    for action in action_choices(pool):
        quality = pool - action
        at_least = _at_least(action, hits_on)
        spoilt = _rank_ways(quality, against_quality)
        lands = sum(map(mul, spoiling, at_least))
        ranks = [lands * ways for ways in spoilt]
        if ever_idle:
            lands = sum(map(mul, idle, at_least)) * sum(_rank_ways(0, against_quality))
            ranks = [ways + lands * more for ways, more in zip(ranks, _rank_ways(quality, 0), strict=True)]
        cases = at_least[0] * cases_against * sum(spoilt)
        replies.append(SplitWays(action, tuple(ranks), sum(map(mul, ranks, damages)), cases))
    return replies


@lru_cache(maxsize=128)
def _damages(pool: int, rules: Rules) -> tuple[int, ...]:
    """The damage of each rank that a pool can reach."""
    return tuple([damage_of(rank, rules) for rank in range(pool)])


@lru_cache(maxsize=128)
def _at_least(dice: int, hits_on: int) -> Ways:
    """The ways to roll each number of successes or more."""
    return tuple(accumulate(reversed(hit_ways(dice, hits_on))))[::-1]


@lru_cache(maxsize=1024)
def _rank_ways(quality: int, against_quality: int) -> Ways:
    # A quality die misses as often as it hits, and each opposing miss is one success less to subtract.
    # So both sides' dice count as one handful, from which all of the opposing dice are subtracted.
    ranks = [0] * (quality + 1)
    for hits, ways in enumerate(hit_ways(quality + against_quality, QUALITY_HITS_ON)):
        ranks[rank_of(hits, against_quality)] += ways
    return tuple(ranks)
