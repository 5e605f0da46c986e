"""How a stand-in plays a freak: what it adds to a roll, and how it answers a temptation."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from oddtable.core.autoplay import Temperament, temperament
from oddtable.core.commands import Command
from oddtable.core.dice import Dice, pick
from oddtable.games.freaks.play.declaring import Declare
from oddtable.games.freaks.play.rolling import RollAction
from oddtable.games.freaks.play.sides import modifiers, next_side
from oddtable.games.freaks.play.temptation import GiveIn, Resist
from oddtable.games.freaks.probability.actions import success_chance
from oddtable.games.freaks.rules import Kind, Matchup, bonus_of
from oddtable.games.freaks.state import Action, Character, Side, Sight, State, Temptation

Source = Kind | Literal["stone"]


class Habits(NamedTuple):
    """It gives in on a die of `gives_in` or less.

    It `spends` in that order until its chance reaches `content`, or `desperate` if failing loses the scene.
    """

    gives_in: int
    spends: tuple[Source, ...]
    content: float
    desperate: float


HABITS: dict[Temperament, Habits] = {
    "bold": Habits(3, ("stone", "wealth", "possession", "contact"), content=0.75, desperate=0.8),
    "careful": Habits(1, ("possession", "stone", "contact", "wealth"), content=0.55, desperate=0.9),
    "selfish": Habits(5, ("contact", "stone", "possession"), content=0.65, desperate=0.7),
}
MOST_SPENT = 2
UNSEEN_FOE = (1, 0)


def stand_in(sight: Sight, freak: Character, dice: Dice) -> Command | None:
    board = sight.state.board
    if action := board.roll_of(freak.id):
        side = next_side(action, sight)
        return _roll(sight.state, action, side, freak, dice) if side.character == freak.id else None
    for temptation in board.requests_of(Temptation, freak.id):
        gives_in = dice.roll(1)[0] <= HABITS[temperament(freak)].gives_in
        return (GiveIn if gives_in else Resist)(temptation.id)
    return None


def declare_or_roll(action: Action, side: Side, assets: tuple[str, ...], stone: str = "") -> Command:
    if action.can_be_rolled:
        return RollAction(action.id, assets, stone)
    return Declare(action.id, side.character, assets, stone)


def _roll(state: State, action: Action, side: Side, freak: Character, dice: Dice) -> Command:
    if side.declared or action.resists:
        return declare_or_roll(action, side, ())
    habits = HABITS[temperament(freak)]
    aim = habits.desperate if _one_failure_from_losing(state) else habits.content
    assets, worth, stone = list[str](), 0, ""
    for source, name, adds in _spending_order(action, side, freak, habits, dice):
        bonus = bonus_of(worth, action.rules, stone=bool(stone))
        if len(assets) + bool(stone) == MOST_SPENT or _chance(state, action, side, bonus) >= aim:
            break
        if source == "stone":
            stone = name
        elif bonus_of(worth + adds, action.rules) > bonus_of(worth, action.rules):
            assets.append(name)
            worth += adds
    return declare_or_roll(action, side, tuple(assets), stone)


def _one_failure_from_losing(state: State) -> bool:
    scene = state.open_scene
    allowed = scene.goal.failures_for(len(state.player_characters)) if scene else 0
    return state.progress.failures + 1 == allowed


def _spending_order(
    action: Action, side: Side, freak: Character, habits: Habits, dice: Dice
) -> Iterator[tuple[Source, str, int]]:
    """The source, name and worth of each thing that it could spend."""
    usable = freak.sheet.usable_assets(side.refused)
    for source in habits.spends:
        if source == "stone" and (qualities := freak.sheet.usable_qualities(action.rules)):
            yield source, pick(dice, qualities), 0
        for asset in usable:
            if asset.kind == source:
                yield from [(source, asset.name, asset.worth)] * asset.uses_left


def _chance(state: State, action: Action, own: Side, bonus: int) -> float:
    in_sight = {one.id for one in state.cast}
    sides = [
        modifiers(state, one, action.rules) if one.character in in_sight else UNSEEN_FOE
        for one in action.sides
    ]
    defending = own != action.actor
    sides[defending] = sides[defending][0], bonus
    chance = float(success_chance(Matchup(action.rules, action.difficulty, *sides)))
    return 1 - chance if defending else chance
