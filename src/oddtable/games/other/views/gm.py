"""What the GM can do now."""

from oddtable.core.values import Value
from oddtable.games.other.rules import SetUp
from oddtable.games.other.sheet import SavedRoll
from oddtable.games.other.state import Sight


class Roller(Value):
    id: str
    name: str
    rolls: tuple[SavedRoll, ...]
    played: bool


class RunPrompt(Value, tag="run"):
    set_up: SetUp | None
    rollers: tuple[Roller, ...]
    physical_dice: bool


def gm_prompt(sight: Sight) -> RunPrompt:
    state = sight.state
    free = (
        one
        for one in state.cast
        if one.sheet.rolls and state.in_scene(one) and not state.board.roll_of(one.id)
    )
    rollers = (Roller(one.id, one.name, one.sheet.rolls, bool(one.player(sight.party))) for one in free)
    in_order = sorted(rollers, key=lambda one: not one.played)
    return RunPrompt(state.board.set_up, tuple(in_order), state.rules.physical_dice)
