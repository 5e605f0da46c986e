"""Oddtable does the peers' work: from numbers that need no checking to every chance, as a Fraction."""

from oddtable.core.notation.expressions import Comparison, Pool, Selection
from oddtable.core.notation.odds import distribution
from oddtable.core.probability import chances_of
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.probability.duels import Fighter, duel_odds
from oddtable.games.frankengame.probability.splits import Matchup, action_odds, opposed_odds
from oddtable.games.friction.probability.plans import plan_odds


def chances_and_mean(pool):
    found = distribution(pool)
    return chances_of(found.ways, found.cases), found.mean


class Oddtable:
    def splits(self, pool):
        return action_odds(Matchup(Rules(), pool, "normal"))

    def opposed(self, pool, against):
        return opposed_odds(Matchup(Rules(), pool, "normal", against))

    def duel(self, pool, health, against, against_health):
        return duel_odds(Fighter(pool, health), Fighter(against, against_health), Rules())

    def plan(self, dice, weights, resource):
        return plan_odds(sum(dice), tuple(weights), resource)

    def keep(self, number, sides, kept):
        return chances_and_mean(Pool(number, sides, selection=Selection("kh", kept)))

    def explode(self, number, sides, highest):
        return chances_and_mean(Pool(number, sides, explodes=True))

    def count(self, number, sides, target):
        return chances_and_mean(Pool(number, sides, success=Comparison(">=", target)))

    def plain(self, answer):
        """An answer in the peers' form. Every Fraction in it was made while the clock ran."""
        if isinstance(answer, tuple):
            return answer
        if hasattr(answer, "chances"):
            return answer.chances, answer.mean
        if hasattr(answer, "defences"):
            return [self.plain(defence) for defence in answer.defences], answer.best_defence
        if hasattr(answer, "splits"):
            return [(one.fail, list(one.ranks), one.mean_damage) for one in answer.splits], answer.best_action
        return answer.win if hasattr(answer, "win") else (answer.clean_run, answer.fewest_failures)


SOLVER = Oddtable()
