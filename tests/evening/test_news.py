"""What happens to someone comes into their view, wherever they are on the page."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP

SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
LONG_TEXT = "All work and no play.\n" * 40
PLACES = "all => all.map(one => JSON.stringify(one.getBoundingClientRect()))"


@pytest.fixture
def seats(room):
    """A GM, Ada and Bo, as scripts, in Frankengame's first scene."""
    gm = room.server.open_table("frankengame", start="now")
    ada, bo = gm.seat("Ada"), gm.seat("Bo")
    ada.send("pick_character", name="Dumpling")
    bo.send("pick_character", name="Professor Gherkin")
    gm.send("open_scene", scene=gm.view["scenes"][0]["id"])
    return gm, ada, bo


def told(person, words=""):
    return person.page.locator("#told").get_by_role("button", name=words)


def handout(gm, title):
    gm.send("add_handout", title=title, text=f"The text of {title}.\n{LONG_TEXT}")
    return gm.view["handouts"][-1]["id"]


def reads_handout(person, title):
    expect(person.page.locator("#handouts").get_by_text(f"The text of {title}")).to_be_in_viewport()


def test_a_free_roll_is_told_wherever_its_result_is_out_of_sight(room, sit, seats):
    gm, seat, _ = seats
    gm.send("show_handout", handout=handout(gm, "The will"))
    ada = sit(room, seat, "Ada", SMALL_PHONE)

    def roll(number):
        ada.open("Roll dice")
        ada.fill("Dice", f"1d1+{number - 1}", within=ada.panel)
        ada.tap("Roll", exact=True, within=ada.panel)
        return f"Ada rolls 1d1+{number - 1}: {number}."

    expect(ada.page.locator("#latest").get_by_text(roll(2))).to_be_in_viewport()
    expect(told(ada)).to_have_count(0)

    ada.page.locator("#now").evaluate("pane => pane.scrollTo(0, pane.scrollHeight)")
    expect(told(ada, roll(3))).to_be_in_viewport(ratio=1)

    ada.tap("Sheets", exact=True)
    ada.press(told(ada, roll(4)))
    expect(ada.page.locator("#log > :last-child .die")).to_be_in_viewport()
    expect(told(ada)).to_have_count(0)


def test_a_turned_down_proposal_is_told_to_its_proposer_alone(room, sit, seats):
    gm, seat, other = seats
    ada, bo = sit(room, seat, "Ada"), sit(room, other, "Bo")
    seat.send("propose_test", stat="physical")
    gm.send("drop_proposal", proposal=seat.view["prompt"]["proposal"])
    expect(told(ada, "Dumpling’s proposal")).to_be_visible()

    gm.send("say", text="Not now.", to=other.id)
    expect(told(bo)).to_have_text(["GM whispers to Bo: Not now."])


def test_a_turned_down_character_is_told_over_an_open_panel(room, sit, seats):
    gm, seat, _ = seats
    newcomer = gm.seat("Cy")
    newcomer.send("import_character", file=seat.request("GET", f"/characters/{seat.view['character']}").text)
    cy = sit(room, newcomer, "Cy")
    cy.open("Rules")
    gm.send("decline_character", seat=newcomer.id, reason="We have one.")
    expect(told(cy, "is turned down. We have one.")).to_be_in_viewport(ratio=1)
    room.review("news-over-a-panel", cy)

    cy.press(told(cy))
    expect(cy.panel).to_be_hidden()
    expect(cy.page.locator("#log").get_by_text("We have one.")).to_be_in_viewport()


def test_a_correction_concerns_its_player_unless_the_character_is_hidden(seats):
    gm, ada, bo = seats
    hidden = next(one["id"] for one in gm.view["cast"] if one["hidden"])
    for character in (ada.view["character"], hidden):
        gm.send("correct", character=character, sheet={"description": "Taller."})
    assert [entry.get("concerns") for entry in bo.log[-2:]] == [[ada.id], None]


def test_a_handout_comes_into_view_out_of_order_and_when_shown_again(room, sit, seats):
    gm, seat, _ = seats
    first, second = handout(gm, "The will"), handout(gm, "The map")
    ada, tv = sit(room, seat, "Ada", SMALL_PHONE), sit(room, gm, "TV", LAPTOP)
    tv.page.goto(f"{tv.page.url}?as=screen")
    tv.settle()
    for shown, title in [(second, "The map"), (first, "The will")]:
        gm.send("show_handout", handout=shown)
        reads_handout(ada, title)
        reads_handout(tv, title)

    ada.tap("Sheets", exact=True)
    gm.send("undo")
    expect(ada.page.locator("#handouts .handout")).to_have_count(1)
    gm.send("show_handout", handout=first)
    ada.press(told(ada, "A handout: The will"))
    reads_handout(ada, "The will")


def test_a_handout_that_comes_with_an_outcome_waits_in_the_bar_until_the_next_adventure(room, sit, seats):
    gm, seat, _ = seats
    scene, outcome = (
        gm.view["scenes"][0]["id"],
        {"text": "The oven opens.", "handout": handout(gm, "The will")},
    )
    gm.send("edit_scene", scene=scene, outcomes=[outcome])
    ada = sit(room, seat, "Ada", SMALL_PHONE)
    gm.send("finish_scene", scene=scene, outcome=0)
    expect(told(ada, "The will")).to_be_visible()
    expect(ada.page.locator("#telling").get_by_text("The oven opens.")).to_be_in_viewport()
    gm.send("open_scene", scene=gm.view["scenes"][1]["id"])
    expect(ada.page.get_by_text("The text of The will")).to_be_hidden()
    expect(told(ada, "The will")).to_be_visible()

    gm.send("end_story")
    gm.send("load_adventure", adventure="frankengame-introduction")
    expect(told(ada, "The will")).to_have_count(0)


def test_a_handout_is_hidden_under_the_x_card_and_shown_again_later(room, sit, seats):
    host, seat, _ = seats
    host.send("show_handout", handout=handout(host, "The nest"), to=seat.id)
    gm, ada = sit(room, host, "GM"), sit(room, seat, "Ada")
    ada.tap("X-card")
    gm.sees("You can still undo, hide a handout", "#pause")
    gm.open("Handouts")
    gm.tap("Hide it again")
    expect(ada.page.locator("#handouts")).to_be_hidden()

    host.send("resume")
    gm.tap("Show to Ada", within=gm.panel.locator(".handout", has_text="The nest"))
    reads_handout(ada, "The nest")


def test_the_bar_covers_nothing_and_moves_nothing(room, sit, seats):
    gm, seat, _ = seats
    gm.send("call_test", actor={"character": seat.view["character"], "stat": "physical"})
    ada = sit(room, seat, "Ada", SMALL_PHONE)
    others = ada.page.locator("main, #prompt .primary:visible, .x-card, .tabs")
    before = others.evaluate_all(PLACES)

    gm.send("say", text=LONG_TEXT, to=seat.id)
    expect(told(ada, "whispers")).to_be_in_viewport(ratio=1)
    assert others.evaluate_all(PLACES) == before
    bar, x_card, main = (ada.page.locator(part).bounding_box() for part in ("#told", ".x-card", "main"))
    assert bar["y"] + bar["height"] <= main["y"]
    assert bar["x"] + bar["width"] <= x_card["x"]


def test_a_seats_new_code_comes_into_view_and_puts_the_last_one_away(room, sit, seats):
    host, _, _ = seats
    for number in range(8):
        host.seat(f"Guest {number}")
    gm = sit(room, host, "GM", SMALL_PHONE)
    gm.open("Invite and seats")
    for name in ("Guest 7", "Ada"):
        gm.tap(f"New link for {name}")
        expect(gm.panel.get_by_role("listitem").filter(has_text=name).locator(".qr")).to_be_in_viewport(
            ratio=0.99
        )
        expect(gm.page.locator(".qr:visible")).to_have_count(1)
    room.review("new-link", gm)


def test_the_recap_follows_an_undo(room, seats):
    host, _, _ = seats
    host.send("open_scene", scene=host.view["scenes"][1]["id"])
    host.send("roll", dice="1d1+6")
    gm = room.person("GM", LAPTOP)
    gm.page.goto(room.server.host_link)
    gm.tap("Resume")
    recap = gm.page.locator("#recap")
    expect(recap).to_contain_text("rolls 1d1+6")

    gm.tap("Undo")
    expect(recap).not_to_contain_text("rolls 1d1+6")
    expect(recap).to_contain_text("A Mob, by Appointment")
    gm.open("Recap")
    host.send("undo")
    for shown in (recap, gm.panel):
        expect(shown).not_to_contain_text("A Mob, by Appointment")
        expect(shown).to_contain_text("Everything Must Go")


def test_saving_the_adventures_notes_repeats_nothing_in_the_story(seats):
    gm, ada, _ = seats
    stories = [seat.request("GET", "/transcript").text for seat in (gm, ada)]
    log = ada.log
    gm.send("set_premise", **gm.view["premise"] | {"notes": "The butler did it."})
    assert gm.view["premise"]["notes"] == "The butler did it."
    assert [seat.request("GET", "/transcript").text for seat in (gm, ada)] == stories
    assert ada.log == log

    gm.send("set_premise", **gm.view["premise"] | {"introduction": "It rains."})
    assert ada.log[-1]["text"].endswith("It rains.")
