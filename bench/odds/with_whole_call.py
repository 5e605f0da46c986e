"""Oddtable's public verbs, which also check their input, read notation and say what it means."""

from with_oddtable import Oddtable

from oddtable import dice
from oddtable.games import frankengame, friction


class WholeCall(Oddtable):
    splits = opposed = staticmethod(frankengame.odds)
    duel = staticmethod(frankengame.duel)
    plan = staticmethod(friction.plan)

    def keep(self, number, sides, kept):
        return dice.odds(f"{number}d{sides}kh{kept}")

    def explode(self, number, sides, highest):
        return dice.odds(f"{number}d{sides}!")

    def count(self, number, sides, target):
        return dice.odds(f"{number}d{sides}>={target}")


SOLVER = WholeCall()
