"""How Friction Engine's dice are read. Rolls and odds both go through these functions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from oddtable.core.dice import Faces
from oddtable.core.messages import _, ngettext
from oddtable.games.friction.house_rules import Rules

Outcome = Literal["critical", "success", "minor", "failure"]
QuarrelOutcome = Literal["win", "draw", "lose"]

OUTCOME_NAMES: dict[Outcome, str] = {
    "critical": _("critical success"),
    "success": _("success"),
    "minor": _("minor success"),
    "failure": _("failure"),
}
HITS_ON = 5
LEAST_WEIGHT = 1  # E10
LIGHT_WEIGHT = 3
EXTREME_WEIGHT = 10
POINTS = 6
STARTING_RESOURCE = 1
HINDER_PAYS = 1  # E5
AIMS = {"gentle": Fraction(4, 5), "fair": Fraction(1, 2), "brutal": Fraction(1, 5)}  # Chances of a clean run.

DICE_LIMIT = 120
PLAN_LIMIT = 30  # The scenes in one plan's odds.
RESOURCE_LIMIT = 100
SCORE_LIMIT = 20
SHARE_LIMIT = 100
STRUGGLE_LIMIT = 10_000


def successes_in(faces: Faces) -> int:
    return sum(face >= HITS_ON for face in faces)


def group_successes(rolled: int, spent: int, hindered: int = 0) -> int:
    return rolled + spent - hindered


def dice_in_scene(pools: Sequence[int], rules: Rules) -> int:
    """All the dice of a scene in which each player rolls their pool as often as they may (E4)."""
    return sum(pools) * rules.rolls_per_scene


def routine_weight(dice: int) -> int:
    """The successes that so many dice give on average."""
    return max(LEAST_WEIGHT, round(dice * (7 - HITS_ON) / 6))


def made_up_weight(failed_weight: int | None) -> int:
    """The Weight to offer a new scene. A “no, but” is lighter than the scene that failed."""
    return min(LIGHT_WEIGHT, failed_weight - 1) if failed_weight else LIGHT_WEIGHT


def weight_at_rate(share: int, weights: int, shares: int) -> int:
    """The Weight of a `share`, at the rate by which other scenes' `shares` became their `weights` (E12)."""
    return max(LEAST_WEIGHT, share * weights // shares) if shares else share


def successes_needed(weight: int) -> int:
    """The fewest successes with which a scene does not fail."""
    return weight - 1


def outcome_of(successes: int, weight: int) -> Outcome:
    if successes > weight:
        return "critical"
    if successes == weight:
        return "success"
    return "minor" if successes >= successes_needed(weight) else "failure"


def thresholds(weight: int) -> dict[Outcome, int]:
    """The fewest successes for each outcome that this Weight can have, from the worst to the best."""
    return {outcome_of(least, weight): least for least in (0, successes_needed(weight), weight, weight + 1)}


def why_not_hinder_again(times_already: int, rules: Rules) -> str | None:
    if times_already < rules.hinders_per_scene:
        return None
    if rules.hinders_per_scene == 0:
        return _("By a house rule, nobody may hinder at this table.")
    return ngettext(
        "A player may hinder only once a scene.",
        "A player may hinder only {count} times a scene.",
        rules.hinders_per_scene,
    )


def why_not_hinder(successes: int, weight: int | None, times_already: int, rules: Rules) -> str | None:
    """What stops a player who has hindered `times_already` in this scene (E5). A secret `weight` is None."""
    if reason := why_not_hinder_again(times_already, rules):
        return reason
    if successes == 0:
        return _("The group has no success to lose.")
    is_harmless = weight and outcome_of(successes - 1, weight) == outcome_of(successes, weight)
    if rules.hinder_must_hurt and is_harmless:
        return _("By a house rule, hindering must make the outcome worse, and now it would not.")
    return None


def quarrel_outcome(successes: int, rival_successes: int) -> QuarrelOutcome:
    """How a quarrel ends for one side. Staked Resource counts among the successes (E8)."""
    if successes == rival_successes:
        return "draw"
    return "win" if successes > rival_successes else "lose"


def struggle_of(powers: Sequence[int], faces: Faces) -> int:
    """What players add to the Struggle: one die each, and their Power."""
    return sum(powers) + sum(faces)


def struggle_for_resource(taken: int, rules: Rules) -> int:
    return taken * rules.struggle_per_resource  # E6


def weights_from_shares(shares: Sequence[int], struggle: int) -> tuple[int, ...]:
    """The whole Struggle, divided by largest remainder. Scenes past what it can pay for are dropped (E10)."""
    shares = shares[: struggle // LEAST_WEIGHT]
    if not shares:
        return ()
    whole = sum(shares)
    weights = [share * struggle // whole for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda scene: -(shares[scene] * struggle % whole))
    for scene in by_remainder[: struggle - sum(weights)]:
        weights[scene] += 1
    while min(weights) < LEAST_WEIGHT:
        weights[weights.index(max(weights))] -= 1
        weights[weights.index(min(weights))] += 1
    return tuple(weights)
