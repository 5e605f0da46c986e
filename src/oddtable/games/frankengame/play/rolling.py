"""From the call to the result: the opponent splits, then the actor, and both roll."""

from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.refusal import Forbidden, Refusal, TooLate
from oddtable.core.values import Id, find, put, without
from oddtable.games.frankengame.play.advice import with_best_splits
from oddtable.games.frankengame.play.rounds import end_of_round
from oddtable.games.frankengame.play.sides import actors_traits, with_side
from oddtable.games.frankengame.play.withdrawing import drop_proposals
from oddtable.games.frankengame.rules import Hand, Result, check_split, health_after, resolve, roll_hand
from oddtable.games.frankengame.state import CommandContext, Side, Sight, State, Test
from oddtable.games.frankengame.views.log import defence_words, result_line

ActionDice = Annotated[
    int, Meta(description="How many of the pool are action dice; the rest are quality dice.")
]


class Defend(Rolling):
    """Split the opponent's pool, in the open. If the actor's split is already given, the test is rolled."""

    by: ClassVar[Sender] = "anyone"

    test: Id
    action: ActionDice

    def decide(self, context: CommandContext) -> Iterator[Event]:
        test = open_test(context, self.test)
        if test.to_split is test.actor:
            raise TooLate("This test has no opponent left to split.")
        yield from carry_on(context, _split(context, test, self.action), Defended)


class RollTest(Rolling):
    """Split the actor's pool and roll. Typed faces go action, then quality, then the opponent's likewise."""

    by: ClassVar[Sender] = "anyone"

    test: Id
    action: ActionDice

    def decide(self, context: CommandContext) -> Iterator[Event]:
        test = open_test(context, self.test)
        if test.to_split is not test.actor:
            raise Refusal("The opponent splits first. Wait for them.")
        yield from _roll(context, _split(context, test, self.action))


class CancelTest(Command):
    """Call a test off."""

    test: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield TestCancelled(open_test(context, self.test))


def open_test(context: CommandContext, test_id: str) -> Test:
    test = find(context.state.board.tests, test_id)
    if test is None:
        raise TooLate("That test is over.")
    return test


def carry_on(context: CommandContext, test: Test, announce: Callable[[Test], Event]) -> Iterator[Event]:
    """Rolls if every side has now split. Otherwise it announces the test, and any defence made for it."""
    split = with_best_splits(test, actors_traits(context.state, test))
    if split.to_split.action is not None:
        yield from _roll(context, split)
        return
    yield announce(test)
    if split.opponent != test.opponent:
        yield Defended(split)


def _split(context: CommandContext, test: Test, action: int) -> Test:
    side = test.to_split
    if not context.seat.is_gm and context.state.character(side.character).seat is None:
        raise Forbidden("That pool is the GM’s to split.")
    character = context.controlled(side.character, None)
    check_split(side.pool, action, opposing=side is not test.actor)
    return with_side(
        test, replace(side, action=action, split_by_gm=context.seat.is_gm and bool(character.seat))
    )


def _roll(context: CommandContext, test: Test) -> Iterator[Event]:
    hand = _hand(context, test.actor)
    opposing = _hand(context, test.opponent) if test.opponent else None
    result = resolve(hand, opposing, test.rules)
    health = None
    if test.opponent and test.attack and result.success:
        health = health_after(
            context.state.character(test.opponent.character).sheet.health_left, result.damage
        )
    yield TestRolled(test, hand, result, opposing, health)
    if test.opponent and health == 0:
        yield from drop_proposals(context.state, test.opponent.character)
    yield from end_of_round(context)


def _hand(context: CommandContext, side: Side) -> Hand:
    assert side.action is not None
    return roll_hand(context.dice, side.pool, side.action, side.difficulty)


class TestChanged(Event, tag="test_changed"):
    """A test that is still open is now as it stands here."""

    test: Test

    def evolve(self, state: State) -> State:
        return state.with_board(tests=put(state.board.tests, self.test))


class Defended(TestChanged, tag="defended"):
    def log_line(self, sight: Sight) -> Line:
        return aside(defence_words(sight, self.test))


class TestRolled(Event, tag="test_rolled"):
    """`health` is what a successful attack leaves the opponent. Opposing does not use up a turn (K11)."""

    test: Test
    hand: Hand
    result: Result
    opposing: Hand | None = None
    health: int | None = None

    def evolve(self, state: State) -> State:
        board, actor = state.board, self.test.actor.character
        if self.test.opponent and self.health is not None:
            state = state.with_sheet(self.test.opponent.character, health=self.health)
        acted = board.acted if actor in board.acted else (*board.acted, actor)
        proposals = board.proposals_but(actor)  # A test that is rolled at once is never announced.
        return state.with_board(tests=without(board.tests, self.test.id), acted=acted, proposals=proposals)

    def log_line(self, sight: Sight) -> Line:
        return result_line(sight, self.test, self.hand, self.opposing, self.result, self.health)


class TestCancelled(Event, tag="test_cancelled"):
    test: Test

    def evolve(self, state: State) -> State:
        return state.with_board(tests=without(state.board.tests, self.test.id))

    def log_line(self, sight: Sight) -> Line:
        return aside(f"The test for {sight.name(self.test.actor.character)} is called off.")

    def concerns(self, state: State) -> str | None:
        return state.character(self.test.actor.character).seat
