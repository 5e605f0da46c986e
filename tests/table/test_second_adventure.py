"""An adventure that is loaded at a table which has played one."""

import pytest
from msgspec.structs import replace

from oddtable import Refusal, games
from oddtable.table import content
from oddtable.table.adventures import AddAdventure
from tests.contract.no_gm_play import GAMES, seated, turns_to_the_end
from tests.tabletop import Tabletop


def played(name):
    """The starter adventure, with everyone revealed and every scene played."""
    game = games.load(name)
    table = Tabletop(game, "Ada", start="now")
    table.ada.pick_character(name=content.ready_made(game)[0].name)
    if game.paces_scenes:
        table.gm.roll_struggle()
    for scene in table.state.scenes:
        table.gm.open_scene(scene=scene.id)
        table.gm.close_scene()
    for one in table.state.cast:
        if one.hidden:
            table.gm.reveal(character=one.id)
    return table


def props(table):
    play = table.table.play
    return [replace(one, id="") for one in (*play.handouts, *play.clocks)], len(table.state.endings)


@pytest.fixture(params=games.PACKAGES)
def table(request):
    return played(request.param)


def test_the_same_adventure_again_has_its_characters_once_and_as_new(table):
    before = table.state
    table.gm.load_adventure()
    new = Tabletop(table.game, start="now")
    foes = [one for one in table.state.cast if not one.seat]
    assert [(one.sheet, one.hidden) for one in foes] == [(one.sheet, True) for one in new.state.cast]
    assert props(table) == props(new)
    again = table.state.scenes[len(before.scenes) :]
    assert [(one.listed, one.plan) for one in again] == [(one.listed, one.plan) for one in before.scenes]
    assert table.replayed()[-1] == table.table


def test_a_second_adventure_is_introduced_until_its_first_scene_opens(table):
    assert not table.ada.view.introducing
    file = 'title = "Two"\nintroduction = "Again!"\nscenes = [{title = "The gate"}]'
    table.gm.load_adventure(file=f'game = "{table.game.name}"\n{file}')
    assert (table.ada.view.introducing, table.ada.view.premise.introduction) == (True, "Again!")
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    assert not table.ada.view.introducing


def test_one_with_no_introduction_does_not_borrow_the_last_ones(table):
    earlier = table.state.premise.introduction
    table.gm.load_adventure(file=f'game = "{table.game.name}"\ntitle = "Two"')
    assert table.state.premise.introduction == ""
    assert earlier in table.state.premise.notes


def test_a_finished_adventures_clock_is_put_away_and_the_gms_own_is_kept():
    table = Tabletop(games.load("freaks"), start="now")
    table.gm.add_clock(title="Rent", segments=4)
    table.gm.reach_ending(ending=table.state.endings[0].id)
    table.gm.load_adventure(adventure="freaks-long")
    assert [one.title for one in table.gm.view.clocks] == ["Rent", "Ms Magnolia’s file"]


def test_a_sequel_renames_the_table_folds_the_open_handout_and_heals_the_party():
    table = played("frankengame")
    first, whole = table.table.title, table.ada.sheet
    table.gm.correct(character=table.ada.character.id, sheet={"health": 1})
    table.gm.add_handout(title="The bill", text="Pay up.")
    table.gm.show_handout(handout=table.gm.view.handouts[-1].id)
    table.gm.end_story()

    table.gm.load_adventure(adventure="frankengame-introduction")

    view = table.ada.view
    assert view.title == view.premise.title != first
    assert (view.current_handout, view.handouts[-1].title, table.ada.sheet) == (None, "The bill", whole)
    table.gm.undo()
    assert table.table.title == first
    table.gm.retitle(title="Tuesdays")
    table.gm.redo()
    assert table.table.title == "Tuesdays"
    assert table.replayed()[-1] == table.table


def test_an_adventure_that_is_under_way_is_not_doubled():
    table = Tabletop(games.load("freaks"), start="now")
    before = table.table.play
    table.gm.load_adventure()
    assert table.table.play == before
    with pytest.raises(Refusal, match="is already at this table"):
        table.play(table.gm.seat, AddAdventure(content.adventure(table.game, None), whole=True))


@pytest.mark.parametrize("name", GAMES)
def test_with_no_gm_the_host_chooses_the_next_adventure_at_the_ending(name):
    table = seated(name, file=content.shipped_adventure(games.load(name), f"{name}-introduction"))
    sequel = AddAdventure(content.adventure(table.game, None), whole=True)
    with pytest.raises(Refusal, match="after this one has ended"):
        table.play(table.host.seat, sequel)
    list(turns_to_the_end(table))
    assert table.host.view.story.told

    table.play(table.host.seat, sequel)

    assert not table.host.view.story.told
    assert sequel.adventure.scenes[0].text not in table.host.everything_seen
    assert list(turns_to_the_end(table))
    assert table.state.progress.ending.title in [one.title for one in sequel.adventure.endings]


def test_a_foe_in_the_open_scene_stays_as_they_are():
    table = Tabletop(games.load("frankengame"), start="now")
    table.gm.open_scene(scene=table.state.scenes[0].id)
    table.gm.correct(character=table.state.scenes[0].cast[0], sheet={"health": 1})
    cast = table.state.cast
    table.gm.load_adventure()
    assert table.state.cast == cast


def test_a_namesake_with_another_sheet_is_someone_else():
    table = Tabletop(games.load("friction"))
    table.add("Guard", description="Tall")
    table.gm.load_adventure(file='game = "friction"\ntitle = "Keep"\ncharacters = [{name = "Guard"}]')
    assert [one.sheet.description for one in table.state.cast] == ["Tall", ""]
