"""The rows under the gauge add up to it."""

import pytest

from tests.games.friction.tables import scene_at


def rows(table):
    attempt = table.bo.view.board.attempt
    return [(part.tally.name, part.progress, part.tally.given) for part in attempt.parts]


@pytest.mark.parametrize("removed", ["seat", "character"])
def test_someone_removed_in_mid_scene_keeps_a_row_for_what_they_gave(removed):
    table = scene_at(5, successes=3)
    if removed == "seat":
        table.gm.remove_seat(seat=table.ada.id)
    else:
        table.gm.remove_character(character=table.ada.character.id)
    assert rows(table) == [("Birch", "to roll", 0), ("Cedar", "to roll", 0), ("Ash", "gone", 3)]
    assert table.bo.view.board.attempt.reading.successes == 3


def test_someone_removed_before_they_did_anything_has_no_row():
    table = scene_at(5)
    table.gm.remove_seat(seat=table.ada.id)
    assert rows(table) == [("Birch", "to roll", 0), ("Cedar", "to roll", 0)]


def test_the_gms_correction_is_a_row_too():
    table = scene_at(5, successes=3)
    table.gm.correct_scene(scene=table.scene, successes=1)
    attempt = table.bo.view.board.attempt
    assert (rows(table)[0][2], attempt.correction, attempt.reading.successes) == (3, -2, 1)
