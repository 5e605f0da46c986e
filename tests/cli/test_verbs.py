"""The games' verbs, as a process and as a library."""

import doctest
import json
import os
import pkgutil
import subprocess
import sys
from fractions import Fraction
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

from oddtable import Refusal, to_json
from oddtable.cli.main import main
from oddtable.core.fields import describe
from oddtable.core.probability import percent
from oddtable.games import PACKAGES, WITH_VERBS, frankengame, freaks, friction

# A command, the same call in Python, and something that it says to people.
EXAMPLES = [
    (
        "frankengame roll --pool 3 --action 1 --against 1 --faces 5,4,6,1",
        frankengame.roll,
        {"pool": 3, "action": 1, "against": 1, "faces": [5, 4, 6, 1]},
        "Success at rank 2 (typical): 4 damage.",
    ),
    ("frankengame odds --pool 5", frankengame.odds, {"pool": 5}, "2 action dice + 3 quality dice"),
    (
        "frankengame odds --pool 9 --against 2 --rule ties=opponent --rule damage=1,3",
        frankengame.odds,
        {"pool": 9, "against": 2, "rules": {"ties": "opponent", "damage": [1, 3]}},
        "Best defence",
    ),
    (
        "frankengame duel --pool 5 --health 3 --against 2 --against-health 2",
        frankengame.duel,
        {"pool": 5, "health": 3, "against": 2, "against_health": 2},
        "97.45%",
    ),
    (
        "freaks roll --skill Expert --bonus +1 --against decent --faces 1,2,3,3",
        freaks.roll,
        {"skill": "expert", "bonus": 1, "against": "decent", "faces": [1, 2, 3, 3]},
        "Failure: 7 (dice 3, skill +3, bonus +1) against 7 (dice 6, skill +1).",
    ),
    (
        "freaks odds --skill decent --difficulty really_hard --stone --rule stone_bonus=1",
        freaks.odds,
        {"skill": "decent", "difficulty": "really-hard", "stone": True, "rules": {"stone_bonus": 1}},
        "7/12, or 58.3%. Failure deals 2 damage",
    ),
    (
        "friction roll --dice 2,1 --weight 3 --spend 1 --faces 5,1,6",
        friction.roll,
        {"dice": [2, 1], "weight": 3, "spend": 1, "faces": [5, 1, 6]},
        "player 1  [5*] [1]",
    ),
    ("friction odds --dice 4,2,3 --weight 5", friction.odds, {"dice": (4, 2, 3), "weight": 5}, "65.0%"),
    (
        "friction plan --dice 11 --weights 3,4,5,7 --resource 3",
        friction.plan,
        {"dice": [11], "weights": [3, 4, 5, 7], "resource": 3},
        "50.02%",
    ),
    (
        "friction suggest --dice 11 --struggle 19 --scenes 4 --resource 3 --aim 0.5",
        friction.suggest,
        {"dice": [11], "struggle": 19, "scenes": 4, "resource": 3, "aim": Fraction(1, 2)},
        "Weights: 3,4,5,7",
    ),
]
each_example = pytest.mark.parametrize(
    ("command", "verb", "options", "says"), EXAMPLES, ids=[example[0] for example in EXAMPLES]
)


def process(command, *python_options, **environment):
    arguments = [sys.executable, *python_options, "-m", "oddtable", *command.split()]
    return subprocess.run(arguments, capture_output=True, env=os.environ | environment)


@pytest.fixture
def printed(monkeypatch, capsys):
    """What a command that works prints, without the cost of a process."""

    def run(command):
        monkeypatch.setattr(sys, "argv", ["oddtable", *command.split()])
        with pytest.raises(SystemExit, match=r"^0$"):
            main()
        return capsys.readouterr().out

    return run


@each_example
def test_a_command_prints_for_people_or_as_the_librarys_json(printed, command, verb, options, says):
    assert says in printed(command)
    assert printed(f"{command} --json") == to_json(verb(**options)) + "\n"


def test_json_holds_exact_fractions(printed):
    odds = json.loads(printed("friction odds --dice 1 --weight 1 --json"))
    assert odds == {"critical": "0", "success": "1/3", "minor": "2/3", "failure": "0"}


@each_example
def test_the_library_refuses_any_option_of_the_wrong_type(command, verb, options, says):
    for name in signature(verb).parameters:
        for wrong in (object(), 2.5, "5", b"\x01", [[1]], {1: 2}, 10**5000):
            with pytest.raises(Refusal, match=name):
                verb(**options | {name: wrong})


def test_the_library_refuses_missing_unknown_and_unnamed_options():
    with pytest.raises(Refusal, match="“pool” must be given"):
        frankengame.odds()
    with pytest.raises(Refusal, match="Did you mean “against”"):
        frankengame.odds(pool=5, agianst=2)
    with pytest.raises(Refusal, match="by name"):
        frankengame.odds(5)


def test_a_pipe_in_an_ascii_locale_gets_plain_text():
    shown = process("frankengame odds --pool 5", PYTHONIOENCODING="ascii")
    assert b"55.6% |-----" in shown.stdout
    assert b"\x1b" not in shown.stdout


def test_no_color_is_respected_on_a_terminal():
    green = b"\x1b[32m"
    assert green in process("freaks odds", FORCE_COLOR="1", TERM="xterm", NO_COLOR="").stdout
    assert green not in process("freaks odds", FORCE_COLOR="1", TERM="xterm", NO_COLOR="1").stdout


def test_a_reader_may_stop_early():
    command = [sys.executable, "-m", "oddtable", "frankengame", "odds", "--pool=30", "--against=30", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as writer:
        writer.stdout.close()
        assert writer.stderr.read() == b""


@pytest.mark.parametrize(
    "command", ["frankengame odds --pool 3", "freaks roll", "friction odds --dice 3 --weight 2"]
)
def test_a_verb_loads_nothing_of_the_server(command):
    lines = process(command, "-v").stderr.decode().splitlines()
    loaded = {line.split("'")[1] for line in lines if line.startswith("import '")}
    assert f"{PACKAGES[command.split()[0]]}.verbs" in loaded
    server = {"starlette", "uvicorn", "jinja2", "sqlite3", "asyncio", "oddtable.core.game"}
    assert not loaded & (server | {f"oddtable.{layer}" for layer in ("table", "store", "host", "web")})


@pytest.mark.parametrize("game", WITH_VERBS)
def test_help_lists_every_house_rule(printed, game):
    manual = printed(f"{game} roll --help")
    for rule in describe(import_module(f"{PACKAGES[game]}.house_rules").Rules):
        assert f"{rule.name}=" in manual


@pytest.mark.parametrize("game", WITH_VERBS)
def test_no_module_would_shadow_a_verb(game):
    package = import_module(PACKAGES[game])
    assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)


def test_help_lists_terms_in_the_games_own_order():
    words = " ".join(
        process("frankengame odds --help").stdout.decode(errors="replace").replace("│", "").split()
    )
    assert "One of easy, normal or difficult." in words


@pytest.mark.parametrize(
    ("chance", "places", "shown"),
    [
        ("0", 1, "0%"),
        ("1", 1, "100%"),
        ("1/1000", 0, "<1%"),
        ("999/1000", 0, ">99%"),
        ("999/1000", 1, "99.9%"),
        ("99999/100000", 1, ">99.9%"),
        ("1/8", 0, "13%"),
    ],
)
def test_only_the_impossible_and_the_certain_look_it(chance, places, shown):
    assert percent(Fraction(chance), places) == shown


def test_the_examples_in_the_manual_run():
    manual = Path(__file__).parents[2] / "docs" / "library.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
