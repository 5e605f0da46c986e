from copy import deepcopy
from fractions import Fraction

import pytest

from oddtable import Refusal
from oddtable.core.toml_files import write_toml
from oddtable.games.other.game import GAME
from oddtable.games.other.rules import example, read_set_up, write_set_up
from oddtable.table.adventure_saving import adventure_file
from oddtable.table.game_files import read_adventure
from oddtable.web.pages.transcripts import transcript_pieces
from tests.tabletop import Tabletop

MOTHS = {
    "title": "Moths",
    "rules": "Fly at the **lamp**.",
    "numbers": [{"name": "Wings", "value": 1}, {"name": "Wits"}],
    "counters": [{"name": "Dust", "value": 3, "most": 3}],
    "texts": [{"name": "Dream"}],
    "rolls": [{"name": "Fly", "dice": "2d6+Wings"}, {"name": "Singe", "dice": "Dust d6>=5", "banded": False}],
    "bands": [
        {"name": "Miss", "highest": 6, "outcome": "failure"},
        {"name": "Close", "lowest": 7, "highest": 9, "outcome": "mixed"},
        {"name": "Hit", "lowest": 10, "outcome": "success"},
    ],
}


@pytest.fixture
def moths():
    return deepcopy(MOTHS)


@pytest.fixture
def table():
    table = Tabletop(GAME, "Ada", "Bo")
    table.gm.set_up_game(set_up=MOTHS)
    table.ada.make_character(
        name="Luna", numbers=[{"name": "Wings", "value": 2}], texts=[{"name": "Dream", "text": "The moon"}]
    )
    return table


def dice_of(sheet):
    return {roll.name: roll.dice for roll in sheet.rolls}


def test_players_wait_until_the_game_is_set_up():
    table = Tabletop(GAME, "Ada")
    assert (table.ada.prompt, table.ada.view.ready_made) == (None, ())
    assert [wait.what for wait in table.ada.view.waiting] == ["Waiting on the GM to set the game up"]
    with pytest.raises(Refusal, match="still setting the game up"):
        table.ada.make_character(name="Luna")


def test_start_now_plays_the_example():
    table = Tabletop(GAME, "Ada", start="now")
    table.ada.pick_character(name="Bodkin")
    table.rig(4, 4)
    table.ada.roll_saved(character=table.ada.character.id, roll="Dare")
    assert table.gm.last_entry.text == "Bodkin rolls Dare: 10, First class."


def test_the_examples_numbers_can_be_typed_as_a_player_reads_them(server):
    gm = server.open_table("other", start="now")
    ada = gm.seat("Ada")
    ada.send("pick_character", name="Bodkin")
    set_up = gm.view["board"]["set_up"]
    set_up["rolls"].append({"name": "Huir", "dice": "d8+Piernas"})
    set_up["numbers"][:2] = [{"name": "Temple"}, {"name": "Piernas"}]
    for seat, command in (
        (gm, {"type": "set_up_game", "set_up": set_up, "was": {"numbers": ["Legs", "Nerve"]}}),
        (ada, {"type": "save_roll", "name": "Mirar", "dice": "d6+temple"}),
        (ada, {"type": "roll", "dice": "d1+Temple+Legs"}),
    ):
        seat.request("POST", "/commands", {"accept-language": "es"}, json=command).raise_for_status()
    assert ada.log[-1]["total"] == 4
    assert ada.view["prompt"]["sheet"]["numbers"][0] == {"name": "Nerve", "value": 2}
    assert [one["dice"] for one in ada.view["prompt"]["sheet"]["rolls"][-2:]] == ["d8+Legs", "d6+Nerve"]


def test_a_saved_roll_uses_the_sheet_and_is_named_by_its_band(table):
    table.rig(3, 1)
    table.ada.roll_saved(character=table.ada.character.id, roll="fly", bonus=1)
    (line,) = table.bo.last_entry.lines
    assert (line.text, line.total) == ("Luna rolls Fly: 7, Close.", 7)
    assert line.working == "The roll is 2d6+2+1. [4]+2+1 = 7. Wings is 2. Close: 7 to 9"


def test_a_counter_stops_at_its_ends_and_sizes_a_pool(table):
    luna = table.ada.character.id
    for amount, value in ((1, 3), (-9, 0), (2, 2)):
        table.ada.count(character=luna, counter="Dust", amount=amount)
        assert table.ada.sheet.named_numbers["Dust"] == value
    table.rig(5, 2)
    table.ada.roll_saved(character=luna, roll="Singe")
    assert (
        table.bo.last_entry.text
        == "Luna rolls Singe: 1. Each die that shows 5 or more counts as one success."
    )


def test_only_its_player_and_the_gm_use_a_sheet(table):
    luna = table.ada.character.id
    for command in (
        {"type": "roll_saved", "roll": "Fly"},
        {"type": "count", "counter": "Dust", "amount": -1},
    ):
        with pytest.raises(Refusal, match="whoever plays Luna"):
            table.bo.send(command | {"character": luna})


def test_a_free_roll_can_use_ones_own_numbers(table):
    table.rig(4)
    table.ada.roll(dice="d6*wings")
    assert table.bo.last_entry.total == 8
    assert table.ada.ask("dice_odds", dice="d6*wings").histogram.mean == 7


def test_the_odds_of_bands_are_exact_for_exploding_dice_too(table, moths):
    luna = table.ada.character.id
    odds = table.bo.ask("roll_odds", character=luna, roll="Fly")
    assert [one.chance for one in odds.bands] == [Fraction(1, 6), Fraction(5, 12), Fraction(5, 12)]
    moths["rolls"][0]["dice"], moths["bands"][2]["lowest"] = "d6!", 121
    table.gm.set_up_game(set_up=moths)
    assert table.bo.ask("roll_odds", character=luna, roll="Fly").bands[2].chance == Fraction(1, 6**20)


def test_a_called_roll_is_made_once_and_outlasts_a_change_to_the_sheet(table, moths):
    table.gm.call_roll(character=table.ada.character.id, roll="Fly", bonus=-1)
    call = table.ada.prompt.call.id
    assert [wait.what for wait in table.bo.view.waiting] == ["Waiting on Ada to roll Fly"]
    table.gm.set_up_game(set_up=moths | {"rolls": [], "numbers": []})
    table.rig(6, 3)
    table.ada.answer_call(call=call)
    assert table.bo.last_entry.text == "Luna rolls Fly: 10, Hit."
    with pytest.raises(Refusal, match="That roll is over"):
        table.ada.answer_call(call=call)


def test_a_hidden_characters_roll_is_secret(table):
    bat = table.add("Bat")
    table.gm.call_roll(character=bat, roll="Fly")
    assert table.gm.last_entry.text.startswith("Bat rolls Fly: ")
    assert (table.ada.last_entry.text, table.ada.last_entry.faces) == (
        "The GM changed something hidden.",
        None,
    )


def test_a_saved_adventure_brings_its_set_up_to_a_table_that_has_none(table):
    file = write_toml(adventure_file(GAME, table.table))
    next_week, night_post = Tabletop(GAME, adventure=file), Tabletop(GAME, start="now")
    night_post.gm.load_adventure(file=file)
    assert (next_week.state.board.set_up, night_post.state.board.set_up) == (
        table.state.board.set_up,
        example(),
    )
    with pytest.raises(Refusal, match="overlap"):
        read_adventure(GAME, file.replace("highest = 6", "highest = 8"))


def test_a_saved_adventure_has_a_foes_counters_as_they_were_written(table):
    counters = [{"name": "Health", "value": 4, "most": 4}, {"name": "Rage", "most": 3}, {"name": "Eggs"}]
    bat = table.add("Bat", counters=counters)
    for counter, amount in (("Health", -1), ("Health", -3), ("Rage", 2), ("Eggs", 1)):
        table.gm.count(character=bat, counter=counter, amount=amount)
    table.gm.correct(character=bat, sheet={"counters": [{"was": "Eggs", "now": {"value": 6}}]}, patch=True)
    (saved,) = adventure_file(GAME, table.table).characters
    assert [one.value for one in saved.counters] == [4, 0, 6]


def test_bands_count_toward_a_scenes_goal(table):
    scene = '{ title = "The lamp", goal = { successes = 3, failures = 3 } }'
    table.gm.load_adventure(file=f'game = "other"\ntitle = "Dusk"\nscenes = [{scene}]')
    table.gm.open_scene(scene=table.state.scenes[0].id)
    for faces in ((6, 6), (3, 3), (1, 1)):
        table.rig(*faces)
        table.ada.roll_saved(character=table.ada.character.id, roll="Fly")
    assert (table.state.progress.successes, table.state.progress.failures) == (2, 1)


def test_sheets_follow_the_blank_sheet_and_keep_their_values(table, moths):
    wasp = table.add("Wasp", numbers=[{"name": "Sting", "value": 4}])
    moths["numbers"] = [{"name": "Luck", "value": 5}, {"name": "Wings", "value": 0}]
    moths["counters"][0] |= {"value": 5, "most": 5}
    moths["rolls"][0]["dice"] = "3d6kh2+Wings"
    table.gm.set_up_game(set_up=moths)
    assert table.ada.sheet.named_numbers == {"Luck": 5, "Wings": 2, "Dust": 5}
    assert (dice_of(table.ada.sheet)["Fly"], table.ada.sheet.texts[0].text) == ("3d6kh2+Wings", "The moon")
    assert table.state.character(wasp).sheet.named_numbers == {"Sting": 4}
    table.gm.undo()
    assert table.ada.sheet.named_numbers == {"Wings": 2, "Wits": 0, "Dust": 3}


@pytest.mark.parametrize(
    ("names", "values", "dodge"),
    [
        (["Speed", "Wits"], {"Speed": 2, "Wits": 0}, "d8+Speed-Wits # wings"),
        (["WINGS", "Wits"], {"WINGS": 2, "Wits": 0}, "d8+WINGS-Wits # wings"),
    ],
)
def test_every_roll_follows_a_renamed_number(table, moths, names, values, dodge):
    table.ada.save_roll(name="Dodge", dice="d8+wings-Wits # wings")
    moths["numbers"] = [{"name": name, "value": 9} for name in names]
    table.gm.set_up_game(set_up=moths, was={"numbers": ["Wings", "Wits"]})
    assert table.ada.sheet.named_numbers == values | {"Dust": 3}
    assert dice_of(table.ada.sheet) == {"Fly": f"2d6+{names[0]}", "Singe": "Dust d6>=5", "Dodge": dodge}
    assert table.state.board.set_up.rolls[0].dice == f"2d6+{names[0]}"


@pytest.mark.parametrize("names", [["Wits", "Wings"], ["Luck", "Wings", "Wits"], ["Luck", "wits", "Wings"]])
def test_numbers_retyped_in_another_order_keep_their_values_and_rolls(table, moths, names):
    moths["numbers"] = [{"name": name, "value": 9} for name in names]
    table.gm.set_up_game(set_up=moths, was={"numbers": ["Wings", "Wits"]})
    values = {"Wings": 2, "Wits": 0, "wits": 0, "Luck": 9}
    assert [(one.name, one.value) for one in table.ada.sheet.numbers] == [(one, values[one]) for one in names]
    assert dice_of(table.ada.sheet)["Fly"] == "2d6+Wings"


def test_a_second_adventure_refills_counters_and_takes_nothing_away(table, moths):
    moths["counters"] += [
        {"name": "Crumbs", "value": 2},
        {"name": "Luck", "value": 2},
        {"name": "XP", "most": 5},
    ]
    table.gm.set_up_game(set_up=moths)
    table.ada.fill_sheet(limits=[{"name": "Dust", "value": 5}])
    assert table.bo.last_entry.text == "The sheet of Luna changes: Limit of Dust 3 → 5; Dust 3 → 5."
    for counter, amount in {"Dust": -4, "Crumbs": 7, "Luck": -2, "XP": 3}.items():
        table.ada.count(character=table.ada.character.id, counter=counter, amount=amount)
    table.gm.end_story()
    table.gm.load_adventure()
    assert [one.value for one in table.ada.sheet.counters] == [5, 9, 2, 3]
    assert "The sheet of Luna changes: Dust 1 → 5; Luck 0 → 2." in table.bo.last_entry.text


def test_the_table_goes_by_its_games_name_until_it_has_a_better_one(table, moths):
    assert table.ada.view.title == "Moths"
    table.gm.set_premise(title="Dusk")
    table.gm.set_up_game(set_up=moths | {"title": "Gnats"})
    assert (table.ada.view.title, table.ada.view.game_title) == ("Dusk", "Gnats")
    assert "".join(transcript_pieces(GAME, table.table, [], "markdown")) == "# Dusk\n\nA story of Gnats.\n"


def test_rolls_follow_a_number_that_a_correction_renames(table):
    edits = [{"was": "Wings", "now": {"name": "Stumps"}}]
    table.gm.correct(character=table.ada.character.id, sheet={"numbers": edits}, patch=True)
    assert dice_of(table.ada.sheet)["Fly"] == "2d6+Stumps"


def test_a_removed_number_stays_where_a_players_own_roll_uses_it(table, moths):
    table.ada.save_roll(name="Think", dice="d6+Wits")
    table.bo.make_character(name="Atlas")
    table.gm.set_up_game(set_up=moths | {"numbers": moths["numbers"][:1]})
    assert ("Wits" in table.ada.sheet.named_numbers, "Wits" in table.bo.sheet.named_numbers) == (True, False)


@pytest.mark.parametrize(
    ("change", "field", "says"),
    [
        (
            {"numbers": [{"name": "Wits"}]},
            "rolls.0.dice",
            "“Fly” cannot be made. The sheet has no number called “Wings”",
        ),
        ({"counters": [{"name": "wings"}]}, "counters.0.name", "there twice"),
        ({"numbers": [{"name": "d6"}]}, "numbers.0.name", "could not use"),
        ({"rolls": [{"name": "Big", "dice": "101d6"}]}, "rolls.0.dice", "at most 100 dice"),
        ({"counters": [{"name": "Dust", "value": 4, "most": 3}]}, "counters.0.value", "above its limit"),
        ({"bands": [{"name": "A", "lowest": 6}, {"name": "B", "highest": 6}]}, "bands.0.lowest", "overlap"),
        ({"bands": [{"name": "A", "lowest": 9, "highest": 7}]}, "bands.0.highest", "ends before it begins"),
    ],
)
def test_a_faulty_set_up_is_refused_at_its_field(table, change, field, says):
    with pytest.raises(Refusal, match=says) as refused:
        table.gm.set_up_game(set_up=MOTHS | change)
    assert refused.value.field == f"set_up.{field}"


def test_a_set_up_comes_back_from_its_file(table):
    set_up, elsewhere = table.state.board.set_up, Tabletop(GAME)
    elsewhere.gm.load_set_up(file=write_set_up(set_up))
    assert elsewhere.state.board.set_up == set_up
    assert read_set_up(write_set_up(example())) == example()


def test_a_file_is_read_as_people_type_it():
    typed = '\ufeffTitle = "Moths"\r\n[[Numbers]]\r\nName = "Wings"\r\nValue = "2"\r\n'
    assert read_set_up(typed).blank.named_numbers == {"Wings": 2}


@pytest.mark.parametrize(
    ("file", "says"),
    [
        ('game = "other"\nname = "Luna"', "not a game’s set-up"),
        ('game = "other"\ntitle = "A night"\n[[scenes]]\ntitle = "Dusk"', "not a game’s set-up"),
        ('title = "Moths"\nnumbres = []', "numbers"),
        ('title = "Moths"\nrolls = [{ name = "Fly", dice = "2d6 kj" }]', "“Fly” cannot be made"),
    ],
)
def test_the_wrong_file_is_refused(file, says):
    with pytest.raises(Refusal, match=says):
        read_set_up(file)
