"""The expert's distributions, from icepool."""

from expert import Expert
from icepool import Die, d


class Icepool(Expert):
    die = Die
    ACTION, QUALITY = Die({0: 2, 1: 1}), Die({0: 1, 1: 1})

    def lands(self, action, against_action):
        if not against_action:
            return self.hits(action, False).probability(">=", 1)
        return (self.hits(action, False) >= self.hits(against_action, False).clip(1, None)).probability(True)

    def ranks(self, quality, against_quality):
        if not against_quality:
            return self.hits(quality, True)
        return (self.hits(quality, True) - self.hits(against_quality, True)).clip(0, None)

    def shortfall(self, dice, weight, cap):
        return (weight - 1 - self.group(dice)).clip(0, cap)

    def affordable(self, shortfalls, resource):
        total, *others = shortfalls
        for shortfall in others:
            total = (total + shortfall).clip(None, resource + 1)
        return total.probability("<=", resource)

    def highest(self, number, sides, kept):
        return d(sides).highest(number, kept)

    def exploding(self, number, sides, depth, cap):
        one = total = d(sides).explode(depth=depth).clip(None, cap)
        for _ in range(number - 1):
            total = (total + one).clip(None, cap)
        return total


SOLVER = Icepool()
