"""Replay only applies results, so that no later change to a rule or a limit can lock out a stored table."""

import sys

import pytest

from oddtable import Refusal
from oddtable.core import refusal
from oddtable.table.discovery import events_in
from oddtable.table.house_rules import RulesChanged
from tests.contract.random_play import NAMES, Evening, load

REFUSALS = {name for name, one in vars(refusal).items() if isinstance(one, type) and issubclass(one, Refusal)}
JUDGING = {"rules", "dice", "settled", "departures"}
MOST_EVENINGS = 60


def functions_run(call, *arguments):
    """The result of the call, and the code of every Python function that it entered."""
    entered = set()
    sys.setprofile(lambda frame, what, _: entered.add(frame.f_code) if what == "call" else None)
    try:
        return call(*arguments), entered
    finally:
        sys.setprofile(None)


def judgements_in(code):
    """The names by which this code could refuse, roll, or look at a limit or a house rule, on any branch."""
    return {name for name in code.co_names if name in REFUSALS | JUDGING or name.endswith("_LIMIT")}


@pytest.mark.parametrize("name", NAMES)
def test_no_event_of_a_game_runs_code_that_could_refuse_or_judge(name):
    untried, entered = set(events_in(f"{load(name).package}.play")), set()
    for seed in range(MOST_EVENINGS):
        evening = Evening(name, seed)
        evening.vary_house_rules()
        table = evening.table
        for _ in evening.steps(200):
            state = table.history[-2].play.state
            for event in table.moves[-1].events if table.moves[-1].step else ():
                state, functions = functions_run(event.evolve, state)
                entered |= set() if isinstance(event, RulesChanged) else functions
                untried = {kind for kind in untried if not isinstance(event, kind)}
        if not untried:
            break
    assert not untried
    assert {code.co_qualname: names for code in entered if (names := judgements_in(code))} == {}
