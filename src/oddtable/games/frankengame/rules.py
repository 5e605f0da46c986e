"""Frankengame's numbers, and how a test is resolved. Rolls and odds both go through these functions."""

from typing import Literal

from oddtable.core.dice import Dice, Faces, Throw
from oddtable.core.messages import _, ngettext
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value
from oddtable.games.frankengame.house_rules import Rules

Difficulty = Literal["easy", "normal", "difficult"]
Stat = Literal["physical", "mental", "social"]
Stance = Literal["block", "even", "soften"]

STATS: dict[Stat, str] = {"physical": _("Physical"), "mental": _("Mental"), "social": _("Social")}
STARTING_SCORE, STAT_POINTS = 1, 5
BONUSES = (1, 2, 3)  # A Frank is made with a slip of each.
DOWN_AT = 0  # K9
SIDES = 6
HEALTH_DIE = range(1, SIDES + 1)

ACTION_HITS_ON: dict[Difficulty, int] = {"easy": 4, "normal": 5, "difficult": 6}
QUALITY_HITS_ON = 4
DIFFICULTY_NAMES = {"easy": _("easy"), "normal": _("normal"), "difficult": _("difficult")}
RANK_NAMES = (_("barely"), _("weak"), _("typical"), _("strong"), _("superb"), _("monstrous"))
TOP_RANK = len(RANK_NAMES) - 1  # Its name serves all higher ranks.

SCORE_LIMIT, BONUS_LIMIT = 20, 10
POOL_LIMIT = SCORE_LIMIT + BONUS_LIMIT
HEALTH_LIMIT = 999
TRAIT_LIMIT = 12
SUGGESTION_LIMIT = 12
USUAL_MINION = 2
USUAL_PACK, PACK_LIMIT = 3, 8
HEALTH_PER_FRANK_LIMIT = 50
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

    def throws(self, action_label: str = _("action"), quality_label: str = _("quality")) -> tuple[Throw, ...]:
        """The dice as they are shown, in two colours."""
        action = Throw(action_label, self.action, ACTION_HITS_ON[self.difficulty])
        quality = Throw(quality_label, self.quality, QUALITY_HITS_ON, "second")
        return tuple(throw for throw in (action, quality) if throw.faces)


class Result(Value):
    """`rank` is None on a failure. `damage` is what the test deals if it is an attack."""

    success: bool
    rank: int | None
    damage: int


def action_choices(pool: int, *, opposing: bool = False) -> range:
    """How many of the pool may be action dice. Only an opponent may go without (K11)."""
    return range(0 if opposing else 1, pool + 1)


def even_split(pool: int) -> int:
    """The action dice of half the pool. An odd die goes to action."""
    return (pool + 1) // 2


def stance_split(stance: Stance, pool: int) -> int:
    """The action dice of a standing defence (K14)."""
    return {"block": pool, "even": even_split(pool), "soften": 0}[stance]


def check_split(pool: int, action: int, *, opposing: bool = False, field: str = "action") -> None:
    choices = action_choices(pool, opposing=opposing)
    if action not in choices:
        fault = ngettext(
            "A pool of {count} die has from {least} to {count} action dice, not {action}.",
            "A pool of {count} dice has from {least} to {count} action dice, not {action}.",
            pool,
        )
        raise Refusal(fault.filled(least=choices.start, action=action), field)


def roll_hand(dice: Dice, pool: int, action: int, difficulty: Difficulty) -> Hand:
    """Rolls a split that has passed `check_split`: the action dice, then the quality dice."""
    return Hand(difficulty, dice.roll(action), dice.roll(pool - action))


def hits_needed(opposing_action_hits: int, rules: Rules) -> int:
    """The action successes that a test needs: one at least, and enough to match or beat the opponent (K6)."""
    return max(1, opposing_action_hits + (rules.ties == "opponent"))


def opposing_quality_counts(opposing_action_hits: int, rules: Rules) -> bool:
    return rules.opposing_quality == "always" or opposing_action_hits > 0  # K7


def useful_defence(action: int, rules: Rules) -> int:
    """An opponent's action dice, unless that is a single die which could change nothing."""
    one_is_idle = hits_needed(1, rules) == hits_needed(0, rules) and opposing_quality_counts(0, rules)
    return 0 if action == 1 and one_is_idle else action


def rank_of(quality_hits: int, opposing_quality_hits: int) -> int:
    return quality_hits - opposing_quality_hits if quality_hits > opposing_quality_hits else 0


def damage_of(rank: int, rules: Rules) -> int:
    return rules.damage[min(rank, len(rules.damage) - 1)]  # K8


def successes_of(rank: int) -> int:
    """What a success that is no attack adds to a scene's goal (K16)."""
    return 1 + rank


def resolve(hand: Hand, opposing: Hand | None, rules: Rules) -> Result:
    """An opposed test or, with no opposing hand, an action test."""
    blocks, spoils = (opposing.action_hits, opposing.quality_hits) if opposing else (0, 0)
    if hand.action_hits < hits_needed(blocks, rules):
        return Result(success=False, rank=None, damage=0)
    rank = rank_of(hand.quality_hits, spoils if opposing_quality_counts(blocks, rules) else 0)
    return Result(success=True, rank=rank, damage=damage_of(rank, rules))


def health_after(health: int, damage: int) -> int:
    return max(DOWN_AT, health - damage)


def health_on_getting_up(full_health: int) -> int:
    return (full_health + 1) // 2  # K19
