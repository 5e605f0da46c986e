"""The odds of a test as it stands, and the split that the table would choose."""

from msgspec.structs import replace

from oddtable.core.values import find
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.probability.splits import (
    Split,
    Splits,
    action_odds,
    defence_odds,
    opposed_odds,
)
from oddtable.games.frankengame.rules import POOL_LIMIT, lone_action_die_is_idle, successes_of
from oddtable.games.frankengame.state import State, Suggestion, Test

RANK_WORTH = tuple(map(successes_of, range(POOL_LIMIT)))
"""What stands in for damage when a test deals none."""


def stakes_of(test: Test | Suggestion, rules: Rules) -> Rules:
    """The rules under which the most damage is the best result. Rank buys no more time."""
    return rules if test.attack else replace(rules, damage=(1,) if test.buys_time else RANK_WORTH)


def best_split(test: Test) -> int:
    """The best number of action dice for whoever splits next."""
    stakes = stakes_of(test, test.rules)
    if not test.defending:
        return _replies(test, stakes).best_action
    actor, opponent = test.sides
    best = opposed_odds(actor.pool, actor.difficulty, opponent.pool, opponent.difficulty, stakes).best_defence
    return 0 if best == 1 and lone_action_die_is_idle(stakes) else best


def as_foreseen(test: Test, state: State) -> Test:
    """The test as whoever splits next must reckon with it.

    An opponent learns nothing of the actor's split, even one that is already given. Their defence is made
    in the open and stands, so it allows for the best trait that the actor may yet claim.
    """
    if not test.defending:
        return test
    actor, character = test.actor, find(state.cast, test.actor.character)
    if character and not actor.decided:
        traits = filter(actor.may_claim, character.sheet.traits)
        actor = replace(actor, trait=max(traits, key=lambda one: one.bonus, default=None))
    return test.with_side(replace(actor, action=None))


def with_best_splits(test: Test, state: State) -> Test:
    """Makes the splits that were left to the table, as far as their turn has come."""
    if test.defending and test.to_split.splits_best:
        test = test.with_split(best_split(as_foreseen(test, state)))
    if not test.defending and test.actor.splits_best:
        test = test.with_split(best_split(test))
    return test


def expected_split(test: Test, state: State) -> Split:
    """The actor's split and its odds, if whoever has yet to split does so the best way."""
    if test.defending:
        test = test.with_split(best_split(as_foreseen(test, state)))
    return _replies(test, test.rules).splits[(test.actor.action or best_split(test)) - 1]


def odds_of_each_split(test: Test, state: State) -> tuple[Split, ...]:
    """For whoever splits next, from the fewest action dice up. An opponent's are those of the reply."""
    if not test.defending:
        return _replies(test, test.rules).splits
    return tuple(expected_split(test.with_split(action), state) for action in range(test.to_split.pool + 1))


def _replies(test: Test, rules: Rules) -> Splits:
    actor, opponent = test.actor, test.opponent
    if opponent is None:
        return action_odds(actor.pool, actor.difficulty, rules)
    assert opponent.action is not None
    return defence_odds(
        actor.pool, actor.difficulty, opponent.pool, opponent.action, opponent.difficulty, rules
    )
