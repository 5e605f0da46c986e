"""Franks in files."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from oddtable import Refusal
from oddtable.core.toml_files import write_toml
from oddtable.games.frankengame.game import GAME
from oddtable.table.game_files import read_sheet, sheet_file

SHEETS = Path(__file__).parent / "sheets"


def read(name):
    return read_sheet(GAME, (SHEETS / f"{name}.toml").read_bytes(), new_under=GAME.rules())


def test_a_file_as_typed_reads_the_same_as_a_clean_one():
    assert read("mortimer-capitals") == read("mortimer")
    assert read("mortimer").health_die == 6


def test_a_misspelt_stat_is_refused_with_the_nearest_one():
    with pytest.raises(Refusal, match="Did you mean “mental”"):
        read("mortimer-misspelt-stat")


def test_every_fault_is_named_at_once():
    file = 'game = "frankengame"\nname = "Odd"\nhealth = 30\nstats = {physical = 5, mental = 3, social = 1}'
    with pytest.raises(Refusal) as refusal:
        read_sheet(GAME, file, new_under=GAME.rules())
    for fault in ("“Stat bonus cap”", "Take back 1", "3 traits, not 0", "from 6 to 11"):
        assert fault in str(refusal.value)


@pytest.mark.parametrize("health", [0, 4])
def test_a_hurt_frank_comes_back_hurt(health):
    hurt = replace(read("mortimer"), health=health)
    assert read_sheet(GAME, write_toml(sheet_file(GAME, hurt))) == hurt
    assert list(hurt.departures(GAME.rules())) == [
        f"A new Frank is unhurt, and this one has {health} of 13 Health."
    ]


def test_the_interview_makes_a_legal_frank():
    class Agreeable:
        def say(self, text):
            pass

        def text(self, question, **limits):
            return "Yes"

        def choice(self, question, choices):
            return choices[0]

    frank = GAME.sheet_file.interview(Agreeable(), GAME.rules()).to_sheet()
    assert list(frank.departures(GAME.rules())) == []
