"""What lies on the table: handouts, portraits, clocks, notes, safety tools, real dice and ideas."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from oddtable import games
from oddtable.table import content

ORIENTATION, MAKER = 0x0112, 0x010F


def sideways_photograph():
    exif, saved = Image.Exif(), BytesIO()
    exif[ORIENTATION], exif[MAKER] = 6, "Pinhole Cameras"
    Image.new("RGB", (4000, 2000), "teal").save(saved, "JPEG", exif=exif)
    return {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": saved.getvalue()}


def picture_in(person, locator):
    return person.page.request.get(person.page.url + locator.get_attribute("src")).body()


def test_a_handout_is_hidden_then_shown_to_one_then_to_all(party):
    gm, ada, bo = party
    gm.open("Handouts")
    gm.fill("Title", "The map")
    gm.fill("Text", "Dig under the <elm>.")
    gm.panel.get_by_label("Picture").set_input_files(sideways_photograph())
    gm.tap("Add the handout")
    card = gm.panel.locator(".handout", has_text="The map")
    gm.tap("Show to Ada", within=card)

    ada.sees("The map (for you alone)", "#handouts")
    expect(ada.page.get_by_text("Dig under the <elm>.")).to_be_attached()
    picture = ada.page.get_by_role("img", name="The map")
    expect(picture).to_be_in_viewport()
    served = picture_in(ada, picture)
    assert Image.open(BytesIO(served)).size == (800, 1600)
    assert b"Pinhole" not in served
    assert "The map" not in bo.page.content()

    gm.tap("Show to everyone", within=card)
    bo.sees("Dig under the <elm>.", "#handouts")
    gm.tap("Remove", within=card)
    expect(bo.page.locator("#handouts")).to_be_hidden()


def test_a_portrait_is_drawn_or_uploaded(party):
    gm, ada, _ = party
    portrait = gm.page.locator("#cast .character", has_text="Dumpling").locator("img")
    ada.open("My character")
    ada.tap("Use this drawing")
    ada.sees("Draw something first.", "#panel")
    pad = ada.page.get_by_role("img", name="Drawing pad")
    pad.drag_to(pad, source_position={"x": 20, "y": 20}, target_position={"x": 200, "y": 200})
    ada.tap("Use this drawing")
    drawn = Image.open(BytesIO(picture_in(gm, portrait))).convert("RGBA")
    assert [drawn.getpixel(at)[3] for at in [(150, 150), (400, 50)]] == [255, 0]

    upload = ada.page.get_by_label("Or upload a picture")
    upload.set_input_files({"name": "me.png", "mimeType": "image/png", "buffer": b"not a picture"})
    ada.tap("Use this picture")
    ada.sees("Use JPEG, PNG", "#panel")
    upload.set_input_files(sideways_photograph())
    ada.tap("Use this picture")
    expect(portrait).to_have_js_property("naturalHeight", 1600)


def test_a_hidden_clock_fills_and_is_revealed(party):
    gm, ada, _ = party
    gm.open("Clocks")
    gm.fill("What is coming?", "The landlord")
    gm.choose("6")
    gm.tick("Hidden from the players")
    gm.tap("Start the clock")
    gm.tap("Advance The landlord", within=gm.panel)
    assert "The landlord" not in ada.page.content()
    gm.tap("Reveal The landlord")
    gm.tap("Close")
    gm.tap("Advance The landlord")
    expect(ada.page.locator("#clocks").get_by_role("img").last).to_have_accessible_name("2 of 6")


def test_notes_save_themselves_and_are_hidden_even_from_the_gm(party):
    gm, ada, _ = party
    ada.reads("Everything Must Go")
    ada.open("My notes")
    before = ada.page.locator("body").get_attribute("data-version")
    ada.fill("Notes", "Bo has my foot.")
    ada.tap("Close")
    expect(ada.page.locator("body")).not_to_have_attribute("data-version", before)
    ada.page.reload()
    ada.open("My notes")
    expect(ada.panel.get_by_label("Notes")).to_have_value("Bo has my foot.")

    gm.open("Invite and seats")
    gm.tap("View as Ada", role="link")
    gm.tap("More")
    expect(gm.panel.get_by_role("button", name="Rules")).to_be_visible()
    expect(gm.panel.get_by_role("button", name="My notes")).to_have_count(0)
    assert "my foot" not in gm.page.content()


def test_the_x_card_pauses_everyone_and_names_nobody(party):
    gm, ada, bo = party
    bo.open("Roll dice")
    ada.tap("X-card")
    gm.sees("Someone tapped the X-card", "#pause")
    roll = bo.panel.get_by_role("button", name="Roll", exact=True)
    expect(roll).to_be_disabled()

    ada.open("Lines and veils")
    ada.fill("Something to keep out", "Spiders")
    ada.choose("A veil")
    ada.tap("Add, anonymously")
    gm.tap("Resume play")
    expect(bo.page.locator("#pause")).to_be_hidden()
    expect(roll).to_be_enabled()
    bo.sees("A new veil, only off stage: “Spiders”.", "#told")
    gm.open("Lines and veils")
    gm.sees("Spiders", "#panel")
    assert "Ada" not in gm.page.locator("#log").inner_text().partition("X-card")[2]


def test_house_rules_are_set_from_the_page_and_allow_real_dice(party):
    gm, ada, bo = party
    ada.open("Roll dice")
    expect(ada.page.get_by_label("Type the faces")).to_have_count(0)
    gm.open("House rules")
    gm.fill("Damage", "3 4 six", within=gm.panel)
    gm.tap("Save the house rules")
    expect(gm.panel.locator(".refusal").first).to_have_text("Each entry in “Damage” must be a whole number.")
    gm.fill("Damage", "1, 2, 4, 6, 8, 10", within=gm.panel)
    gm.tick("Physical dice")
    gm.choose("Opponent")
    gm.tap("Save the house rules")

    ada.fill("Type the faces", "six five")
    ada.tap("Roll", exact=True, within=ada.panel)
    expect(ada.panel.locator(".refusal")).to_have_text(["Type one number for each die, such as 6 5 1."])
    ada.fill("Type the faces", "6 5")
    ada.tap("Roll", exact=True, within=ada.panel)
    bo.reads("Ada rolls 2d6: 11.")
    bo.reads("typed from real dice")
    bo.tap("test", role="link", within=bo.prompt)
    bo.sees("House rule “Ties”: opponent. Usually aggressor.", "#panel")
    bo.sees("House rule “Physical dice”: on. Usually off.", "#panel")
    expect(bo.panel.locator(".badge").last).to_have_text("ruling")
    expect(bo.panel.get_by_text("House rule “")).to_have_count(2)


@pytest.mark.parametrize("name", games.PACKAGES)
def test_inspire_me_offers_every_kind_of_idea_and_never_the_same_twice_running(room, sit, name):
    gm = sit(room, room.server.open_table(name), "GM")
    ideas = content.inspiration(games.load(name))
    gm.open("Inspire me")
    for kind, row in zip(ideas, gm.panel.get_by_role("listitem").all(), strict=True):
        shown = ""
        for _ in range(2):
            row.get_by_role("button").click()
            expect(row.get_by_role("status")).not_to_have_text(shown)
            shown = row.get_by_role("status").text_content()
            assert shown in ideas[kind]

    gm.open("Scenes and adventure")
    gm.tap("Add a character", within=gm.panel)
    gm.tap("Inspire me", within=gm.panel)
    field = gm.panel.get_by_label("Name", exact=True)
    expect(field).not_to_have_value("")
    assert field.input_value() in ideas["names"]
