"""A scene's suggested rolls, turned into calls that each freak could answer."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Question, Sender
from oddtable.core.foes import Foes
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import Scene
from oddtable.core.values import Value
from oddtable.core.wording import unknown_term
from oddtable.games.freaks.play.calling import CallAction, why_busy
from oddtable.games.freaks.play.declaring import AssetNames
from oddtable.games.freaks.play.skills import best_attack, called_skill
from oddtable.games.freaks.rules import Asset
from oddtable.games.freaks.state import Character, Plan, Sight, State, Suggestion
from oddtable.games.freaks.views.odds import Contender, forecast


class Way(Value):
    """One skill that a freak could use, their chance with it, and the command that calls for it."""

    freak: Contender
    foe: Contender | None
    chance: Fraction
    call: CallAction

    @property
    def call_without_assets(self) -> CallAction:
        """For a form whose own ticks give the assets, since those can be newer than this answer."""
        return replace(self.call, assets=(), against_assets=())


class Taker(Value):
    """There are no `ways` while the freak, or the foe, already has a roll waiting."""

    name: str
    ways: tuple[Way, ...]


class Casting(Value):
    """`secret_assets` are those that a hidden foe could declare. A busy foe is an `obstacle`."""

    foe_acts: bool
    secret_assets: tuple[Asset, ...]
    takers: tuple[Taker, ...]
    obstacle: str | None


class CueOdds(Question):
    """Each freak's chances at one of the open scene's suggested rolls, counted from 0.

    A hidden foe's assets count: `assets` if the foe acts, and `against_assets` if the foe defends.
    """

    by: ClassVar[Sender] = "gm"

    cue: Annotated[int, Meta(ge=0)]
    assets: AssetNames = ()
    against_assets: AssetNames = ()

    def calculation(self, sight: Sight) -> Callable[[], Casting]:
        scene = sight.state.open_scene
        if scene is None or self.cue >= len(scene.plan.rolls):
            raise TooLate("No open scene suggests that roll.", "cue")
        return partial(_casting, sight, scene.plan.rolls[self.cue], self)


def check_plan(state: State, scene: Scene[Plan]) -> None:
    for at, roll in enumerate(scene.plan.rolls):
        _opponent(state, scene, roll, f"plan.rolls.{at}.")


def _opponent(state: State, scene: Scene[Plan] | None, roll: Suggestion, path: str = "") -> Character | None:
    """A contest whose foe is missing is refused, and never run as a plain roll."""
    if not roll.opponent:
        return None
    foes = Foes(state.cast)
    foe = foes.named(roll.opponent, scene)
    if foe is None:
        raise Refusal(
            unknown_term(
                roll.opponent, foes.labelled, _("There is no character of the Judge’s called “{typed}”.")
            ),
            f"{path}opponent",
        )
    called_skill(foe.sheet, roll.opponent_skill, f"{path}opponent_skill")
    return foe


def _casting(sight: Sight, roll: Suggestion, asked: CueOdds) -> Casting:
    state = sight.state
    foe = _opponent(state, state.open_scene, roll)
    foe_acts, obstacle = roll.save and foe is not None, why_busy(state, foe) if foe else None

    def taker(freak: Character) -> Taker:
        calls = () if obstacle or why_busy(state, freak) else _calls(roll, freak, foe)
        armed = (replace(call, assets=asked.assets, against_assets=asked.against_assets) for call in calls)
        return Taker(freak.name, tuple(_way(sight, call, foe_acts=foe_acts) for call in armed))

    secret_assets = foe.sheet.usable_assets() if foe and foe.hidden else ()
    return Casting(foe_acts, secret_assets, tuple(taker(one) for one in state.cast if one.seat), obstacle)


def _calls(roll: Suggestion, freak: Character, foe: Character | None) -> Iterator[CallAction]:
    if foe and roll.save:
        attack = roll.opponent_skill or best_attack(foe.sheet)
        yield CallAction(foe.id, attack, against=freak.id, against_skill=roll.trait, purpose=roll.purpose)
        return
    own = [skill.name for skill in freak.sheet.skills_of(roll.trait) if not skill.is_save]
    against, defence = (foe.id, roll.opponent_skill) if foe else (None, "")
    for skill in [roll.trait] if roll.save else [*own, ""]:
        yield CallAction(freak.id, skill, roll.difficulty, roll.harmless, against, defence, roll.purpose)


def _way(sight: Sight, call: CallAction, *, foe_acts: bool) -> Way:
    odds = forecast(sight, call)
    if foe_acts and odds.defender:
        return Way(odds.defender, odds.actor, 1 - odds.success, call)
    return Way(odds.actor, odds.defender, odds.success, call)
