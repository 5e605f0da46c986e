"""A prepared test stays against the same character, whatever happens to names."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddtable import Refusal, games
from oddtable.core.foes import Foes
from oddtable.core.toml_files import write_toml
from oddtable.table import content
from oddtable.table.adventure_saving import adventure_file
from tests.data.keeping import export, imported
from tests.data.old_tables import OLD
from tests.tabletop import Tabletop

PLANS = {
    "frankengame": lambda foe: {"tests": [{"what": "Shove past", "against": foe}]},
    "freaks": lambda foe: {"rolls": [{"purpose": "Shove past", "opponent": foe}]},
}


@pytest.fixture(params=PLANS)
def table(request):
    return new_table(games.load(request.param))


def new_table(game):
    table = Tabletop(game, "Ada")
    table.ada.pick_character(name=content.ready_made(game)[0].name)
    return table


def add(table, name, notes):
    table.gm.add_character(sheet={"name": name}, notes=notes, hidden=False)
    return table.state.cast[-1].id


def prepare(table, foe, **scene):
    table.gm.add_scene(title="The gate", plan=PLANS[table.game.name](foe), **scene)


def reloaded(table, at=None):
    at = at or new_table(table.game)
    at.gm.load_adventure(file=write_toml(adventure_file(table.game, table.table)))
    return at


def foe_when_played(table):
    """The notes on whom the last scene's test is really called against."""
    scene = table.state.scenes[-1].id
    table.gm.open_scene(scene=scene)
    if table.game.name == "freaks":
        return table.state.character(table.gm.ask("cue_odds", cue=0).takers[0].ways[0].call.against).notes
    table.gm.call_suggested(scene=scene, suggestion=0, character=table.ada.character.id)
    return table.state.character(table.state.board.pending[0].opponent.character).notes


def test_the_second_guard_is_still_the_foe_after_saving_and_loading(table):
    add(table, "Guard", "first")
    prepare(table, "Guard", cast=[add(table, "Guard", "second")])
    elsewhere = reloaded(table)
    assert [one.name for one in elsewhere.state.cast if not one.seat] == ["Guard", "Guard"]
    assert foe_when_played(table) == foe_when_played(elsewhere) == "second"


def test_a_number_picks_between_two_guards_in_one_scene(table):
    prepare(table, "guard 2", cast=[add(table, "Guard", "first"), add(table, "Guard", "second")])
    assert foe_when_played(reloaded(table)) == "second"


def test_a_loaded_test_is_against_its_own_guard_and_not_the_tables(table):
    add(table, "Guard", "loaded")
    prepare(table, "Guard")
    elsewhere = new_table(table.game)
    add(elsewhere, "Guard", "already here")
    assert foe_when_played(reloaded(table, at=elsewhere)) == "loaded"


def test_a_renamed_foe_keeps_their_test_and_an_undo_takes_both_back(table):
    guard = add(table, "Guard", "renamed")
    prepare(table, "guard")
    before = table.state
    table.gm.correct(character=guard, sheet={"name": "Captain"})
    assert table.gm.last_entry.text == "Guard is now called Captain."
    table.gm.undo()
    assert table.state == before
    table.gm.correct(character=guard, sheet={"name": "Captain"})
    add(table, "Guard", "new")
    assert foe_when_played(table) == "renamed"


def test_a_removed_foes_test_does_not_pass_to_a_namesake(table):
    add(table, "Guard", "first")
    second = add(table, "Guard", "second")
    prepare(table, "Guard", cast=[second])
    table.gm.remove_character(character=second)
    for one in (reloaded(table), table):
        with pytest.raises(Refusal, match=r"Guard \(removed\)"):
            foe_when_played(one)


def test_a_renamed_villain_is_still_sized_to_the_party():
    table = new_table(games.load("frankengame"))
    baron = add(table, "Baron", "")
    table.gm.add_scene(title="The tower", plan={"villain": "Baron", "health_per_frank": 17})
    table.gm.correct(character=baron, sheet={"name": "Count"})
    table.gm.open_scene(scene=table.state.scenes[0].id)
    assert table.named("Count").sheet.health == 17


def test_a_file_must_say_which_guard_a_scene_lists(table):
    guards = (
        'characters = [{name = "Guard"}, {name = "Guard"}]\nscenes = [{title = "Gate", lurking = ["Guard"]}]'
    )
    with pytest.raises(Refusal, match=r"Write “Guard \(1\)” or “Guard \(2\)”"):
        table.gm.load_adventure(file=f'game = "{table.game.name}"\ntitle = "Keep"\n{guards}')


NAMES = st.sampled_from(["Guard", "Guard", "guard", "The Guard", "Guard 2", "Guard (1)", "G" * 80])


@settings(max_examples=60)
@given(st.sampled_from(list(PLANS)), st.lists(NAMES, min_size=2, max_size=4), st.data())
def test_no_run_of_confusing_names_changes_the_foe(game, names, data):
    table = new_table(games.load(game))
    ids = [add(table, name, str(at)) for at, name in enumerate(names)]
    foe = data.draw(st.sampled_from(ids))
    listed = data.draw(st.lists(st.sampled_from(ids), unique=True))
    prepare(table, Foes(table.state.cast).labels[foe], cast=listed)
    for name in data.draw(st.lists(NAMES, max_size=5)):
        one = data.draw(st.sampled_from([None, *(one.id for one in table.state.cast if not one.seat)]))
        if one is None:
            add(table, name, "newcomer")
        elif one != foe and data.draw(st.booleans()):
            table.gm.remove_character(character=one)
        else:
            table.gm.correct(character=one, sheet={"name": name})
    elsewhere = new_table(table.game)
    add(elsewhere, data.draw(NAMES), "already here")
    assert foe_when_played(reloaded(table, at=elsewhere)) == foe_when_played(table) == str(ids.index(foe))


def test_a_foe_renamed_at_a_table_from_the_first_release_keeps_their_tests(server):
    gm = imported(server, (OLD / "database-1-event-1-export-1/frankengame.oddtable").read_bytes())

    def tests_against(name):
        tests = (test for scene in gm.view["scenes"] for test in scene["plan"]["tests"])
        return [test["what"] for test in tests if test["against"] == name]

    tests = tests_against("The Stock")
    [stock] = (one["id"] for one in gm.view["cast"] if one["sheet"]["name"] == "The Stock")
    gm.send("correct", character=stock, sheet={"name": "The Spares"})
    gm = imported(server, export(gm))
    assert len(tests) == 3
    assert tests_against("The Spares") == tests
