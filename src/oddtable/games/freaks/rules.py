"""The terms and tables of FREAKS!, and how an action is resolved. Rolls, odds and pages all use these."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

from oddtable.core.dice import Dice, Faces
from oddtable.core.messages import Message, _, all_of, name_
from oddtable.core.values import Value
from oddtable.games.freaks.house_rules import Rules

Trait = Literal["mind", "body", "coordination", "self"]
Standing = Literal["primary", "minor", "ordinary"]
Rank = Literal["weakness", "unskilled", "decent", "proficient", "expert", "grandmaster"]
SkillRank = Literal["weakness", "decent", "proficient", "expert", "grandmaster"]
AssetRank = Literal["decent", "proficient", "expert", "grandmaster"]
Kind = Literal["contact", "wealth", "possession"]
Difficulty = Literal["effortless", "easy", "medium", "hard", "really-hard", "legendary"]
Colour = Literal["black", "white"]


class Term(Value):
    """A game term, as a `word` inside a sentence and as a `label` that stands alone."""

    word: Message
    label: Message


class RankRule(Term):
    value: int


class DifficultyRule(Term):
    """Dice and skill must reach the `number`. Failing deals the `damage` to the skill."""

    number: int
    damage: int


TRAITS: dict[Trait, Message] = {
    "mind": _("Mind"),
    "body": _("Body"),
    "coordination": _("Coordination"),
    "self": _("Self"),
}
SAVES: dict[Trait, str] = {
    "mind": name_("Save vs. mind control"),
    "body": name_("Save vs. plagues of the body"),
    "coordination": name_("Save vs. surprises"),
    "self": name_("Save vs. deception"),
}
RANKS: dict[Rank, RankRule] = {
    "weakness": RankRule(_("weakness"), _("Weakness"), value=-1),
    "unskilled": RankRule(_("unskilled"), _("Unskilled"), value=0),
    "decent": RankRule(_("decent"), _("Decent"), value=1),
    "proficient": RankRule(_("proficient"), _("Proficient"), value=2),
    "expert": RankRule(_("expert"), _("Expert"), value=3),
    "grandmaster": RankRule(_("grandmaster"), _("Grandmaster"), value=4),
}
KINDS: dict[Kind, Term] = {
    "contact": Term(_("contact"), _("Contact")),
    "wealth": Term(_("wealth"), _("Wealth")),
    "possession": Term(_("possession"), _("Possession")),
}
DIFFICULTIES: dict[Difficulty, DifficultyRule] = {
    "effortless": DifficultyRule(_("effortless"), _("Effortless"), number=5, damage=0),
    "easy": DifficultyRule(_("easy"), _("Easy"), number=6, damage=0),
    "medium": DifficultyRule(_("medium"), _("Medium"), number=7, damage=0),
    "hard": DifficultyRule(_("hard"), _("Hard"), number=8, damage=1),
    "really-hard": DifficultyRule(_("really hard"), _("Really hard"), number=9, damage=2),
    "legendary": DifficultyRule(_("legendary"), _("Legendary"), number=10, damage=3),
}
A_STONE: dict[Colour, Message] = {"black": _("a black stone"), "white": _("a white stone")}

SKILL_RANKS: tuple[SkillRank, ...] = get_args(SkillRank)
ASSET_RANKS: tuple[AssetRank, ...] = get_args(AssetRank)
NEXT_RANK = dict(zip(SKILL_RANKS, ASSET_RANKS, strict=False))  # F7
SKILL_SLOTS: dict[Standing, tuple[SkillRank, ...]] = {
    "primary": ("expert", "proficient", "proficient", "decent"),
    "minor": ("decent", "decent", "weakness"),
    "ordinary": ("proficient", "proficient", "decent"),
}
STARTING_SKILLS = sum(len(SKILL_SLOTS[one]) for one in ("primary", "minor", "ordinary", "ordinary"))
ASSET_SLOTS: tuple[AssetRank, ...] = ("expert", "proficient", "proficient", "decent", "decent", "decent")
DAMAGING = [difficulty for difficulty, rule in DIFFICULTIES.items() if rule.damage]
LOWEST_VALUE = RANKS["weakness"].value
MOST_DAMAGE = RANKS["grandmaster"].value - LOWEST_VALUE
DICE = 2
FIGHT_DAMAGE = 1  # F6
RESISTING_SAVE = SAVES["self"]  # F9
RESISTING_DIFFICULTY: Difficulty = "medium"

Modifiers = tuple[int, int]
"""What one side adds to its dice: the value of its skill or save, and its bonuses."""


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
        return sum(self.faces) + self.bonus + self.value


def skill_value(rank: Rank, damage: int = 0) -> int:
    return max(LOWEST_VALUE, RANKS[rank].value - damage)  # F2


def damage_kept(rank: Rank, damage: int) -> int:
    """How much of all the damage dealt to a skill stays on the sheet (F2)."""
    return RANKS[rank].value - skill_value(rank, damage)


def bonus_of(assets: int, rules: Rules, *, stone: bool = False) -> int:
    """What a roll gains from assets worth so much in all (F3), and from a spent stone (F5)."""
    allowed = min(assets, rules.asset_bonus_cap) if rules.asset_bonus_cap else assets
    return allowed + (rules.stone_bonus if stone else 0)


def target_of(difficulty: Difficulty, value: int) -> int:
    return DIFFICULTIES[difficulty].number - value


class Matchup(Value):
    """All that the outcome of an action depends on. Against a defender, the difficulty plays no part."""

    rules: Rules
    difficulty: Difficulty
    actor: Modifiers
    defender: Modifiers | None = None

    @property
    def sides(self) -> tuple[Modifiers, ...]:
        return (self.actor, self.defender) if self.defender else (self.actor,)

    def roll(self, dice: Dice) -> tuple[Effort, ...]:
        return tuple([Effort(dice.roll(DICE), *side) for side in self.sides])

    def succeeds(self, actor: Effort, defender: Effort | None = None) -> bool:
        """Whether the actor does, by reaching the target or by overcoming the defender (F4)."""
        if defender is None:
            return actor.rolled >= target_of(self.difficulty, actor.value)
        return actor.total >= defender.total if self.rules.ties == "actor" else actor.total > defender.total


def damage_at_stake(rank: Rank, difficulty: Difficulty, rules: Rules, *, harmless: bool = False) -> int:
    """What failing an uncontested action deals to the skill that was used (F1)."""
    if harmless or rank == "unskilled" or not rules.skill_damage:
        return 0
    return DIFFICULTIES[difficulty].damage


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def slots_in_words(slots: Iterable[Rank]) -> str:
    """As in "2 decent and 1 weakness"."""
    return all_of(_("{count} {rank}", count=n, rank=RANKS[rank].word) for rank, n in Counter(slots).items())


def options(terms: Mapping[Any, Term], only: Iterable[str] = ()) -> list[tuple[str, Message]]:
    """Each term's value and label, for a form."""
    return [(value, terms[value].label) for value in only or terms]
