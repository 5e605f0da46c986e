"""The odds of an action that the Judge is about to call."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import ClassVar

from msgspec.structs import asdict

from oddtable.core.commands import Question, Sender
from oddtable.core.values import Id, OptionalPhrase, Value
from oddtable.games.freaks.play.calling import CallAction, Defence, why_busy
from oddtable.games.freaks.play.declaring import AssetNames
from oddtable.games.freaks.play.sides import side_bonus, stake
from oddtable.games.freaks.probability.actions import contested_chance, uncontested_chance
from oddtable.games.freaks.rules import Difficulty, target_of
from oddtable.games.freaks.state import Action, Side, Sight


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


class ActionOdds(Question):
    """The chance of an action as `call_action` would call it, before any assets but those in the call."""

    by: ClassVar[Sender] = "gm"

    character: Id
    skill: OptionalPhrase = ""
    difficulty: Difficulty = "medium"
    harmless: bool = False
    against: Id | None = None
    against_skill: Defence = ""
    assets: AssetNames = ()
    against_assets: AssetNames = ()

    def calculation(self, sight: Sight) -> Callable[[], Forecast]:
        return partial(forecast, sight, CallAction(**asdict(self)))


def forecast(sight: Sight, call: CallAction) -> Forecast:
    action = call.action(sight)
    cast = [sight.known(side.character) for side in action.sides]
    obstacle = next(filter(None, (why_busy(sight.state, one) for one in cast)), None)
    actor = _contender(sight, action, action.actor)
    if action.defender:
        defender = _contender(sight, action, action.defender)
        chance = contested_chance(actor.value, actor.bonus, defender.value, defender.bonus, action.rules)
        return Forecast(actor, defender, None, chance, 0, obstacle)
    chance = uncontested_chance(actor.value, actor.bonus, action.difficulty)
    target = target_of(action.difficulty, actor.value)
    return Forecast(actor, None, target, chance, stake(action, cast[0].sheet), obstacle)


def _contender(sight: Sight, action: Action, side: Side) -> Contender:
    sheet = sight.known(side.character).sheet
    return Contender(
        sheet.name, side.skill, sheet.value_of(side.skill), side_bonus(sheet, side, action.rules)
    )
