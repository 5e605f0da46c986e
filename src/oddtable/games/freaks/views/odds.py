"""The odds of an action that the Judge is about to call, or that the open scene suggests."""

from fractions import Fraction
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Question, Sender
from oddtable.core.messages import _
from oddtable.core.refusal import TooLate
from oddtable.core.values import Value
from oddtable.games.freaks.play.calling import CallAction
from oddtable.games.freaks.play.declaring import AssetNames
from oddtable.games.freaks.play.sides import matchup_of, stake
from oddtable.games.freaks.play.suggestions import suggested_call, suggested_foe
from oddtable.games.freaks.probability.actions import success_chance
from oddtable.games.freaks.rules import target_of
from oddtable.games.freaks.sheet import Asset
from oddtable.games.freaks.state import Action, Character, Sight, State


class Contender(Value):
    """The `bonus` is from the assets that a hidden character declares with the call."""

    name: str
    skill: str
    value: int
    bonus: int


class Forecast(Value):
    """The actor's chance. It has a `target` or a `defender`. An `obstacle` stops the call for now."""

    actor: Contender
    defender: Contender | None
    target: int | None
    success: Fraction
    damage_at_stake: int
    obstacle: str | None


class ActionOdds(CallAction, Question):
    """The chance of an action as `call_action` would call it, before any assets but those in the call."""

    def answer(self, sight: Sight) -> Forecast:
        return _forecast(sight.state, self.action(sight))


def _forecast(state: State, action: Action) -> Forecast:
    cast, matchup = list(map(state.character, action.characters)), matchup_of(state, action)
    parts = zip(cast, action.sides, matchup.sides, strict=True)
    sides = [Contender(character.name, side.skill, *added) for character, side, added in parts]
    return Forecast(
        actor=sides[0],
        defender=sides[1] if action.defender else None,
        target=None if action.defender else target_of(action.difficulty, sides[0].value),
        success=success_chance(matchup),
        damage_at_stake=stake(state, action, action.actor),
        obstacle=state.board.why_busy(*cast),
    )


class SkillOdds(Value):
    """One skill that a freak could use, their chance with it, and the command that calls for it."""

    freak: Contender
    foe: Contender | None
    chance: Fraction
    call: CallAction

    @property
    def call_without_assets(self) -> CallAction:
        """For a form whose own ticks give the assets, since those can be newer than this answer."""
        return replace(self.call, assets=(), against_assets=())


class FreakOdds(Value):
    """There are no `ways` while the freak, or the foe, already has a roll waiting."""

    name: str
    ways: tuple[SkillOdds, ...]


class CueForecast(Value):
    """`secret_assets` are those that a hidden foe could declare. A busy foe is an `obstacle`."""

    foe_acts: bool
    secret_assets: tuple[Asset, ...]
    takers: tuple[FreakOdds, ...]
    obstacle: str | None


class CueOdds(Question):
    """Each freak's chances at one of the open scene's suggested rolls, counted from 0.

    A hidden foe's assets count: `assets` if the foe acts, and `against_assets` if the foe defends.
    """

    by: ClassVar[Sender] = "gm"

    cue: Annotated[int, Meta(ge=0)]
    assets: AssetNames = ()
    against_assets: AssetNames = ()

    def answer(self, sight: Sight) -> CueForecast:
        state, scene = sight.state, sight.state.open_scene
        if scene is None or self.cue >= len(scene.plan.rolls):
            raise TooLate(_("No open scene suggests that roll."), "cue")
        roll = scene.plan.rolls[self.cue]
        foe = suggested_foe(state, scene, roll)
        obstacle, takers = state.board.why_busy(foe), []
        for freak in state.player_characters:
            skills = [] if roll.save else [one.name for one in freak.sheet.active_skills(roll.trait)]
            calls = [suggested_call(roll, freak, foe, skill) for skill in (*skills, "")]
            ways = (self._odds(sight, freak, one) for one in calls if not state.board.why_busy(freak, foe))
            takers.append(FreakOdds(freak.name, tuple(ways)))
        secret_assets = foe.sheet.usable_assets() if foe and foe.hidden else ()
        return CueForecast(roll.save and foe is not None, secret_assets, tuple(takers), obstacle)

    def _odds(self, sight: Sight, freak: Character, call: CallAction) -> SkillOdds:
        call = replace(call, assets=self.assets, against_assets=self.against_assets)
        odds = _forecast(sight.state, call.action(sight))
        if odds.defender and call.against == freak.id:
            return SkillOdds(odds.defender, odds.actor, 1 - odds.success, call)
        return SkillOdds(odds.actor, odds.defender, odds.success, call)
