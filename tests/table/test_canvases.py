"""Strokes and faces on a picture: who may put them there, who sees them, and what they leave alone."""

import pytest

from oddtable import Refusal
from oddtable.table import canvases
from oddtable.table.table import Place

LINE = [[0, 0], [5000, 10_000]]


@pytest.fixture
def cellar(table):
    table.gm.add_scene(title="The cellar", picture="cellar-map", open=True)
    return table.state.open_scene.id


def strokes(seat):
    return [stroke.points for canvas in seat.view.canvases for stroke in canvas.strokes]


def places(seat):
    return [place for canvas in seat.view.canvases for place in canvas.places]


def test_marks_leave_the_log_and_the_undo_alone_and_outlast_an_undo(table, cellar):
    table.ada.roll(dice="d6")
    log, undo, pip = table.gm.log, table.gm.view.undo, table.ada.character.id
    table.gm.draw_stroke(canvas=cellar, points=LINE)
    table.gm.place_face(canvas=cellar, character=pip, x=1, y=2)
    assert (table.gm.log, table.gm.view.undo) == (log, undo)
    table.gm.undo()
    assert (strokes(table.bo), places(table.bo)) == (["0,0 5000,10000"], [Place(pip, 1, 2)])


def test_players_draw_and_move_faces_only_while_they_are_allowed(table, cellar):
    pip = table.ada.character.id
    commands = [
        {"type": "draw_stroke", "canvas": cellar, "points": LINE},
        {"type": "place_face", "canvas": cellar, "character": pip, "x": 1, "y": 2},
        {"type": "remove_face", "canvas": cellar, "character": pip},
    ]
    for command in commands:
        with pytest.raises(Refusal, match="can draw or move faces"):
            table.ada.send(command)
    table.gm.let_players_draw(allowed=True)
    for command in commands:
        table.ada.send(command)
    assert (len(strokes(table.gm)), places(table.gm)) == (1, [])


def test_a_player_takes_back_their_own_strokes_and_the_gm_anyones(table, cellar):
    table.gm.let_players_draw(allowed=True)
    for at, seat in enumerate([table.ada, table.ada, table.bo, table.bo]):
        seat.draw_stroke(canvas=cellar, points=[[at, at]])
    table.ada.erase_stroke(canvas=cellar)
    table.gm.erase_stroke(canvas=cellar)
    assert strokes(table.gm) == ["0,0", "2,2"]
    with pytest.raises(Refusal, match="no stroke for you"):
        table.bo.erase_stroke(canvas=cellar, stroke=table.table.canvas(cellar).strokes[0].id)
    table.gm.clear_canvas(canvas=cellar)
    assert table.gm.view.canvases == ()


def test_a_hidden_characters_place_shows_only_once_they_are_revealed(table, cellar):
    lurker = table.add("The Lurker")
    table.gm.place_face(canvas=cellar, character=lurker, x=7, y=8)
    table.gm.let_players_draw(allowed=True)
    assert places(table.ada) == []
    for character in (lurker, "nobody"):
        with pytest.raises(Refusal, match="no such character"):
            table.ada.remove_face(canvas=cellar, character=character)
    table.gm.reveal(character=lurker)
    assert places(table.ada) == [Place(lurker, 7, 8)]


def test_a_scene_or_handout_that_a_player_cannot_see_keeps_its_picture_and_marks_from_them(table):
    table.gm.add_scene(title="The attic", picture="attic-map")
    table.gm.add_handout(title="A chart", picture="chart")
    attic, chart = table.state.scenes[0].id, table.table.play.handouts[0].id
    table.gm.let_players_draw(allowed=True)
    for at, canvas in enumerate([attic, chart]):
        table.gm.draw_stroke(canvas=canvas, points=[[at, at]])
        with pytest.raises(Refusal, match="not on show"):
            table.ada.draw_stroke(canvas=canvas, points=LINE)
    assert (strokes(table.ada), "attic-map" in table.ada.everything_seen) == ([], False)
    table.gm.open_scene(scene=attic)
    table.gm.show_handout(handout=chart, to=table.bo.id)
    assert (strokes(table.ada), strokes(table.bo)) == (["0,0"], ["0,0", "1,1"])
    assert table.ada.view.scenes[0].picture == "attic-map"


def test_an_edit_keeps_a_scenes_picture_unless_it_names_one(table, cellar):
    table.gm.edit_scene(scene=cellar, title="The vault")
    assert table.table.pictures == {"cellar-map"}
    with pytest.raises(Refusal, match="not been uploaded"):
        table.gm.edit_scene(scene=cellar, picture="missing")
    table.gm.edit_scene(scene=cellar, picture="")
    assert table.state.open_scene.picture is None


def test_under_the_x_card_things_come_off_a_picture_and_none_go_on(table, cellar):
    table.gm.draw_stroke(canvas=cellar, points=LINE)
    table.ada.pause()
    with pytest.raises(Refusal, match="paused"):
        table.gm.draw_stroke(canvas=cellar, points=LINE)
    table.gm.erase_stroke(canvas=cellar)
    table.gm.edit_scene(scene=cellar, picture="")
    assert (strokes(table.ada), table.table.pictures) == ([], set())


@pytest.mark.parametrize("points", [[], [[0, 10_001]], [[-1, 0]], [[1]], [[1, 1]] * 251])
def test_a_stroke_out_of_bounds_is_refused(table, points):
    with pytest.raises(Refusal, match="points"):
        table.gm.draw_stroke(canvas="blank", points=points)


def test_at_the_limits_only_an_ended_scenes_drawing_makes_room(table, cellar, monkeypatch):
    monkeypatch.setattr(canvases, "STROKE_LIMIT", 2)
    monkeypatch.setattr(canvases, "TABLE_STROKE_LIMIT", 3)
    for canvas in ("blank", cellar, cellar):
        table.gm.draw_stroke(canvas=canvas, points=LINE)
    with pytest.raises(Refusal, match="picture can have at most 2"):
        table.gm.draw_stroke(canvas=cellar, points=LINE)
    with pytest.raises(Refusal, match="table can have at most 3"):
        table.gm.draw_stroke(canvas="blank", points=LINE)
    table.gm.close_scene()
    table.gm.draw_stroke(canvas="blank", points=LINE)
    assert [(one.id, len(one.strokes)) for one in table.table.canvases] == [("blank", 2)]
