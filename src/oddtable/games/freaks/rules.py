"""How an action in FREAKS! is resolved. Rolls and odds both go through these functions."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from oddtable.core.dice import Dice, Faces
from oddtable.core.values import Name, Value
from oddtable.core.wording import same_term
from oddtable.games.freaks.house_rules import Rules

Rank = Literal["weakness", "unskilled", "decent", "proficient", "expert", "grandmaster"]
Difficulty = Literal["effortless", "easy", "medium", "hard", "really-hard", "legendary"]

RANK_VALUES: dict[Rank, int] = {
    "weakness": -1,
    "unskilled": 0,
    "decent": 1,
    "proficient": 2,
    "expert": 3,
    "grandmaster": 4,
}
DIFFICULTY_NUMBERS: dict[Difficulty, int] = {
    "effortless": 5,
    "easy": 6,
    "medium": 7,
    "hard": 8,
    "really-hard": 9,
    "legendary": 10,
}
FAILURE_DAMAGE: dict[Difficulty, int] = {
    "effortless": 0,
    "easy": 0,
    "medium": 0,
    "hard": 1,
    "really-hard": 2,
    "legendary": 3,
}
LOWEST_VALUE = RANK_VALUES["weakness"]
DICE = 2


class Effort(Value):
    """One side's 2d6, with the value of its skill or save and its bonuses."""

    faces: Faces
    value: int
    bonus: int

    @property
    def rolled(self) -> int:
        """Dice and bonuses: what is held against the target of an uncontested action."""
        return sum(self.faces) + self.bonus

    @property
    def total(self) -> int:
        """Dice, bonuses and skill: what is held against the other side of a contested action."""
        return self.rolled + self.value


def roll_effort(dice: Dice, value: int, bonus: int) -> Effort:
    return Effort(dice.roll(DICE), value, bonus)


def skill_value(rank: Rank, damage: int = 0) -> int:
    return max(LOWEST_VALUE, RANK_VALUES[rank] - damage)  # F2


def damage_kept(rank: Rank, damage: int) -> int:
    """How much of all the damage dealt to a skill stays on the sheet (F2)."""
    return RANK_VALUES[rank] - skill_value(rank, damage)


def bonus_of(assets: int, rules: Rules, *, stone: bool = False) -> int:
    """What a roll gains from assets worth so much in all (F3), and from a spent stone (F5)."""
    allowed = min(assets, rules.asset_bonus_cap) if rules.asset_bonus_cap else assets
    return allowed + (rules.stone_bonus if stone else 0)


def target_of(difficulty: Difficulty, value: int) -> int:
    return DIFFICULTY_NUMBERS[difficulty] - value


def reaches(effort: Effort, difficulty: Difficulty) -> bool:
    """Whether an uncontested action succeeds."""
    return effort.rolled >= target_of(difficulty, effort.value)


def damage_at_stake(rank: Rank, difficulty: Difficulty, rules: Rules, *, harmless: bool = False) -> int:
    """What failing an uncontested action deals to the skill that was used (F1)."""
    if harmless or rank == "unskilled" or not rules.skill_damage:
        return 0
    return FAILURE_DAMAGE[difficulty]


def overcomes(actor_total: int, defender_total: int, rules: Rules) -> bool:
    """Whether a contested action succeeds (F4). It deals no damage by itself (F6)."""
    return actor_total > defender_total or (actor_total == defender_total and rules.ties == "actor")


Trait = Literal["mind", "body", "coordination", "self"]
Kind = Literal["contact", "wealth", "possession"]
Colour = Literal["black", "white"]
AssetRank = Literal["decent", "proficient", "expert", "grandmaster"]
SkillRank = Literal["weakness", "decent", "proficient", "expert", "grandmaster"]

TRAITS: tuple[Trait, ...] = get_args(Trait)
KINDS: tuple[Kind, ...] = get_args(Kind)
SAVES: dict[Trait, str] = {
    "mind": "Save vs. mind control",
    "body": "Save vs. plagues of the body",
    "coordination": "Save vs. surprises",
    "self": "Save vs. deception",
}
NEXT_RANK: dict[SkillRank, AssetRank] = {  # F7
    "weakness": "decent",
    "decent": "proficient",
    "proficient": "expert",
    "expert": "grandmaster",
}

Count = Annotated[int, Meta(ge=0, le=99)]


class Skill(Value):
    """A skill called "save" is its trait's save."""

    name: Name
    trait: Trait
    rank: SkillRank
    damage: Count = 0

    @property
    def is_save(self) -> bool:
        return self.name == SAVES[self.trait]

    @property
    def value(self) -> int:
        return skill_value(self.rank, self.damage)


class Asset(Value):
    """`used` counts this game session's charges of a possession, or the one call on a contact."""

    name: Name
    kind: Kind
    rank: AssetRank
    used: Count = 0
    stolen: bool = False

    @property
    def uses(self) -> int:
        return RANK_VALUES[self.rank] if self.kind == "possession" else 1

    @property
    def uses_left(self) -> int:
        return 0 if self.stolen else self.uses - self.used

    @property
    def worth(self) -> int:
        """What one use adds to a roll (F3)."""
        return 1 if self.kind == "possession" else RANK_VALUES[self.rank]


def skill_name(typed: str, trait: Trait) -> str:
    """A skill's name as it was typed, unless it is a way of writing the trait's save."""
    return SAVES[trait] if same_term(typed, ("save", f"{trait} save", SAVES[trait])) else typed
