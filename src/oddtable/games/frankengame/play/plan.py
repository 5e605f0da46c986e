"""The open scene's plan, with the names in it looked up in the cast."""

from typing import NamedTuple

from oddtable.core.foes import Foes
from oddtable.games.frankengame.state import Character, State, Suggestion


class Planned(NamedTuple):
    """A suggested test, by its place in the plan. It has a `foe` if it names one who is at the table."""

    at: int
    test: Suggestion
    foe: Character | None


def planned_tests(state: State) -> list[Planned]:
    """Those still worth calling: none against someone who is down, or for time that is already bought."""
    scene = state.open_scene
    if scene is None:
        return []
    foes, has_bought_time = Foes(state.cast), state.progress.extra_round
    tests = (Planned(at, test, foes.named(test.against, scene)) for at, test in enumerate(scene.plan.tests))
    return [
        one
        for one in tests
        if not (one.foe and one.foe.sheet.down) and not (one.test.buys_time and has_bought_time)
    ]


def villain(state: State) -> Character | None:
    scene = state.open_scene
    return Foes(state.cast).named(scene.plan.villain, scene) if scene else None


def combatants(state: State) -> set[str]:
    """The ids of those who are in the fight. The rest of the GM's characters are bystanders (K15)."""
    planned = [villain(state), *(one.foe for one in planned_tests(state) if one.test.foe_acts)]
    return {*state.board.minions, *state.board.fighters, *(one.id for one in planned if one)}
