"""Over random evenings, a player gets the marks of only the pictures and characters in their sight."""

import pytest

from tests.contract.random_play import NAMES, Evening


@pytest.mark.parametrize("name", NAMES)
def test_marks_on_a_hidden_picture_and_a_hidden_characters_place_reach_no_player(name):
    evening, withheld = Evening(name, seed=0), 0
    table, random = evening.table, evening.random
    for _ in evening.steps(150):
        evening.attempt(*random.choice(list(evening.canvas_moves(random.choice(table.players)))))
        for player in table.players:
            view = player.view
            pictures = {"blank", *(one.id for one in view.scenes + view.handouts)}
            for canvas in view.canvases:
                assert canvas.id in pictures
                assert {place.id for place in canvas.places} <= {one.id for one in view.cast}
            withheld += view.canvases != table.gm.view.canvases
    assert withheld
