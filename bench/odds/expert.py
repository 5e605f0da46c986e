"""The questions as an expert would put them to a dice library.

Dice are reduced to hit or miss in lowest terms, action and quality dice are treated apart, each sum is the
cached one before it and one more die, and duels and plans are memoised recursions in whole-number
weights. A subclass supplies the library's distributions, each as a mapping from outcome to count.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import gcd
from operator import itemgetter

DAMAGE = (1, 2, 4, 6, 8, 10)


def damage(rank):
    return DAMAGE[min(rank, len(DAMAGE) - 1)]


def chances_of(counts):
    cases = sum(counts.values())
    return {total: Fraction(count, cases) for total, count in counts.items()}


def chances_and_mean(counts):
    mean = Fraction(sum(total * count for total, count in counts.items()), sum(counts.values()))
    return chances_of(counts), mean


class Expert:
    def __init__(self):
        for name in ("hits", "group", "lands", "ranks", "shortfall", "_ranks_and_mean"):
            setattr(self, name, cache(getattr(self, name)))

    def plain(self, answer):
        return answer

    def hits(self, dice, quality):
        one = self.QUALITY if quality else self.ACTION
        if dice < 2:
            return one if dice else self.die({0: 1})
        return self.hits(dice - 1, quality) + one

    def group(self, dice):
        """A plan needs only this one sum."""
        return dice @ self.ACTION

    def splits(self, pool, against_action=0, against_quality=0):
        splits = []
        for action in range(1, pool + 1):
            lands = self.lands(action, against_action)
            ranks, total, mean = self._ranks_and_mean(pool - action, against_quality)
            ways, cases = lands.numerator, lands.denominator * total
            splits.append((1 - lands, [Fraction(ways * count, cases) for count in ranks], lands * mean))
        return splits, max(range(pool, 0, -1), key=lambda action: splits[action - 1][2])

    def _ranks_and_mean(self, quality, against_quality):
        ranks = self.ranks(quality, against_quality)
        counts = [ranks[rank] for rank in range(quality + 1)]
        mean = Fraction(sum(damage(rank) * count for rank, count in enumerate(counts)), sum(counts))
        return counts, sum(counts), mean

    def opposed(self, pool, against):
        defences = [self.splits(pool, action, against - action) for action in range(against + 1)]
        let_through = [splits[best - 1][2] for splits, best in defences]
        return defences, min(range(against, -1, -1), key=let_through.__getitem__)

    def _attack(self, pool, against):
        """The ways to miss, the ways to deal each damage, and all the ways."""
        replies = [self._best_reply(pool, action, against - action) for action in range(against + 1)]
        _, _, lands, ranks, total = min(reversed(replies), key=itemgetter(0))
        wounds = Counter()
        for rank, count in enumerate(ranks):
            wounds[damage(rank)] += lands.numerator * count
        misses, cases = (lands.denominator - lands.numerator) * total, lands.denominator * total
        common = gcd(misses, *wounds.values())
        return misses // common, {depth: ways // common for depth, ways in wounds.items()}, cases // common

    def _best_reply(self, pool, against_action, against_quality):
        replies = []
        for action in range(1, pool + 1):
            lands = self.lands(action, against_action)
            ranks, total, mean = self._ranks_and_mean(pool - action, against_quality)
            replies.append((lands * mean, action, lands, ranks, total))
        return max(replies)

    def duel(self, pool, health, against, against_health):
        we_miss, our_wounds, our_cases = self._attack(pool, against)
        they_miss, their_wounds, their_cases = self._attack(against, pool)
        rounds = our_cases * their_cases - we_miss * they_miss
        power = cache(rounds.__pow__)

        # `our_turn` gives ways out of `rounds ** (ours + theirs)`. `their_turn` has `their_cases` times as
        # many cases, and `wounded` has those over `rounds`.
        @cache
        def wounded(ours, theirs):
            wounds = their_wounds.items()
            return sum(ways * power(d - 1) * our_turn(ours - d, theirs) for d, ways in wounds if d < ours)

        @cache
        def our_turn(ours, theirs):
            return we_miss * wounded(ours, theirs) + sum(
                ways * power(d - 1) * their_turn(ours, theirs - d)
                if d < theirs
                else ways * their_cases * power(ours + theirs - 1)
                for d, ways in our_wounds.items()
            )

        @cache
        def their_turn(ours, theirs):
            return rounds * wounded(ours, theirs) + they_miss * our_turn(ours, theirs)

        return Fraction(our_turn(health, against_health), power(health + against_health))

    def plan(self, dice, weights, resource):
        shortfalls = [self.shortfall(sum(dice), weight, resource + 1) for weight in weights]
        failures, cases = [0] * (resource + 1), 1
        for shortfall in reversed(shortfalls):
            costs = list(shortfall.items())
            failures = [
                sum(
                    count * (min(giving_up, failures[stock - cost]) if cost <= stock else giving_up)
                    for cost, count in costs
                )
                for stock, giving_up in enumerate(later + cases for later in failures)
            ]
            cases *= sum(count for _, count in costs)
        return self.affordable(shortfalls, resource), Fraction(failures[resource], cases)

    def keep(self, number, sides, kept):
        return chances_and_mean(self.highest(number, sides, kept))

    def count(self, number, sides, target):
        hits, misses = sides - target + 1, target - 1
        common = gcd(hits, misses)
        return chances_and_mean(number @ self.die({0: misses // common, 1: hits // common}))

    def explode(self, number, sides, highest):
        """A die explodes only as often as can matter, and the mean is by formula."""
        most = highest - number + 1
        chances = chances_of(self.exploding(number, sides, most // sides, highest + 1))
        del chances[highest + 1]
        return chances, Fraction(number * sides * (sides + 1), 2 * (sides - 1))
