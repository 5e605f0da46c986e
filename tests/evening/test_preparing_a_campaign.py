"""A GM prepares a campaign from the page before anyone joins, and keeps it on the shelf."""

from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.api.wire import picture

PASTE = """bytes => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "map.png", { type: "image/png" }));
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def listed(gm):
    return gm.panel.locator(".scenes > li :is(b), .scenes > .chapter")


def write_an_ending(gm):
    gm.unfold("Endings and the prize")
    gm.fill("The prize", "a kettle")
    gm.fill("Ending 1", "Tea at last")
    gm.tick("A good ending")
    gm.tap("Save the endings")


def write_a_scene_with_a_pasted_map(room, gm):
    gm.tap("New scene", within=gm.panel)
    gm.fill("Title", "The pantry")
    gm.fill("Chapter", "Downstairs")
    gm.page.evaluate(PASTE, list(picture()))
    gm.unfold("The goal")
    gm.fill("Successes to win", 2)
    gm.unfold("How it can end")
    gm.panel.get_by_label("Outcome 1: when").select_option(label="it is won")
    gm.panel.get_by_label("Or the ending").first.select_option(label="Tea at last")
    room.review("writing-a-scene", gm)
    gm.tap("Save the scene")


def take_a_scene_from_the_shelf(gm):
    gm.tap("The shelf")
    gm.tap("Open The Monster of Nether Wallop")
    gm.tick("Goose Lane")
    gm.tap("Take those ticked")
    gm.sees("Added to this table.")
    gm.tap("Back")
    expect(gm.page.locator("#panel-title")).to_have_text("The shelf")
    gm.tap("Back")
    expect(gm.panel.locator(".foes b")).to_have_text(["The Goose"])


def drag_the_last_scene_to_the_top(gm):
    first = gm.panel.locator("[data-movable]").first
    gm.panel.locator(".grip").last.drag_to(first, target_position={"x": 40, "y": 2})
    expect(listed(gm)).to_have_text(["Downstairs", "Goose Lane", "The pantry"])


def mend_what_the_check_finds(gm):
    gm.tap("Check and simulate")
    gm.sees("Scene “The pantry”: If it is lost, the story stops with no ending.")
    gm.tap("Back")
    gm.tap("Edit The pantry")
    gm.panel.get_by_label("Outcome 2: when").select_option(label="it is lost")
    gm.panel.get_by_label("Or the ending").nth(1).select_option(label="Tea at last")
    gm.tap("Save the scene")


def simulate(room, gm):
    gm.tap("Check and simulate")
    gm.tap("Simulate", exact=True)
    expect(gm.panel.locator(".figures h3")).to_have_text(["1 player", *(f"{n} players" for n in range(2, 6))])
    gm.sees("100% of 200 evenings end well.")
    room.review("simulated", gm)
    gm.tap("Back")


def shelve_it_and_start_from_it(room, gm):
    gm.tap("The shelf")
    gm.tap("Put this table's adventure on the shelf")
    gm.sees("FREAKS! 2 scenes · added by the host", "#panel")
    gm.page.goto(room.server.host_link)
    expect(gm.page.locator("#shelf")).to_contain_text("FREAKS! 2 scenes")
    room.review("shelf", gm)
    gm.tap("Run it: FREAKS!")
    gm.tap("Scenes", exact=True)


def load(gm, file):
    gm.unfold("Load an adventure from a file")
    gm.panel.get_by_label("Adventure file").set_input_files(file)
    gm.tap("Load", exact=True)


def test_a_campaign_is_prepared_checked_simulated_shelved_and_played_again(own_room, download):
    room = own_room
    gm = room.start("FREAKS!")
    gm.tap("Scenes", exact=True)
    write_an_ending(gm)
    write_a_scene_with_a_pasted_map(room, gm)
    take_a_scene_from_the_shelf(gm)
    drag_the_last_scene_to_the_top(gm)
    room.review("preparing", gm)
    mend_what_the_check_finds(gm)
    simulate(room, gm)
    shelve_it_and_start_from_it(room, gm)
    file = download(gm, "Save to a file")
    assert ZipFile(BytesIO(file.read_bytes())).namelist() == ["adventure.toml", "pictures/1.webp"]
    load(gm, file)
    gm.sees("is already at this table", "#panel")
    elsewhere = room.start("FREAKS!")
    elsewhere.tap("Scenes", exact=True)
    load(elsewhere, file)
    for one in (gm, elsewhere):
        expect(listed(one)).to_have_text(["Downstairs", "Goose Lane", "The pantry"])
