"""Only those in the scene are on the stage or among the choices, and anyone else can be brought on."""

import pytest

from oddtable import to_json
from tests.contract.random_play import NAMES, load
from tests.tabletop import Tabletop


def here(seat):
    view = seat.view
    return {one.name for one in view.cast if one.id in view.in_scene}


@pytest.fixture(params=[name for name in NAMES if not load(name).paces_scenes])
def table(request):
    """In the attic with the Bat, where the Owl lurks. The Rat was in the cellar, and the Cat is for later."""
    table = Tabletop(load(request.param), "Ada")
    rat, bat, owl, cat = (table.add(name) for name in ("Rat", "Bat", "Owl", "Cat"))
    table.gm.add_scene(title="Cellar", cast=[rat], open=True)
    table.gm.add_scene(title="Attic", cast=[bat], lurking=[owl], open=True)
    table.gm.add_scene(title="Roof", cast=[cat])
    return table


def test_a_foe_leaves_with_their_scene(table):
    assert (here(table.ada), here(table.gm)) == ({"Bat"}, {"Bat", "Owl"})
    table.gm.close_scene()
    assert here(table.ada) == here(table.gm) == set()


def test_the_gm_is_offered_nobody_from_another_scene(table):
    offered = to_json(table.gm.prompt)
    assert ("Rat" in offered, "Cat" in offered) == (False, False)


@pytest.mark.parametrize("name", ["Rat", "Owl", "Cat"])
def test_anyone_can_be_brought_on_and_it_can_be_undone(table, name):
    table.gm.reveal(character=table.named(name).id)
    assert (here(table.ada), table.ada.last_entry.text) == ({"Bat", name}, f"Enter {name}.")
    table.gm.undo()
    assert here(table.ada) == {"Bat"}


def test_the_open_scene_follows_an_edit_of_its_cast(table):
    table.gm.edit_scene(scene=table.state.open_scene.id, cast=[table.named("Rat").id, table.named("Cat").id])
    assert here(table.ada) == {"Rat", "Cat"}
    assert "Enter Rat. Enter Cat." in table.ada.last_entry.text.replace("\n", " ")


def test_someone_made_up_in_a_scene_is_in_that_scene_alone(table):
    table.add("Moth", hidden=False)
    assert here(table.ada) == {"Bat", "Moth"}
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    assert here(table.ada) == {"Cat"}
