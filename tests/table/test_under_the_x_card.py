"""While the X-card holds play, the GM can take away whatever it was tapped at."""

import pytest

from oddtable import Refusal, games
from oddtable.table import content
from tests.tabletop import Tabletop


@pytest.fixture(params=games.PACKAGES)
def paused(request):
    """A scene is open, with a handout and two portraits in everyone's sight."""
    game = games.load(request.param)
    table = Tabletop(game, "Ada", "Bo", start="now")
    table.ada.pick_character(name=content.ready_made(game)[0].name)
    if game.name == "friction":
        table.gm.roll_struggle()
    table.gm.open_scene(scene=table.state.scenes[0].id)
    table.gm.set_portrait(character=table.add("Spider", hidden=False), picture="legs")
    table.ada.set_portrait(character=table.ada.character.id, picture="teeth")
    table.gm.add_handout(title="The nest", picture="eggs")
    table.gm.show_handout(handout=table.gm.view.handouts[-1].id)
    table.bo.pause()
    return table


def pictures(seat):
    view = seat.view
    return {one.portrait for one in view.cast if one.portrait} | {one.picture for one in view.handouts}


def test_each_picture_can_be_hidden(paused):
    assert pictures(paused.bo) == {"legs", "teeth", "eggs"}
    paused.gm.hide_handout(handout=paused.bo.view.handouts[0].id)
    paused.gm.hide(character=paused.named("Spider").id)
    paused.gm.set_portrait(character=paused.ada.character.id)
    assert pictures(paused.bo) == set()
    assert pictures(paused.gm) >= {"legs", "eggs"}


def test_a_handout_can_be_removed_or_its_showing_undone(paused):
    paused.gm.undo()
    assert paused.bo.view.handouts == ()
    paused.gm.remove_handout(handout=paused.gm.view.handouts[-1].id)
    assert "eggs" not in pictures(paused.gm)


def test_the_scene_can_be_ended(paused):
    paused.gm.close_scene()
    assert paused.state.open_scene is None
    assert paused.table.safety.paused


def test_the_scene_can_be_left_in_the_games_own_way(paused):
    left, following = paused.state.scenes[:2]
    if paused.game.name == "friction":
        paused.gm.call_off_scene(scene=left.id)
    else:
        paused.gm.open_scene(scene=following.id)
    assert paused.state.scenes[0].status == "played"


def test_nothing_new_is_shown_or_begun(paused):
    handout = paused.bo.view.handouts[0].id
    paused.gm.hide_handout(handout=handout)
    paused.gm.close_scene()
    for command in (
        {"type": "show_handout", "handout": handout},
        {"type": "set_portrait", "character": paused.ada.character.id, "picture": "fangs"},
        {"type": "open_scene", "scene": paused.state.scenes[1].id},
    ):
        with pytest.raises(Refusal, match="paused"):
            paused.gm.send(command)
