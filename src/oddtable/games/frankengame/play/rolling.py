"""From the call to the result: the opponent splits, then the actor, and both roll."""

from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.commands import Rolling, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.pending import CancelRoll, RollPending
from oddtable.core.refusal import Forbidden, Refusal, TooLate
from oddtable.core.story import Score
from oddtable.core.values import Id, without
from oddtable.games.frankengame.play.advice import with_best_splits
from oddtable.games.frankengame.play.proposals import drop_proposals
from oddtable.games.frankengame.play.rounds import end_of_round
from oddtable.games.frankengame.rules import (
    DOWN_AT,
    Hand,
    Result,
    check_split,
    health_after,
    resolve,
    roll_hand,
    successes_of,
)
from oddtable.games.frankengame.state import CommandContext, Sight, State, Test
from oddtable.games.frankengame.views.log import defence_words, result_line


class SplitPool(Rolling):
    by: ClassVar[Sender] = "anyone"

    test: Id
    action: Annotated[
        int, Meta(description="How many of the pool are action dice; the rest are quality dice.")
    ]

    def split(self, context: CommandContext, test: Test) -> Test:
        side = test.to_split
        if not context.seat.is_gm and context.state.character(side.character).seat is None:
            raise Forbidden(_("That pool is the GM’s to split."))
        character = context.controlled(side.character, None)
        check_split(side.pool, self.action, opposing=test.defending)
        return test.with_split(self.action, by_gm=context.seat.is_gm and bool(character.seat))


class Defend(SplitPool):
    """Split the opponent's pool, in the open. If the actor's split is already given, the test is rolled."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        test = context.state.board.roll(self.test)
        if not test.defending:
            raise TooLate(_("This test has no opponent left to split."))
        yield from roll_or_announce(context, self.split(context, test), Defended)


class RollTest(SplitPool):
    """Split the actor's pool and roll. Typed faces go action, then quality, then the opponent's likewise."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        test = context.state.board.roll(self.test)
        if test.defending:
            raise Refusal(_("The opponent splits first. Wait for them."))
        yield from _roll(context, self.split(context, test))


class CancelTest(CancelRoll, rename={"roll": "test"}):
    """Call a test off."""

    roll: Id


def split_command(test: Test, action: int, acting_for: str | None = None) -> SplitPool:
    return (Defend if test.defending else RollTest)(test.id, action, acting_for=acting_for)


def roll_or_announce(
    context: CommandContext, test: Test, announce: Callable[[Test], Event]
) -> Iterator[Event]:
    """Rolls if every side has now split. Otherwise it announces the test, and any defence made for it."""
    split = with_best_splits(test, context.state)
    if split.to_split.action is not None:
        yield from _roll(context, split)
        return
    yield announce(test)
    if split.opponent != test.opponent:
        yield Defended(split)


def _roll(context: CommandContext, test: Test) -> Iterator[Event]:
    hands = (roll_hand(context.dice, side.pool, side.action or 0, side.difficulty) for side in test.sides)
    hand, opposing = next(hands), next(hands, None)
    result = resolve(hand, opposing, test.rules)
    target = context.state.character(test.characters[-1])
    health = health_after(target.sheet.health_left, result.damage) if test.attack and result.success else None
    yield TestRolled(test, hand, result, opposing, health)
    if health == DOWN_AT:
        yield from drop_proposals(context.state, target.id)
    yield from end_of_round(context)


def counts_for_goal(test: Test, state: State) -> bool:
    """An attack counts only by the Health that it takes, and a test within one side not at all (K16)."""
    return not test.attack and sum(one.id in test.characters for one in state.player_characters) == 1


class TestChanged(RollPending[Test], tag="test_changed", rename={"roll": "test"}):
    roll: Test


class Defended(TestChanged, tag="defended"):
    def log_line(self, sight: Sight) -> Line:
        return aside(defence_words(sight, self.roll))


class TestRolled(Event, tag="test_rolled"):
    """`health` is what a successful attack leaves the opponent. Opposing does not use up a turn (K11)."""

    test: Test
    hand: Hand
    result: Result
    opposing: Hand | None = None
    health: int | None = None

    def evolve(self, state: State) -> State:
        board, test = state.board, self.test
        if test.opponent and self.health is not None:
            state = state.with_sheet(test.opponent.character, health=self.health)
        fighters = board.fighters + (test.characters if test.attack else ())
        return state.with_board(
            pending=without(board.pending, test.id),
            acted=tuple(dict.fromkeys((*board.acted, test.actor.character))),
            fighters=tuple(dict.fromkeys(fighters)),
            proposals=board.proposals_but(test.actor.character),  # It may have been rolled as it was called.
        )

    def log_line(self, sight: Sight) -> Line:
        return result_line(sight, self.test, self.hand, self.opposing, self.result, self.health)

    def score(self, state: State) -> Score | None:
        actor, rank = state.character(self.test.actor.character), self.result.rank
        if not counts_for_goal(self.test, state):
            return None
        if not actor.seat:
            return None if rank is None else Score(failed=(self.test.opponent or self.test.actor).character)
        if rank is None:
            return Score(failed=actor.id)
        return Score(extra_round=True) if self.test.buys_time else Score(successes=successes_of(rank))
