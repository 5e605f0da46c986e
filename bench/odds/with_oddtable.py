"""Oddtable answers through its public verbs, input checks and parsing included."""

from oddtable import dice
from oddtable.games import frankengame, friction


class Oddtable:
    splits = opposed = staticmethod(frankengame.odds)
    duel = staticmethod(frankengame.duel)
    plan = staticmethod(friction.plan)

    def keep(self, number, sides, kept):
        return dice.odds(f"{number}d{sides}kh{kept}")

    def explode(self, number, sides, highest):
        return dice.odds(f"{number}d{sides}!")

    def count(self, number, sides, target):
        return dice.odds(f"{number}d{sides}>={target}")

    def plain(self, answer):
        """An answer in the peers' form."""
        if hasattr(answer, "chances"):
            return answer.chances, answer.mean
        if hasattr(answer, "defences"):
            return [self.plain(defence) for defence in answer.defences], answer.best_defence
        if hasattr(answer, "splits"):
            return [(one.fail, list(one.ranks), one.mean_damage) for one in answer.splits], answer.best_action
        return answer.win if hasattr(answer, "win") else (answer.clean_run, answer.fewest_failures)


SOLVER = Oddtable()
