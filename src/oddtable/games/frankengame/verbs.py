"""Frankengame from Python and the command line."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from oddtable.core.dice import dice_for
from oddtable.core.house_rules import amend
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.verbs import Face, OptionName, RuleChanges, verb
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.probability.duels import Duel, Fighter, duel_odds
from oddtable.games.frankengame.probability.splits import Defences, Matchup, Splits, action_odds, opposed_odds
from oddtable.games.frankengame.rules import (
    DUEL_HEALTH_LIMIT,
    POOL_LIMIT,
    Difficulty,
    Hand,
    Result,
    check_split,
    resolve,
    roll_hand,
)

AnyPool = Annotated[int, Meta(ge=1, le=POOL_LIMIT)]
AnyDice = Annotated[int, Meta(ge=0, le=POOL_LIMIT)]
Health = Annotated[int, Meta(ge=1, le=DUEL_HEALTH_LIMIT)]

Pool = Annotated[AnyPool, Meta(description="Your dice: a stat, and the bonus of a trait.")]
Against = Annotated[AnyDice, Meta(description="The opponent's pool, in an opposed test.")]
OwnDifficulty = Annotated[Difficulty, Meta(description="Your difficulty.")]
AgainstDifficulty = Annotated[Difficulty, Meta(description="The opponent's difficulty.")]


class Roll(Result):
    """A test's result, and the dice that gave it."""

    hand: Hand
    opposing: Hand | None


@verb
def roll(
    *,
    pool: Pool,
    action: Annotated[AnyPool, Meta(description="How many of your pool are action dice.")],
    difficulty: OwnDifficulty = "normal",
    against: Against = 0,
    against_action: Annotated[AnyDice, Meta(description="How many of their pool are action dice.")] = 0,
    against_difficulty: AgainstDifficulty = "normal",
    faces: Annotated[
        Sequence[Face] | None,
        Meta(description="Faces in place of a roll: your action dice, your quality dice, then theirs."),
    ] = None,
    rules: RuleChanges = None,
) -> Roll:
    """Roll an action test or, against a pool, an opposed test."""
    house_rules = amend(Rules(), rules)
    if against_action and not against:
        fault = _("{option} splits the opponent's pool, so give {other} too.")
        raise Refusal(
            fault.filled(option=OptionName("against_action"), other=OptionName("against")), "against"
        )
    check_split(pool, action)
    check_split(against, against_action, opposing=True, field="against_action")
    dice = dice_for(faces)
    hand = roll_hand(dice, pool, action, difficulty)
    opposing = roll_hand(dice, against, against_action, against_difficulty) if against else None
    dice.finish()
    result = resolve(hand, opposing, house_rules)
    return Roll(result.success, result.rank, result.damage, hand, opposing)


@verb
def odds(
    *,
    pool: Pool,
    difficulty: OwnDifficulty = "normal",
    against: Against = 0,
    against_difficulty: AgainstDifficulty = "normal",
    rules: RuleChanges = None,
) -> Splits | Defences:
    """The odds of every split of a pool or, against a pool, of every defence and every reply."""
    matchup = Matchup(amend(Rules(), rules), pool, difficulty, against, against_difficulty)
    return opposed_odds(matchup) if against else action_odds(matchup)


@verb
def duel(
    *,
    pool: Annotated[AnyPool, Meta(description="The pool of the one who strikes first.")],
    health: Annotated[Health, Meta(description="The Health of the one who strikes first.")],
    difficulty: Annotated[
        Difficulty, Meta(description="The difficulty of the one who strikes first.")
    ] = "normal",
    against: Annotated[AnyPool, Meta(description="The opponent's pool.")],
    against_health: Annotated[Health, Meta(description="The opponent's Health.")],
    against_difficulty: AgainstDifficulty = "normal",
    rules: RuleChanges = None,
) -> Duel:
    """The chance of winning a fight to the finish, when both sides split as well as they can."""
    first, second = Fighter(pool, health, difficulty), Fighter(against, against_health, against_difficulty)
    return duel_odds(first, second, amend(Rules(), rules))
