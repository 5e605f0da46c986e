"""Questions about odds: of the next scene, a new one, the rest of the adventure, or a quarrel."""

from fractions import Fraction
from typing import ClassVar, Literal

import msgspec

from oddtable.core.commands import Question, Sender
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Value
from oddtable.games.friction.play.improvising import Funding
from oddtable.games.friction.play.quarrels import PickQuarrel, must_afford
from oddtable.games.friction.play.resolving import BeginScene
from oddtable.games.friction.play.route import planned
from oddtable.games.friction.play.struggle import RaiseBy, SetWeights, StruggleRaised
from oddtable.games.friction.play.weights import (
    Weights,
    WeightsMoved,
    cuts_for,
    must_be_under_way,
    must_be_unplayed,
    must_fit,
    must_weigh_enough,
)
from oddtable.games.friction.probability.plans import plan_odds
from oddtable.games.friction.probability.scenes import QuarrelOdds, SceneOdds, quarrel_odds, scene_odds
from oddtable.games.friction.probability.suggestions import fit_shares
from oddtable.games.friction.rules import AIMS, DICE_LIMIT, PLAN_LIMIT, RESOURCE_LIMIT
from oddtable.games.friction.state import Sight, group_dice, weights_ahead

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


class ProposedWeights(Value):
    """It is `too_kind` if the Struggle has too little left to come near the aim."""

    forecast: Forecast
    too_kind: bool


class Cost(Value):
    """Each of the `cuts` is what pays, and its Weight before and after."""

    cuts: tuple[tuple[str, int, int], ...]
    odds: SceneOdds


class Matchups(Value):
    """The odds against each of the rival's skills if they stake nothing, and what stops the challenge now."""

    against: tuple[tuple[str, QuarrelOdds], ...]
    obstacle: str | None


class OpeningOdds(BeginScene, Question):
    """The odds of an unplayed scene on the dice alone, were these Weights set."""

    def answer(self, sight: Sight) -> SceneOdds:
        must_be_unplayed(sight.state, self.scene)
        weight = (sight.state.board.weights | self.weights).get(self.scene, 0)
        must_weigh_enough(weight)
        return scene_odds(_dice(sight), weight)


class FundingCost(Funding, Question):
    """What would pay for one more scene of this Weight, and its odds on the dice alone."""

    def answer(self, sight: Sight) -> Cost:
        must_be_under_way(sight.state)
        state = StruggleRaised(self.raise_by).evolve(sight.state)
        board, after = state.board, cuts_for(state, self.weight)
        cuts = [(one.title, board.weights[one.id], after[one.id]) for one in state.scenes if one.id in after]
        if board.reserve:
            cuts.insert(0, (_("Your reserve"), board.reserve, max(0, board.reserve - self.weight)))
        return Cost(tuple(cuts), scene_odds(_dice(sight), self.weight))


class AdventureOdds(SetWeights, Question):
    """The odds of the unplayed scenes, were these Weights set."""

    slow: ClassVar[bool] = True

    weights: Weights = msgspec.field(default_factory=dict)

    def answer(self, sight: Sight) -> Forecast:
        must_be_under_way(sight.state)
        sight = sight.after(StruggleRaised(self.raise_by).evolve)
        must_fit(sight.state, self.weights)
        return _forecast(sight.after(WeightsMoved(self.weights).evolve))


class ProposeWeights(Question):
    """Weights for the scenes ahead, shaped by their shares, for a clean run near 80%, 50% or 20%."""

    by: ClassVar[Sender] = "gm"
    slow: ClassVar[bool] = True

    aim: Literal["gentle", "fair", "brutal"] = "fair"
    raise_by: RaiseBy = 0

    def answer(self, sight: Sight) -> ProposedWeights:
        must_be_under_way(sight.state)
        sight = sight.after(StruggleRaised(self.raise_by).evolve)
        ahead, aim = weights_ahead(sight.state), AIMS[self.aim]
        left = sight.state.board.reserve + sum(ahead.values())
        # If there is too little for all, the last of those that have no Weight still go without (E10).
        scenes = planned(sight.state)
        left_out = [one.id for one in scenes if one.id not in ahead][left - len(ahead) :]
        shares = {one.id: one.plan.share for one in scenes if one.id not in left_out}
        fitted = fit_shares(_dice(sight), left, list(shares.values()), _resource(sight, len(shares)), aim)
        weights = dict(zip(shares, fitted, strict=True))
        forecast = _forecast(sight.after(WeightsMoved(weights).evolve))
        return ProposedWeights(forecast, not forecast.reserve and forecast.clean_run > aim + NEAR_THE_AIM)


class ChallengeOdds(PickQuarrel, Question, kw_only=True):
    """The odds of a quarrel between two characters, before it is picked."""

    by: ClassVar[Sender] = "anyone"

    character: Id

    def answer(self, sight: Sight) -> Matchups:
        sheet = sight.known(self.character).sheet
        must_afford(self.stake, sheet, sight.state.rules)
        dice = sheet.skill(self.approach).score
        rival = sight.known(self.rival, "rival")
        against = tuple(
            (name, quarrel_odds(dice, pool, self.stake)) for _key, name, pool in rival.sheet.pools
        )
        return Matchups(against, sight.state.board.why_busy(rival))


def _dice(sight: Sight) -> int:
    if sum(one.sheet.best_pool for one in sight.party_characters) > DICE_LIMIT:
        raise Refusal(_("Odds are worked out for a group of at most {limit} dice.", limit=DICE_LIMIT))
    return group_dice(sight)


def _resource(sight: Sight, scenes: int) -> int:
    """The group's Resource, if the odds of so many scenes can be worked out with it."""
    resource = sum(one.sheet.resource for one in sight.party_characters)
    if not scenes:
        raise Refusal(_("No unplayed scene has a Weight yet."))
    if scenes > PLAN_LIMIT or resource > RESOURCE_LIMIT:
        reason = _("Odds are worked out for at most {scenes} scenes and {resource} Resource.")
        raise Refusal(reason.filled(scenes=PLAN_LIMIT, resource=RESOURCE_LIMIT))
    return resource


def _forecast(sight: Sight) -> Forecast:
    ahead = weights_ahead(sight.state)
    resource, dice = _resource(sight, len(ahead)), _dice(sight)
    scenes = tuple(
        SceneForecast(scene.id, scene.title, weight, scene_odds(dice, weight))
        for scene in sight.state.scenes
        if (weight := ahead.get(scene.id))
    )
    plan = plan_odds(dice, tuple(ahead.values()), resource)
    return Forecast(dice, resource, sight.state.board.reserve, scenes, plan.clean_run, plan.fewest_failures)
