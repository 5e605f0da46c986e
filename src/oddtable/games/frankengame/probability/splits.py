"""The exact odds of every way to split a pool, alone or against a defence."""

from fractions import Fraction
from functools import lru_cache
from operator import mul

from oddtable.core.probability import hit_ways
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


class Split(Value):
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


class Matchup(Value):
    """A test before either side has split. An action test goes as one against no dice would."""

    rules: Rules
    pool: int
    difficulty: Difficulty
    against: int = 0
    against_difficulty: Difficulty = "normal"


class Play(Value):
    """Both sides' action dice. Of `cases`, `ranks[r]` succeed at rank r, and all together deal `damage`."""

    action: int
    against_action: int
    ranks: list[int]
    damage: int
    cases: int


def action_odds(matchup: Matchup) -> Splits:
    replies = _replies(matchup, 0, _damages(matchup))
    return Splits(_as_chances(replies), _best_reply(replies).action)


def opposed_odds(matchup: Matchup) -> Defences:
    defences = _defences(matchup)
    chances = tuple([_as_defence(replies, matchup) for replies in defences])
    return Defences(chances, _best_play(defences).against_action)


@lru_cache(maxsize=256)
def defence_odds(matchup: Matchup, against_action: int) -> Defence:
    """Once the opponent has made so many of their dice action dice."""
    return _as_defence(_replies(matchup, against_action, _damages(matchup)), matchup)


@lru_cache(maxsize=256)
def best_play(matchup: Matchup) -> Play:
    """The best reply to the best defence, without the cost of a Fraction for each chance."""
    return _best_play(_defences(matchup))


def _as_defence(replies: list[Play], matchup: Matchup) -> Defence:
    best = _best_reply(replies)
    action, quality = best.against_action, matchup.against - best.against_action
    return Defence(_as_chances(replies), best.action, action, quality)


def _as_chances(replies: list[Play]) -> tuple[Split, ...]:
    splits = []
    for play in replies:
        cases, ranks, made = play.cases, [], {}
        for ways in play.ranks:
            if ways not in made:  # Fractions are most of the work, and ranks often pair off.
                made[ways] = Fraction(ways, cases)
            ranks.append(made[ways])
        fail, mean_damage = Fraction(cases - sum(play.ranks), cases), Fraction(play.damage, cases)
        splits.append(Split(play.action, len(ranks) - 1, fail, tuple(ranks), mean_damage))
    return tuple(splits)


def _best_play(defences: list[list[Play]]) -> Play:
    best = _best_reply(defences[0])
    for replies in defences[1:]:
        play = _best_reply(replies)
        if play.damage * best.cases <= best.damage * play.cases:
            best = play
    return best


def _best_reply(replies: list[Play]) -> Play:
    best = replies[0]
    for play in replies:
        if play.damage * best.cases >= best.damage * play.cases:
            best = play
    return best


def _defences(matchup: Matchup) -> list[list[Play]]:
    damages = _damages(matchup)
    return [_replies(matchup, action, damages) for action in action_choices(matchup.against, opposing=True)]


def _damages(matchup: Matchup) -> list[int]:
    """The damage of each rank that the pool can reach."""
    return [damage_of(rank, matchup.rules) for rank in range(matchup.pool)]


def _replies(matchup: Matchup, against_action: int, damages: list[int]) -> list[Play]:
    """Each split has one action die more than the last, so it carries on from that one's shortfalls."""
    shortfalls, cases = _shortfalls(matchup, against_action)
    miss, hit = hit_ways(1, ACTION_HITS_ON[matchup.difficulty])
    replies = []
    for action in action_choices(matchup.pool):
        quality = matchup.pool - action
        ranks, cases = [0] * (quality + 1), cases * (miss + hit)
        for spoilers, short in shortfalls.items():
            short[0] *= miss + hit
            for needed in range(1, len(short)):
                short[needed - 1] += hit * short[needed]
                short[needed] *= miss
            lands = short[0]
            # A quality die misses as often as it hits, and each opposing miss is one success less to
            # subtract. So both sides' dice count as one handful, less all of the opposing dice.
            for hits, ways in enumerate(hit_ways(quality + spoilers, QUALITY_HITS_ON)):
                ranks[rank_of(hits, spoilers)] += lands * ways
        damage = sum(map(mul, ranks, damages))
        replies.append(Play(action, against_action, ranks, damage, cases * 2**quality))
    return replies


def _shortfalls(matchup: Matchup, against_action: int) -> tuple[dict[int, list[int]], int]:
    """The ways to be 0, 1, 2… action successes short once only the opponent has rolled, and all the ways.

    They are listed by how many of the opponent's quality dice count.
    """
    rules, against_quality = matchup.rules, matchup.against - against_action
    blocks = hit_ways(against_action, ACTION_HITS_ON[matchup.against_difficulty])
    shortfalls: dict[int, list[int]] = {}
    for blocked, ways in enumerate(blocks):
        if (needed := hits_needed(blocked, rules)) > matchup.pool:
            break
        spoilers = against_quality if opposing_quality_counts(blocked, rules) else 0
        short = shortfalls.setdefault(spoilers, [])
        short += [0] * (needed + 1 - len(short))
        short[needed] += ways * 2 ** (against_quality - spoilers)
    return shortfalls, sum(blocks) * 2**against_quality
