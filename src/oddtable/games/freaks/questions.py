"""The odds of an action that the Judge is about to call."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import ClassVar

from msgspec.structs import asdict

from oddtable.core.play import Question, Sender
from oddtable.core.values import Id, OptionalPhrase, Value
from oddtable.games.freaks.calling import CallAction, Defence
from oddtable.games.freaks.chances import contested_chance, uncontested_chance
from oddtable.games.freaks.rules import Difficulty, target_of
from oddtable.games.freaks.sides import stake
from oddtable.games.freaks.state import Sight


class Contender(Value):
    name: str
    skill: str
    value: int


class Forecast(Value):
    """The actor's chance with no assets. There is either a `target` or a `defender`."""

    actor: Contender
    defender: Contender | None
    target: int | None
    success: Fraction
    damage_at_stake: int


class ActionOdds(Question):
    """The chance of an action as `call_action` would call it, before any assets."""

    by: ClassVar[Sender] = "gm"

    character: Id
    skill: OptionalPhrase = ""
    difficulty: Difficulty = "medium"
    harmless: bool = False
    against: Id | None = None
    against_skill: Defence = ""

    def calculation(self, sight: Sight) -> Callable[[], Forecast]:
        return partial(forecast, sight, CallAction(**asdict(self)))


def forecast(sight: Sight, call: CallAction) -> Forecast:
    action = call.action(sight)
    sheets = [sight.known(side.character).sheet for side in action.sides]
    actor, *defenders = (
        Contender(sheet.name, side.skill, sheet.value_of(side.skill))
        for sheet, side in zip(sheets, action.sides, strict=True)
    )
    if defenders:
        chance = contested_chance(actor.value, 0, defenders[0].value, 0, action.rules)
        return Forecast(actor, defenders[0], None, chance, 0)
    chance = uncontested_chance(actor.value, 0, action.difficulty)
    return Forecast(actor, None, target_of(action.difficulty, actor.value), chance, stake(action, sheets[0]))
