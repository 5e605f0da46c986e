"""Every slip at the command line gets a line or two that name the cause and what to do."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ODDTABLE = [sys.executable, "-m", "oddtable"]

SLIPS = {
    "frankengam odds": "There is no command called “frankengam”. Did you mean “frankengame”?",
    "FREAKS! --help": "Did you mean “freaks”?",
    "help": "backup or transcript.\n`oddtable --help` says what each command does.",
    "friction duel": "Choose odds, plan, roll or suggest.",
    "freaks --json": "`oddtable freaks` needs a command first: odds or roll.",
    "frankengame odds --pol 5": "There is no option called --pol. Did you mean --pool?",
    "freaks odds --xyzzy=1": "called --xyzzy. `oddtable freaks odds --help` lists the options.",
    "freaks odds --\x1b[2J": "called --\\u001b[2J.",
    "frankengame odds 5": "needs --pool.\n--pool N: Your dice",
    "frankengame duel --pool=3 --against_health 2": "needs --health and --against.",
    "frankengame odds --pool": "--pool needs a value after it.\n--pool N: Your dice",
    "friction odds --dice --weight 5": "--dice needs a value after it.",
    "sheet blank": "needs GAME.\nGAME: One of frankengame, freaks, friction or other.",
    "frankengame odds --pool 5 --pool 6": "--pool repeats an earlier option.",
    "freaks odds --stone=maybe": "--stone takes no value.",
    "freaks odds --difficulty really hard": "no use for “hard”. Put quotes round",
    "friction odds --dice 4, 2, 3 --weight 5": "no use for “2, 3”. Type a list with commas",
    "friction odds --dice 4d6 --weight 5": "Entry 1 of --dice must be a whole number.\nType a list",
    "friction odds --dice -1,x,y,z --weight 0": "Entry 1 of --dice must be at least 0.",
    "freaks roll --faces 1,9": "Entry 2 of --faces must be at most 6.",
    "friction suggest --dice 3 --struggle 9 --scenes 2 --aim x": "--aim must be a chance",
    "frankengame roll --pool 3 --action 1 --against-action 1": "--against-action splits",
    "friction odds --dice 61,60 --weight 3": "--dice must add up to at most 120, not 121.",
    "frankengame odds --pool 31": "--pool must be at most 30.",
    "frankengame odds --pool five": "--pool must be a whole number.",
    "frankengame odds --pool \udcff": "--pool must be a whole number.",
    "freaks odds --against-bonus 3": "--against-bonus adds to the defender's save, so give --against too.",
    "freaks odds --skill bonus": "--skill: There is no choice called “bonus”.",
    "freaks odds --rule tie=actor": "Did you mean “ties”?",
    "freaks odds --rule ties": "NAME=VALUE",
    "freaks odds --rule ties=\udcff": "ties",
    "freaks odds --rule ties=actor --rule Ties=defender": "“Ties” is set twice.",
    # The bad proxy stops a server from starting, should the port be let through.
    "serve --port x --proxy x": "--port must be a whole number.",
    "serve --port 1.5 --proxy x": "--port must be a whole number.",
    "transcript mine --format pdf": "There is no choice called “pdf”. Choose markdown or html.",
    "sheet check ''": "cannot be empty",
    "sheet check .": ". is a folder. Give the name of a file in it.",
    "sheet check ~draft.toml": "~draft.toml cannot be read (No such file or directory). Check its name",
    "sheet blank freaks --output absent/page.html": "there is no folder absent.",
    "sheet blank freaks --output notes.txt": "notes.txt already exists.",
    "tables --data notes.txt": "notes.txt is a file.",
    "--install-completion --shell bash --output notes.txt/script": "notes.txt cannot be used",
}


@pytest.mark.parametrize("command", SLIPS, ids=ascii)
def test_a_refusal_is_a_line_or_two_on_standard_error(command, tmp_path):
    (tmp_path / "notes.txt").write_text("precious")
    refused = subprocess.run(
        [*ODDTABLE, *shlex.split(command)],
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"PYTHONUTF8": "1", "HOME": str(tmp_path)},
    )
    assert (refused.returncode > 0, refused.stdout) == (True, "")
    assert SLIPS[command] in refused.stderr
    assert len(refused.stderr.splitlines()) <= 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["--help", "freaks odds", "tables --data absent"])
def test_output_to_a_full_disk_is_refused_in_a_line(command):
    with Path("/dev/full").open("w") as full:
        refused = subprocess.run(
            [*ODDTABLE, *command.split()],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert "The output could not be written" in refused.stderr
