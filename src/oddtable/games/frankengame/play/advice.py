"""The odds of a test as it stands, and the split that the table would choose."""

from msgspec.structs import replace

from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.play.sides import strongest, with_side
from oddtable.games.frankengame.probability.splits import (
    Split,
    Splits,
    action_odds,
    defence_odds,
    opposed_odds,
)
from oddtable.games.frankengame.rules import POOL_LIMIT, lone_action_die_is_idle
from oddtable.games.frankengame.sheet import Trait
from oddtable.games.frankengame.state import Test

RANK_WORTH = tuple(range(1, POOL_LIMIT + 1))
"""What stands in for damage when a test deals none: 1 for a success, and 1 more for each rank."""


def best_split(test: Test) -> int:
    """The best number of action dice for whoever splits next."""
    stakes = test.rules if test.attack else replace(test.rules, damage=RANK_WORTH)
    if test.to_split is test.actor:
        return _replies(test, stakes).best_action
    actor, opponent = test.sides
    best = opposed_odds(actor.pool, actor.difficulty, opponent.pool, opponent.difficulty, stakes).best_defence
    return 0 if best == 1 and lone_action_die_is_idle(stakes) else best


def as_foreseen(test: Test, actors_traits: tuple[Trait, ...]) -> Test:
    """The test as whoever splits next must reckon with it.

    An opponent learns nothing of the actor's split, even one that is already given. Their defence is made
    in the open and stands, so it allows for a trait that the actor may yet claim.
    """
    if test.to_split is test.actor:
        return test
    return with_side(test, replace(strongest(test.actor, actors_traits), action=None))


def _with_best_defence(test: Test, actors_traits: tuple[Trait, ...]) -> Test:
    return with_side(test, replace(test.to_split, action=best_split(as_foreseen(test, actors_traits))))


def with_best_splits(test: Test, actors_traits: tuple[Trait, ...]) -> Test:
    """Makes the splits that were left to the table, as far as their turn has come."""
    if test.to_split is not test.actor and test.to_split.splits_best:
        test = _with_best_defence(test, actors_traits)
    if test.to_split is test.actor and test.actor.splits_best:
        test = with_side(test, replace(test.actor, action=best_split(test)))
    return test


def expected_split(test: Test, actors_traits: tuple[Trait, ...]) -> Split:
    """The actor's split and its odds, if whoever has yet to split does so the best way."""
    if test.to_split is not test.actor:
        test = _with_best_defence(test, actors_traits)
    return _reply(test)


def _reply(test: Test) -> Split:
    return _replies(test, test.rules).splits[(test.actor.action or best_split(test)) - 1]


def odds_of_each_split(test: Test) -> tuple[Split, ...]:
    """For whoever splits next, from the fewest action dice up. An opponent's are those of the reply."""
    side = test.to_split
    if side is test.actor:
        return _replies(test, test.rules).splits
    defences = (replace(side, action=action) for action in range(side.pool + 1))
    return tuple(_reply(with_side(test, defence)) for defence in defences)


def _replies(test: Test, rules: Rules) -> Splits:
    actor, opponent = test.actor, test.opponent
    if opponent is None:
        return action_odds(actor.pool, actor.difficulty, rules)
    assert opponent.action is not None
    return defence_odds(
        actor.pool, actor.difficulty, opponent.pool, opponent.action, opponent.difficulty, rules
    )
