"""What a sheet is made of: skills under four traits, assets of three kinds, and stones of two colours."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from oddtable.core.values import Name, Value
from oddtable.core.wording import same_term
from oddtable.games.freaks.rules import RANK_VALUES, skill_value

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

Tally = Annotated[int, Meta(ge=0, le=99)]


class Skill(Value):
    """A skill called "save" is its trait's save."""

    name: Name
    trait: Trait
    rank: SkillRank
    damage: Tally = 0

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
    used: Tally = 0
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
