"""What the GM asks before moving Weight: about the next scene, a new one, or the rest of the adventure."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import ClassVar, Literal

import msgspec

from oddtable.core.commands import Question, Sender
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Value
from oddtable.games.friction.play.improvising import Rise
from oddtable.games.friction.play.quarrels import Stake, why_busy
from oddtable.games.friction.play.struggle import StruggleRaised
from oddtable.games.friction.play.weights import (
    Weight,
    Weights,
    cuts_for,
    must_be_under_way,
    must_be_unplayed,
    must_fit,
)
from oddtable.games.friction.probability.plans import plan_odds
from oddtable.games.friction.probability.scenes import QuarrelOdds, SceneOdds, quarrel_odds, scene_odds
from oddtable.games.friction.probability.suggestions import AIMS, fit_shares
from oddtable.games.friction.rules import (
    DICE_LIMIT,
    LEAST_WEIGHT,
    PLAN_LIMIT,
    RESOURCE_LIMIT,
    dice_in_scene,
)
from oddtable.games.friction.sheet import APPROACHES, Approach
from oddtable.games.friction.state import Scene, Sight, group, unplayed, weights_ahead

NEAR_THE_AIM = Fraction(3, 20)


class SceneForecast(Value):
    id: str
    title: str
    weight: int
    odds: SceneOdds


class Forecast(Value):
    """Each scene's odds are on `dice` alone. The rest has the group's `resource` spent at its best."""

    dice: int
    resource: int
    reserve: int
    scenes: tuple[SceneForecast, ...]
    clean_run: Fraction
    fewest_failures: Fraction


class Outlook(Value):
    """All that a forecast needs."""

    dice: int
    resource: int
    struggle_left: int
    scenes: tuple[Scene, ...]


class Proposal(Value):
    """It is `too_kind` if the Struggle has too little left to come near the aim."""

    forecast: Forecast
    too_kind: bool


class Cost(Value):
    """Each of the `cuts` is what pays, and its Weight before and after."""

    cuts: tuple[tuple[str, int, int], ...]
    odds: SceneOdds


class OpeningOdds(Question):
    """The odds of an unplayed scene on the dice alone, were these Weights set."""

    by: ClassVar[Sender] = "gm"

    scene: Id
    weights: Weights = msgspec.field(default_factory=dict)

    def calculation(self, sight: Sight) -> Callable[[], SceneOdds]:
        must_be_unplayed(sight.state, self.scene)
        weight = (sight.state.board.weights | self.weights).get(self.scene, 0)
        if weight < LEAST_WEIGHT:
            raise Refusal(f"A scene weighs at least {LEAST_WEIGHT}.")
        return partial(scene_odds, _dice(sight), weight)


class FundingCost(Question):
    """What would pay for one more scene of this Weight, and its odds on the dice alone."""

    by: ClassVar[Sender] = "gm"

    weight: Weight
    raise_by: Rise = 0

    def calculation(self, sight: Sight) -> Callable[[], Cost]:
        must_be_under_way(sight.state)
        state = StruggleRaised(self.raise_by).evolve(sight.state)
        board, after = state.board, cuts_for(state, self.weight)
        cuts = [(one.title, board.weights[one.id], after[one.id]) for one in state.scenes if one.id in after]
        if board.reserve:
            cuts.insert(0, ("Your reserve", board.reserve, max(0, board.reserve - self.weight)))
        return partial(_cost, tuple(cuts), _dice(sight), self.weight)


class AdventureOdds(Question):
    """The odds of the unplayed scenes, were these Weights set."""

    by: ClassVar[Sender] = "gm"
    slow: ClassVar[bool] = True

    weights: Weights = msgspec.field(default_factory=dict)

    def calculation(self, sight: Sight) -> Callable[[], Forecast]:
        must_be_under_way(sight.state)
        must_fit(sight.state, self.weights)
        weights = weights_ahead(sight.state) | self.weights
        outlook = _outlook(sight, weights)
        return partial(_forecast, outlook, tuple(weights[scene.id] for scene in outlook.scenes))


class ProposeWeights(Question):
    """Weights in the shape of the scenes' shares, for a clean run of about 80%, 50% or 20%."""

    by: ClassVar[Sender] = "gm"
    slow: ClassVar[bool] = True

    aim: Literal["gentle", "fair", "brutal"] = "fair"

    def calculation(self, sight: Sight) -> Callable[[], Proposal]:
        must_be_under_way(sight.state)
        return partial(_proposal, _outlook(sight, weights_ahead(sight.state)), AIMS[self.aim])


def _dice(sight: Sight) -> int:
    pools = [one.sheet.best_pool for one in group(sight.state, sight.party)]
    if sum(pools) > DICE_LIMIT:
        raise Refusal(f"Odds are worked out for a group of at most {DICE_LIMIT} dice.")
    return dice_in_scene(pools, sight.state.rules)


def _outlook(sight: Sight, weights: dict[str, int]) -> Outlook:
    state = sight.state
    scenes = tuple(scene for scene in unplayed(state) if scene.id in weights)
    resource = sum(one.sheet.resource for one in group(state, sight.party))
    if not scenes:
        raise Refusal("No unplayed scene has a Weight yet.")
    if len(scenes) > PLAN_LIMIT or resource > RESOURCE_LIMIT:
        raise Refusal(f"Odds are worked out for at most {PLAN_LIMIT} scenes and {RESOURCE_LIMIT} Resource.")
    return Outlook(_dice(sight), resource, state.board.reserve + sum(weights_ahead(state).values()), scenes)


def _forecast(outlook: Outlook, weights: tuple[int, ...]) -> Forecast:
    dice, resource = outlook.dice, outlook.resource
    scenes = tuple(
        SceneForecast(scene.id, scene.title, weight, scene_odds(dice, weight))
        for scene, weight in zip(outlook.scenes, weights, strict=True)
    )
    plan = plan_odds(dice, weights, resource)
    reserve = outlook.struggle_left - sum(weights)
    return Forecast(dice, resource, reserve, scenes, plan.clean_run, plan.fewest_failures)


def _proposal(outlook: Outlook, aim: Fraction) -> Proposal:
    shares = [scene.plan.share for scene in outlook.scenes]
    weights = fit_shares(outlook.dice, outlook.struggle_left, shares, outlook.resource, aim)
    forecast = _forecast(outlook, weights)
    return Proposal(forecast, not forecast.reserve and forecast.clean_run > aim + NEAR_THE_AIM)


def _cost(cuts: tuple[tuple[str, int, int], ...], dice: int, weight: int) -> Cost:
    return Cost(cuts, scene_odds(dice, weight))


class Matchups(Value):
    """The odds against each of the rival's skills, by its name, if they stake nothing.

    An `obstacle` stops the challenge for now.
    """

    against: tuple[tuple[str, QuarrelOdds], ...]
    obstacle: str | None


class ChallengeOdds(Question):
    """The odds of a quarrel between two characters, before it is picked."""

    character: Id
    rival: Id
    approach: Approach
    stake: Stake = 0

    def calculation(self, sight: Sight) -> Callable[[], Matchups]:
        dice = sight.known(self.character).sheet.skill(self.approach).score
        rival = sight.known(self.rival, "rival")
        skills = tuple((rival.sheet.label(one), rival.sheet.skill(one).score) for one in APPROACHES)
        return partial(_matchups, dice, self.stake, skills, why_busy(sight.state, rival))


def _matchups(dice: int, stake: int, skills: tuple[tuple[str, int], ...], obstacle: str | None) -> Matchups:
    return Matchups(tuple((name, quarrel_odds(dice, pool, stake)) for name, pool in skills), obstacle)
