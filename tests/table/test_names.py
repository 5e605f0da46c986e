"""Players' characters can always be told apart."""

import pytest

from oddtable import Refusal, games
from tests.tabletop import Tabletop


def test_a_player_cannot_make_a_namesake(table):
    with pytest.raises(Refusal, match="is called Pip") as refused:
        table.bo.make_walker(name=" PIP", nerve=1)
    assert refused.value.field == "name"


def test_a_correction_cannot_make_a_namesake(table):
    table.bo.make_walker(name="Maud", nerve=1)
    with pytest.raises(Refusal, match="is called Pip"):
        table.gm.correct(character=table.bo.character.id, sheet={"name": "Pip"})
    table.gm.correct(character=table.bo.character.id, sheet={"name": "MAUD"})


@pytest.mark.parametrize(("name", "second"), [("Zed", "Zed (2)"), ("Z" * 80, "Z" * 76 + " (2)")])
def test_one_file_brought_twice_gives_two_characters(table, name, second):
    players = [table.bo, table.join("Cy")]
    for player in players:
        player.import_character(file=f'game = "Tightrope"\nname = "{name}"\nnerve = 2')
        table.gm.approve_character(seat=player.id)
    assert [player.sheet.name for player in players] == [name, second]


def test_the_gms_characters_may_share_a_name(table):
    assert table.add("Guard") != table.add("Guard")


def test_a_games_own_way_of_renaming_cannot_make_a_namesake():
    table = Tabletop(games.load("friction"), "Ada", "Bo")
    skills = {"power": {"name": "Melee", "score": 3}, "influence": {"name": "Deception", "score": 3}}
    table.ada.make_character(name="Vex", **skills)
    table.bo.make_character(name="Brick", **skills)
    with pytest.raises(Refusal, match="is called Vex"):
        table.bo.remake_character(name="Vex", **skills)
