"""The house rule physical_dice."""

import pytest

from oddtable import Refusal
from tests.games.friction.tables import count, gathered, make, scene_at, under_way


def test_faces_are_typed_only_under_the_house_rule():
    with pytest.raises(Refusal, match="table rolls the dice"):
        gathered(1).gm.roll_struggle(faces=[3, 6, 1])
    table = gathered(1, physical_dice=True)
    table.gm.roll_struggle(faces=[3, 6, 1])
    assert (table.state.board.struggle, table.bo.last_entry.typed) == (19, True)


def test_a_deed_needs_a_face_for_each_die():
    table = scene_at(weight=5, physical_dice=True)
    with pytest.raises(Refusal, match="4 dice, and you gave 2 faces"):
        table.ada.act(scene=table.scene, approach="power", what="I swing.", faces=[5, 6])
    table.ada.act(scene=table.scene, approach="power", what="I swing.", faces=[5, 6, 4, 5])
    assert count(table) == 3


def test_whoever_answers_a_quarrel_types_the_challengers_faces_first():
    table = under_way(1, physical_dice=True)
    table.ada.pick_quarrel(rival=table.bo.character.id, approach="influence", what="It was mine.")
    quarrel = table.state.board.pending[0].id
    table.bo.answer_quarrel(quarrel=quarrel, approach="power", what="I sit on it.", faces=[6, 5, 1, 5])
    assert table.cy.last_entry.lines[0].text == "Ash wins the quarrel with Birch, 2 to 1."


def test_a_late_players_die_is_waited_for_even_if_they_play_first():
    table = under_way(1, physical_dice=True)
    dee = table.join("Dee")
    make(dee, "Dogwood", power=5)
    dee.take_resource()
    assert [wait.what for wait in dee.view.waiting] == ["Waiting on the GM for the Struggle die of Dogwood"]
    table.gm.roll_struggle(faces=[2])
    assert (table.state.board.struggle, table.state.board.reserve, dee.view.waiting) == (27, 8, ())
    with pytest.raises(Refusal, match="has been rolled"):
        table.gm.roll_struggle()
