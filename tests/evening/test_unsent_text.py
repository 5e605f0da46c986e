"""What was typed and not sent is not lost, and stays with the seat that typed it."""

from playwright.sync_api import expect

from tests.browser import LAPTOP


def test_unsent_text_waits_for_its_own_seat_until_it_is_sent(room, sit):
    host = room.server.open_table("frankengame")
    ada = host.seat("Ada").view["you"]["id"]
    gm = sit(room, host, "GM", LAPTOP)
    message, listener = gm.page.get_by_label("Message"), gm.page.get_by_label("To", exact=True)
    listener.select_option(label="Whisper to Ada")
    message.fill("The butler")

    gm.page.goto(f"{gm.page.url}?as={ada}")
    gm.settle()
    expect(message).to_have_value("")
    listener.select_option(label="Whisper to Ada")
    message.fill("Are you there?")
    gm.tap("Send", exact=True)
    expect(gm.page.locator("#log > :last-child p")).to_have_text("GM whispers to Ada:")

    gm.tap("Back to your seat", role="link")
    expect(message).to_have_value("The butler")
    expect(listener.locator(":checked")).to_have_text("Whisper to Ada")

    def new_scene():
        gm.open("Scenes and adventure")
        gm.press(gm.panel.locator("[data-panel=scene][data-id='']"))
        return gm.panel.locator("[data-command=add_scene]").get_by_label("Title")

    new_scene().fill("The cellar")
    expect(new_scene()).to_have_value("The cellar")
    gm.tap("Save the scene")
    expect(new_scene()).to_have_value("")


def test_unsent_text_comes_back_with_its_form_after_an_undo(room, sit):
    host = room.server.open_table("friction")
    seat = host.seat("Ada")
    ada = sit(room, seat, "Ada")
    name = ada.prompt.locator(".urgent").get_by_label("Name", exact=True)
    name.fill("Half a na")
    host.send("pick_character", name="Brannock Slag", acting_for=seat.view["you"]["id"])
    expect(name).to_have_count(0)
    host.send("undo")
    expect(name).to_have_value("Half a na")
