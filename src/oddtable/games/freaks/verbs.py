"""FREAKS! from Python and the command line."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from oddtable.core.dice import dice_for
from oddtable.core.house_rules import amend
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value
from oddtable.core.verbs import Face, OptionName, RuleChanges, verb
from oddtable.games.freaks import rules as game
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.probability.actions import success_chance
from oddtable.games.freaks.rules import Difficulty, Effort, Matchup, Rank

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


class Odds(Value):
    """The chance of an action, and the damage that failing it would deal to the skill."""

    success: Fraction
    damage_at_stake: int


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
    matchup, dice = _matchup(skill, difficulty, bonus, stone, against, against_bonus, rules), dice_for(faces)
    efforts = matchup.roll(dice)
    dice.finish()
    actor, success = efforts[0], matchup.succeeds(*efforts)
    if against:
        return Roll(success, 0, actor, defender=efforts[1])
    damage = 0 if success else game.damage_at_stake(skill, difficulty, matchup.rules)
    return Roll(success, damage, actor, game.target_of(difficulty, actor.value))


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
    matchup = _matchup(skill, difficulty, bonus, stone, against, against_bonus, rules)
    damage = 0 if against else game.damage_at_stake(skill, difficulty, matchup.rules)
    return Odds(success_chance(matchup), damage)


def _matchup(
    skill: Rank, task: Task, bonus: int, stone: bool, against: Against, its_bonus: int, changes: RuleChanges
) -> Matchup:
    rules = amend(Rules(), changes)
    if its_bonus and not against:
        rule = _("{option} adds to the defender's save, so give {other} too.")
        raise Refusal(rule.filled(option=OptionName("against_bonus"), other=OptionName("against")), "against")
    if stone and not rules.stone_bonus:
        raise Refusal(_("A stone can be spent only when the house rule stone_bonus is above 0."), "stone")
    defender = (game.skill_value(against), game.bonus_of(its_bonus, rules)) if against else None
    return Matchup(rules, task, (game.skill_value(skill), game.bonus_of(bonus, rules, stone=stone)), defender)
