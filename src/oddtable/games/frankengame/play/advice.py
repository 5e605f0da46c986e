"""The odds of a test as it stands, and the split that the table would choose."""

from msgspec.structs import replace

from oddtable.core.values import find
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.probability.splits import Matchup, Split, Splits, best_play, defence_odds
from oddtable.games.frankengame.rules import POOL_LIMIT, successes_of, useful_defence
from oddtable.games.frankengame.state import State, Suggestion, Test

SUCCESSES_BY_RANK = tuple(map(successes_of, range(POOL_LIMIT)))


def stakes_of(test: Test | Suggestion, rules: Rules) -> Rules:
    """House rules whose `damage` is what each rank is worth in this test, so the most damage is the best."""
    return rules if test.attack else replace(rules, damage=(1,) if test.buys_time else SUCCESSES_BY_RANK)


def as_foreseen(test: Test, state: State) -> Test:
    """The test that an opponent must defend against, since their defence cannot be changed afterwards.

    The actor has the best trait that they may yet claim, and no split, even if the GM has given one.
    """
    actor, character = test.actor, find(state.cast, test.actor.character)
    if character and not actor.decided:
        actor = replace(actor, trait=character.sheet.strongest(actor.stat, actor.refused))
    return test.with_side(replace(actor, action=None))


def best_split(test: Test, state: State) -> int:
    """The best number of action dice for whoever splits next."""
    stakes = stakes_of(test, test.rules)
    if not test.defending:
        return _replies(test, stakes).best_action
    best = best_play(_matchup(as_foreseen(test, state), stakes)).against_action
    return useful_defence(best, stakes)


def with_best_splits(test: Test, state: State) -> Test:
    """Makes the splits that were left to the table, as far as their turn has come."""
    while test.to_split.splits_best and test.to_split.action is None:
        test = test.with_split(best_split(test, state))
    return test


def expected_split(test: Test, state: State) -> Split:
    """The actor's split and its odds, if whoever has yet to split does so the best way."""
    if test.defending:
        test = test.with_split(best_split(test, state))
    return _replies(test, test.rules).splits[(test.actor.action or best_split(test, state)) - 1]


def odds_of_each_split(test: Test, state: State) -> tuple[Split, ...]:
    """For whoever splits next, from the fewest action dice up. An opponent gets the actor's best replies."""
    if not test.defending:
        return _replies(test, test.rules).splits
    foreseen, actions = as_foreseen(test, state), range(test.to_split.pool + 1)
    return tuple(expected_split(foreseen.with_split(action), state) for action in actions)


def _replies(test: Test, rules: Rules) -> Splits:
    return defence_odds(_matchup(test, rules), (test.opponent.action or 0) if test.opponent else 0)


def _matchup(test: Test, rules: Rules) -> Matchup:
    actor, foe = test.actor, test.opponent
    if foe is None:
        return Matchup(rules, actor.pool, actor.difficulty)
    return Matchup(rules, actor.pool, actor.difficulty, foe.pool, foe.difficulty)
