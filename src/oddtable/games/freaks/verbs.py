"""FREAKS! from Python and the command line."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from oddtable.core.dice import dice_for
from oddtable.core.house_rules import amend
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value
from oddtable.core.verbs import Face, RuleChanges, verb
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.probability.actions import Odds, contested_chance, uncontested_chance
from oddtable.games.freaks.rules import (
    Difficulty,
    Effort,
    Rank,
    bonus_of,
    damage_at_stake,
    overcomes,
    reaches,
    roll_effort,
    skill_value,
    target_of,
)

Assets = Annotated[int, Meta(ge=0, le=1000)]

Skill = Annotated[Rank, Meta(description="The rank of the skill that is used.")]
Task = Annotated[Difficulty, Meta(description="The difficulty of an uncontested action.")]
Bonus = Annotated[Assets, Meta(description="What the actor's assets add.")]
Stone = Annotated[bool, Meta(description="The actor spends a stone, for the house rule stone_bonus.")]
Against = Annotated[Rank | None, Meta(description="The rank of the defender's save, in a contested action.")]
AgainstBonus = Annotated[Assets, Meta(description="What the defender's assets add.")]


class Roll(Value):
    """`damage` is dealt to the skill. An action has either a `target` or a `defender`."""

    success: bool
    damage: int
    actor: Effort
    target: int | None = None
    defender: Effort | None = None


@verb
def roll(
    *,
    skill: Skill = "unskilled",
    difficulty: Task = "medium",
    bonus: Bonus = 0,
    stone: Stone = False,
    against: Against = None,
    against_bonus: AgainstBonus = 0,
    faces: Annotated[
        Sequence[Face] | None, Meta(description="Faces in place of a roll: the actor's, then the defender's.")
    ] = None,
    rules: RuleChanges = None,
) -> Roll:
    """Roll an uncontested action or, against a save, a contested one."""
    house_rules = amend(Rules(), rules)
    _check_bonuses(stone, against, against_bonus, house_rules)
    dice = dice_for(faces)
    actor = roll_effort(dice, skill_value(skill), bonus_of(bonus, house_rules, stone=stone))
    defender = (
        roll_effort(dice, skill_value(against), bonus_of(against_bonus, house_rules)) if against else None
    )
    dice.finish()
    if defender:
        return Roll(overcomes(actor.total, defender.total, house_rules), 0, actor, defender=defender)
    success = reaches(actor, difficulty)
    damage = 0 if success else damage_at_stake(skill, difficulty, house_rules)
    return Roll(success, damage, actor, target_of(difficulty, actor.value))


@verb
def odds(
    *,
    skill: Skill = "unskilled",
    difficulty: Task = "medium",
    bonus: Bonus = 0,
    stone: Stone = False,
    against: Against = None,
    against_bonus: AgainstBonus = 0,
    rules: RuleChanges = None,
) -> Odds:
    """The chance of an uncontested action or, against a save, of a contested one."""
    house_rules = amend(Rules(), rules)
    _check_bonuses(stone, against, against_bonus, house_rules)
    actor = skill_value(skill), bonus_of(bonus, house_rules, stone=stone)
    if against:
        defender = skill_value(against), bonus_of(against_bonus, house_rules)
        return Odds(contested_chance(*actor, *defender, house_rules), 0)
    return Odds(uncontested_chance(*actor, difficulty), damage_at_stake(skill, difficulty, house_rules))


def _check_bonuses(stone: bool, against: Rank | None, against_bonus: int, rules: Rules) -> None:
    if against_bonus and not against:
        raise Refusal("“against_bonus” adds to the defender's save, so give “against” too.", "against")
    if stone and not rules.stone_bonus:
        raise Refusal("A stone can be spent only when the house rule stone_bonus is above 0.", "stone")
