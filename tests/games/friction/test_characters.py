"""Making characters, at the table and in files."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from oddtable import Refusal
from oddtable.core.toml_files import write_toml
from oddtable.games.friction.game import GAME
from oddtable.table.game_files import read_sheet, sheet_file
from tests.games.friction.tables import gathered, make
from tests.tabletop import Tabletop

SHEETS = Path(__file__).parent / "sheets"
ZOE = (SHEETS / "zoe.toml").read_text("utf-8")


def read(file):
    return read_sheet(GAME, file, new_under=GAME.rules())


def test_six_and_nothing_needs_the_house_rule():
    table = Tabletop(GAME, "Ada")
    with pytest.raises(Refusal, match="at least 1 point") as refusal:
        make(table.ada, "Ash", power=6)
    assert refusal.value.field == "influence.score"
    table.gm.set_rules(rules={"minimum_score": 0})
    make(table.ada, "Ash", power=6)
    assert (table.ada.sheet.influence.score, table.ada.sheet.resource) == (0, 1)


def test_the_gm_replaces_the_lists():
    table = Tabletop(GAME, "Ada", rules={"powers": "Knives, Pastry", "influences": "Shouting"})
    assert table.ada.prompt.powers == ("Knives", "Pastry")
    with pytest.raises(Refusal, match=r"Choose Knives or Pastry\.\n.*Choose Shouting"):
        make(table.ada, "Ash")
    table.ada.make_character(
        name="Ash", power={"name": "pastry ", "score": 3}, influence={"name": "Shouting", "score": 3}
    )
    assert table.ada.sheet.power.name == "Pastry"


def test_a_character_can_be_mended_until_the_struggle_is_rolled():
    table = gathered(1)
    skills = {"power": {"name": "Sorcery", "score": 1}, "influence": {"name": "Deception", "score": 5}}
    table.ada.remake_character(name="Aspen", **skills)
    assert table.gm.prompt.powers[0] == ("Aspen", 1)
    with pytest.raises(Refusal, match="exactly 6"):
        table.ada.remake_character(name="Aspen", **skills | {"power": {"name": "Melee", "score": 5}})
    table.gm.roll_struggle()
    with pytest.raises(Refusal, match="only the GM"):
        table.ada.remake_character(name="Alder", **skills)


def test_a_file_as_typed_reads_the_same_as_a_clean_one():
    assert read((SHEETS / "zoe-notepad.toml").read_bytes()) == read(ZOE)
    assert read(ZOE.replace("Technology", " TECHNOLOGY ").replace("[power]", "[Power]")) == read(ZOE)


def test_every_fault_is_named_at_once():
    file = (SHEETS / "zoe-seven-points.toml").read_text("utf-8").replace("Technology", "Tecnology")
    with pytest.raises(Refusal, match=r"Did you mean “Technology”\?\n.*exactly 6 points, and 4 \+ 3 is 7"):
        read(file)


@pytest.mark.parametrize("resource", [0, 5])
def test_a_veteran_comes_back_with_their_resource(resource):
    veteran = replace(read(ZOE), resource=resource)
    assert read_sheet(GAME, write_toml(sheet_file(GAME, veteran))) == veteran
    assert list(veteran.departures(GAME.rules())) == [f"A new character has 1 Resource, not {resource}."]


def test_a_minion_is_saved_as_a_name():
    assert write_toml(sheet_file(GAME, GAME.sheet("Troll").settled(None))).split() == [
        *("game", "=", '"friction"'),
        *("name", "=", '"Troll"'),
    ]


def test_the_interview_makes_a_legal_character():
    class Extremist:
        def say(self, text):
            pass

        def text(self, question, **limits):
            return "Max"

        def choice(self, question, choices):
            return choices[-1]

    hero = GAME.sheet_file.interview(Extremist(), GAME.rules()).to_sheet()
    assert (hero.power.score, list(hero.departures(GAME.rules()))) == (5, [])
