"""Friction Engine from Python and the command line."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from oddtable.core.dice import Faces, dice_for
from oddtable.core.house_rules import amend
from oddtable.core.messages import _, any_of
from oddtable.core.refusal import Refusal
from oddtable.core.terms import same_term
from oddtable.core.values import Value
from oddtable.core.verbs import Face, OptionName, RuleChanges, verb
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.probability.plans import PlanOdds, plan_odds
from oddtable.games.friction.probability.scenes import SceneOdds, scene_odds
from oddtable.games.friction.probability.suggestions import SuggestedWeights, suggest_weights
from oddtable.games.friction.rules import (
    AIMS,
    DICE_LIMIT,
    LEAST_WEIGHT,
    PLAN_LIMIT,
    RESOURCE_LIMIT,
    STRUGGLE_LIMIT,
    Outcome,
    dice_in_scene,
    group_successes,
    outcome_of,
    successes_in,
    why_not_hinder,
    why_not_hinder_again,
)

AnyWeight = Annotated[int, Meta(ge=LEAST_WEIGHT, le=STRUGGLE_LIMIT)]
Amount = Annotated[int, Meta(ge=0, le=STRUGGLE_LIMIT)]

Pools = Annotated[
    Sequence[Annotated[int, Meta(ge=0, le=DICE_LIMIT)]],
    Meta(min_length=1, max_length=DICE_LIMIT, description="Each player's dice: their Power or Influence."),
]
Weight = Annotated[AnyWeight, Meta(description="The scene's Weight.")]
Spend = Annotated[Amount, Meta(description="Resource spent, for one success each.")]
Resource = Annotated[int, Meta(ge=0, le=RESOURCE_LIMIT, description="The group's whole stock of Resource.")]


class Roll(Value):
    """`successes` is the final count. `rolls` holds each player's faces."""

    successes: int
    outcome: Outcome
    weight: int
    rolls: tuple[Faces, ...]
    spent: int
    hindered: int


@verb
def roll(
    *,
    dice: Pools,
    weight: Weight,
    spend: Spend = 0,
    hinder: Annotated[Amount, Meta(description="How many times players hinder.")] = 0,
    faces: Annotated[
        Sequence[Face] | None, Meta(description="Faces in place of a roll, player by player.")
    ] = None,
    rules: RuleChanges = None,
) -> Roll:
    """Roll a scene, spend Resource, then hinder.

    Hindering that the rules then forbid is refused if faces were given, and left out if the dice were rolled.
    """
    house_rules = amend(Rules(), rules)
    _group_dice(dice, house_rules)
    # Players take turns to hinder, so the last to do so has done it the most.
    if hinder and (reason := why_not_hinder_again((hinder - 1) // len(dice), house_rules)):
        raise Refusal(reason, "hinder")
    source = dice_for(faces)
    rolls = tuple(source.roll(dice_in_scene([pool], house_rules)) for pool in dice)
    source.finish()
    rolled, hindered = sum(map(successes_in, rolls)), 0
    while hindered < hinder:
        successes = group_successes(rolled, spend, hindered)
        if reason := why_not_hinder(successes, weight, hindered // len(dice), house_rules):
            if faces is None:
                break
            raise Refusal(reason, "hinder")
        hindered += 1
    successes = group_successes(rolled, spend, hindered)
    return Roll(successes, outcome_of(successes, weight), weight, rolls, spend, hindered)


@verb
def odds(*, dice: Pools, weight: Weight, spend: Spend = 0, rules: RuleChanges = None) -> SceneOdds:
    """The chance of each outcome of a scene."""
    return scene_odds(_group_dice(dice, amend(Rules(), rules)), weight, spend)


@verb
def plan(
    *,
    dice: Pools,
    weights: Annotated[
        Sequence[AnyWeight],
        Meta(min_length=1, max_length=PLAN_LIMIT, description="Each scene's Weight, in order of play."),
    ],
    resource: Resource = 0,
    rules: RuleChanges = None,
) -> PlanOdds:
    """The odds of a whole adventure, when Resource is spent as well as it can be."""
    return plan_odds(_group_dice(dice, amend(Rules(), rules)), tuple(weights), resource)


@verb
def suggest(
    *,
    dice: Pools,
    struggle: Annotated[AnyWeight, Meta(description="The Struggle to divide.")],
    scenes: Annotated[int, Meta(ge=1, le=PLAN_LIMIT, description="How many scenes to divide it among.")],
    resource: Resource = 0,
    aim: Annotated[
        Fraction | float | str, "The chance of a clean run to aim at: gentle, fair, brutal, 0.6, 3/5 or 60%."
    ] = "fair",
    rules: RuleChanges = None,
) -> SuggestedWeights:
    """Weights that build to a climax, with the chance of a clean run near an aim."""
    return suggest_weights(_group_dice(dice, amend(Rules(), rules)), struggle, scenes, resource, _chance(aim))


def _group_dice(pools: Sequence[int], rules: Rules) -> int:
    if sum(pools) > DICE_LIMIT:
        reason = _("{option} must add up to at most {limit}, not {total:,}.", option=OptionName("dice"))
        raise Refusal(reason.filled(limit=DICE_LIMIT, total=sum(pools)), "dice")
    return dice_in_scene(pools, rules)


def _chance(aim: object) -> Fraction:
    chance = None
    if isinstance(aim, str):
        if name := same_term(aim, AIMS):
            return AIMS[name]
        if typed := re.fullmatch(r"(\d{0,9}\.?\d{1,30}|\d{1,30}/[1-9]\d{0,30}) ?(%?)", aim.strip()):
            chance = Fraction(typed[1]) / (100 if typed[2] else 1)
    elif isinstance(aim, Fraction | float | int) and not isinstance(aim, bool) and 0 <= aim <= 1:
        chance = Fraction(str(aim) if isinstance(aim, float) else aim)
    if chance is None or chance > 1:
        reason = _("{option} must be a chance from 0 to 1, such as 0.6 or 60%, or {aims}.")
        raise Refusal(reason.filled(option=OptionName("aim"), aims=any_of(AIMS)), "aim")
    return chance
