from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.forms.steps import reload
from tests.games.other.test_play import MOTHS
from tests.scenarios.seated import at_table


def type_in(person, name, text):
    """Reaching a field counts as a tap."""
    field = person.page.locator(f'[name="{name}"]:visible')
    person.press(field)
    field.fill(str(text))


def test_a_new_game_is_set_up_and_makes_its_first_roll_within_20_taps(room):
    gm = room.start("Any other game")
    ada = room.join("Ada")
    ada.sees("Waiting on the GM to set the game up")
    room.review("nothing-yet", gm, ada)
    entries = {
        "title": "Moths",
        "numbers.0.name": "Wings",
        "rolls.0.name": "Fly",
        "rolls.0.dice": "2d6+Wings",
    }
    entries |= {"bands.0.name": "Miss", "bands.0.highest": 6, "bands.1.name": "Hit", "bands.1.lowest": 7}
    for name, text in (entries | {"rules": "Fly at the **lamp**."}).items():
        type_in(gm, f"set_up.{name}", text)
    room.review("setting-up", gm)
    gm.tap("Save the game")

    type_in(ada, "name", "Luna")
    ada.tap("Raise Wings")
    room.review("making", ada)
    ada.tap("Play this character")
    expect(ada.prompt.locator(".chance", has_text="Hit")).to_contain_text("72%")
    ada.tap("Roll", exact=True, within=ada.prompt)
    gm.reads("Luna rolls Fly: ")
    assert gm.taps + ada.taps <= 20
    room.review("first-roll", gm, ada)
    ada.open("Rules")
    expect(ada.panel.locator("strong")).to_have_text("lamp")
    room.review("rules", ada)


def test_the_example_is_played_by_calling_for_rolls(room):
    gm = room.start("Any other game", "now")
    ada = room.join("Ada")
    room.review("picking", ada)
    ada.tap("Bodkin")
    gm.tap("Begin")
    ada.sees("The sorting room")
    choice, roll = ada.prompt.get_by_role("group", name="Which roll?"), ada.prompt.locator(".sticky-actions")
    assert roll.bounding_box()["y"] >= choice.bounding_box()["y"] + choice.bounding_box()["height"]
    gm.choose("Dare")
    expect(gm.prompt.locator(".chance", has_text="First class")).to_contain_text("42%")
    expect(gm.prompt.locator(".histogram .columns")).to_have_css("display", "flex")
    room.review("calling", gm)
    gm.tap("Call for it")
    ada.sees("Roll Dare", "#prompt")
    ada.tap("Lower Stamps")
    ada.fill("Add to the total", 2)
    expect(ada.prompt.locator(".chance", has_text="First class")).to_contain_text("72%")
    ada.unfold("Show the chart")
    room.review("called", ada)
    ada.tap("Roll", exact=True, within=ada.prompt)
    gm.reads("Bodkin: Stamps 2 → 1.")
    gm.reads("Bodkin rolls Dare: ")


def test_a_half_filled_sheet_outlasts_a_reload_and_a_change_to_the_blank_one(room):
    gm = room.server.open_table("other")
    gm.send("set_up_game", set_up=MOTHS)
    seat = gm.seat("Ada")
    ada = at_table(room, seat)
    for label, text in (("Name", "Luna"), ("Wits", 3), ("Dream", "The moon")):
        ada.fill(label, text)
    gm.send("set_up_game", set_up=MOTHS | {"numbers": [{"name": "Luck"}, *MOTHS["numbers"]]})
    ada.sees("Luck", "#prompt")
    reload(ada)
    ada.tap("Play this character")
    sheet = seat.view["prompt"]["sheet"]
    assert [(row["name"], row["value"]) for row in sheet["numbers"]] == [
        ("Luck", 0),
        ("Wings", 1),
        ("Wits", 3),
    ]
    assert sheet["texts"] == [{"name": "Dream", "text": "The moon"}]


def test_the_gm_renames_one_number_removes_another_and_moves_the_set_up_to_a_new_table(room):
    host = room.server.open_table("other")
    host.send("set_up_game", set_up=MOTHS | {"numbers": MOTHS["numbers"][::-1]})
    seat = host.seat("Ada")
    seat.send("make_character", name="Luna", numbers=[{"name": "Wings", "value": 2}])
    gm = at_table(room, host, LAPTOP)
    gm.unfold("Change the sheet")
    type_in(gm, "set_up.numbers.0.name", "")
    type_in(gm, "set_up.numbers.1.name", "Flügel & «Co»")
    type_in(gm, "set_up.bands.1.lowest", 6)
    gm.tap("Save the game")
    gm.sees("“Miss” and “Close” overlap", ".refusal")
    room.review("overlap", gm)
    type_in(gm, "set_up.bands.1.lowest", 7)
    gm.tap("Save the game")
    sheet = seat.view["prompt"]["sheet"]
    assert sheet["numbers"] == [{"name": "Flügel & «Co»", "value": 2}]
    assert sheet["rolls"][0]["dice"] == "2d6+Flügel & «Co»"

    gm.unfold("Save or load")
    with gm.page.expect_download() as download:
        gm.tap("Download this set-up", role="link")
    assert download.value.suggested_filename == "Moths.toml"
    next_week = room.server.open_table("other")
    gm = at_table(room, next_week, LAPTOP)
    gm.unfold("Load a set-up")
    gm.page.get_by_label("Set-up file").set_input_files(download.value.path())
    gm.tap("Load the file")
    gm.reads("The game is Moths.")
    assert next_week.view["board"] == host.view["board"]
