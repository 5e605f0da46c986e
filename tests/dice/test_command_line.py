import json
import subprocess
import sys

import pytest

from oddtable import dice, to_json


def run(*words, options=()):
    command = [sys.executable, *options, "-m", "oddtable", "dice", *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_json_is_the_librarys_result():
    printed = run("roll", "4dF+1", "--faces", "-1,0,1,1", "--json").stdout
    assert printed.strip() == to_json(dice.roll("4dF+1", faces=[-1, 0, 1, 1]))
    assert json.loads(printed)["total"] == 2


def test_odds_are_a_chart_that_says_what_is_left_beyond_it():
    printed = " ".join(run("odds", "d6!").stdout.replace("━", "").split())
    assert " 1 16.7% 100% 2 16.7% 83.3%" in printed
    assert "Beyond the chart, 28 or more: 0.039%." in printed


@pytest.mark.parametrize(
    ("words", "says"),
    [(["odds", "999999999d6"], "at most 100 dice"), (["roll", "2d6", "--faces", "3 4"], "with commas")],
)
def test_a_refusal_is_short(words, says):
    done = run(*words)
    assert (done.returncode, done.stdout) == (1, "")
    assert says in done.stderr
    assert len(done.stderr.splitlines()) <= 2


def test_a_roll_loads_no_game_and_nothing_of_the_server():
    lines = run("roll", "2d6", "--json", options=["-v"]).stderr.splitlines()
    loaded = {line.split("'")[1] for line in lines if line.startswith("import '")}
    assert "oddtable.dice" in loaded
    assert not loaded & {"rich", "asyncio", "oddtable.table", "oddtable.core.state"}
