"""How a Frankengame test is resolved. Rolls and odds both go through these functions."""

from typing import Literal

from oddtable.core.dice import Dice, Faces, Throw
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value
from oddtable.core.wording import count
from oddtable.games.frankengame.house_rules import Rules

Difficulty = Literal["easy", "normal", "difficult"]

ACTION_HITS_ON: dict[Difficulty, int] = {"easy": 4, "normal": 5, "difficult": 6}
QUALITY_HITS_ON = 4
RANK_NAMES = ("barely", "weak", "typical", "strong", "superb", "monstrous")

POOL_LIMIT = 30
DUEL_HEALTH_LIMIT = 60


class Hand(Value):
    """One side's pool, split and rolled."""

    difficulty: Difficulty
    action: Faces
    quality: Faces

    @property
    def action_hits(self) -> int:
        return sum(face >= ACTION_HITS_ON[self.difficulty] for face in self.action)

    @property
    def quality_hits(self) -> int:
        return sum(face >= QUALITY_HITS_ON for face in self.quality)

    def throws(self, whose: str = "") -> tuple[Throw, ...]:
        """The dice as they are shown, in two colours. `whose` starts each label."""
        action = Throw(f"{whose} action".strip(), self.action, ACTION_HITS_ON[self.difficulty])
        quality = Throw(f"{whose} quality".strip(), self.quality, QUALITY_HITS_ON, "second")
        return tuple(throw for throw in (action, quality) if throw.faces)


class Result(Value):
    """`rank` is None on a failure. `damage` is what the test deals if it is an attack."""

    success: bool
    rank: int | None
    damage: int


def action_choices(pool: int, *, opposing: bool = False) -> range:
    """How many of the pool may be action dice. Only an opponent may go without (K11)."""
    return range(0 if opposing else 1, pool + 1)


def check_split(pool: int, action: int, *, opposing: bool = False, field: str = "action") -> None:
    choices = action_choices(pool, opposing=opposing)
    if action not in choices:
        whose = "An opposing pool" if opposing else "A pool"
        raise Refusal(
            f"{whose} of {count(pool, 'die', 'dice')} has from {choices.start} to {pool} action dice, "
            f"not {action}.",
            field,
        )


def roll_hand(dice: Dice, pool: int, action: int, difficulty: Difficulty) -> Hand:
    """Rolls a split that has passed `check_split`: the action dice, then the quality dice."""
    return Hand(difficulty, dice.roll(action), dice.roll(pool - action))


def hits_needed(opposing_action_hits: int, rules: Rules) -> int:
    """The action successes that a test needs: one at least, and enough to match or beat the opponent (K6)."""
    return max(1, opposing_action_hits + (rules.ties == "opponent"))


def opposing_quality_counts(opposing_action_hits: int, rules: Rules) -> bool:
    return rules.opposing_quality == "always" or opposing_action_hits > 0  # K7


def lone_action_die_is_idle(rules: Rules) -> bool:
    """An opponent's only action die changes nothing, whatever it shows."""
    return hits_needed(1, rules) == hits_needed(0, rules) and opposing_quality_counts(0, rules)


def rank_of(quality_hits: int, opposing_quality_hits: int) -> int:
    return max(0, quality_hits - opposing_quality_hits)


def rank_name(rank: int) -> str:
    return RANK_NAMES[min(rank, len(RANK_NAMES) - 1)]


def damage_of(rank: int, rules: Rules) -> int:
    return rules.damage[min(rank, len(rules.damage) - 1)]  # K8


def resolve(hand: Hand, opposing: Hand | None, rules: Rules) -> Result:
    """An opposed test or, with no opposing hand, an action test."""
    blocks, spoils = (opposing.action_hits, opposing.quality_hits) if opposing else (0, 0)
    if hand.action_hits < hits_needed(blocks, rules):
        return Result(success=False, rank=None, damage=0)
    rank = rank_of(hand.quality_hits, spoils if opposing_quality_counts(blocks, rules) else 0)
    return Result(success=True, rank=rank, damage=damage_of(rank, rules))


def health_after(health: int, damage: int) -> int:
    """At 0 a character is down (K9)."""
    return max(0, health - damage)
