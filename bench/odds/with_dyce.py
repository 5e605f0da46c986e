"""The expert's distributions, from dyce."""

import warnings
from fractions import Fraction

from dyce import H, P, explode_n
from expert import Expert

warnings.filterwarnings("ignore", ".*is experimental")


class Dyce(Expert):
    die = H
    ACTION, QUALITY = H({0: 2, 1: 1}), H({0: 1, 1: 1})

    def lands(self, action, against_action):
        if not against_action:
            hits = self.hits(action, False)
            return Fraction(hits.total - hits[0], hits.total)
        lands = self.hits(action, False).apply(
            lambda hits, blocks: hits >= max(1, blocks), self.hits(against_action, False)
        )
        return Fraction(lands.get(True, 0), lands.total)

    def ranks(self, quality, against_quality):
        if not against_quality:
            return self.hits(quality, True)
        return self.hits(quality, True).apply(lambda a, b: max(0, a - b), self.hits(against_quality, True))

    def shortfall(self, dice, weight, cap):
        return self.group(dice).apply(lambda hits: min(cap, max(0, weight - 1 - hits)))

    def affordable(self, shortfalls, resource):
        total, *others = shortfalls
        for shortfall in others:
            total = total.apply(lambda a, b: min(resource + 1, a + b), shortfall)
        return 1 - Fraction(total.get(resource + 1, 0), total.total)

    def highest(self, number, sides, kept):
        return (number @ P(sides)).at(slice(-kept, None))

    def exploding(self, number, sides, depth, cap):
        one = total = explode_n(H(sides), n=depth).apply(lambda total: min(cap, total))
        for _ in range(number - 1):
            total = total.apply(lambda a, b: min(cap, a + b), one)
        return total


SOLVER = Dyce()
