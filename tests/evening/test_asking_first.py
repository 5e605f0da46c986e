"""One tap never destroys work unasked, and no shared control is offered that would only be refused."""

from playwright.sync_api import expect

from tests.browser import LAPTOP


def declines(person, button, **options):
    """Taps it, answers no, and gives the question. The table must not have changed."""
    page = person.page
    version = page.locator("body").get_attribute("data-version")
    page.evaluate("() => { window.asked = []; window.confirm = (question) => !asked.push(question); }")
    person.tap(button, **options)
    assert page.locator("body").get_attribute("data-version") == version
    (question,) = page.evaluate("asked")
    return question


def test_a_ready_made_frank_does_not_replace_one_in_mid_draw_unasked(room, sit):
    gm = room.server.open_table("frankengame")
    slips = [{"text": f"Knack {bonus}", "stat": "mental", "bonus": bonus} for bonus in (1, 2, 3)]
    for name in ("Bo", "Ada"):
        seat = gm.seat(name)
        seat.send("choose_stats", stats={"physical": 2, "mental": 3, "social": 3})
        seat.send("write_slips", slips=slips)
        gm.send("approve_slips", seat=seat.id)
    gm.send("open_pot", first=seat.id)
    ada = sit(room, seat, "Ada")
    ada.unfold("Pick a ready-made character")
    assert (
        declines(ada, "Dumpling") == "Play Dumpling? The character that you are making will be thrown away."
    )
    assert seat.view["making"]

    ada.page.evaluate("() => { window.confirm = () => true; }")
    ada.tap("Dumpling")
    ada.reads("Ada plays Dumpling.")


def test_opening_a_scene_asks_first_while_a_roll_waits(room, sit):
    host = room.server.open_table("freaks", start="now")
    seat = host.seat("Ada")
    seat.send("pick_character", name="Gerald")
    host.send("call_action", character=seat.view["character"])
    gm = sit(room, host, "GM", LAPTOP)
    assert declines(gm, "Begin:").startswith("Waiting on Ada")

    gm.open("Scenes and adventure")
    gm.tap("New scene")
    gm.fill("Title", "The cellar", within=gm.panel)
    assert declines(gm, "Save and open it").startswith("Waiting on Ada")
    expect(gm.panel.get_by_label("Title", exact=True)).to_have_value("The cellar")


def test_what_the_gm_has_prepared_is_not_thrown_away_unasked(room, sit):
    host = room.server.open_table("frankengame")
    host.send("add_seat", name="Gran")
    host.send("add_handout", title="The <will>", text="To my cat.")
    host.send("add_clock", title='The "mob"')
    host.send("add_scene", title="The cellar")
    gm = sit(room, host, "GM", LAPTOP)

    gm.open("Invite and seats")
    assert declines(gm, "New link for Gran").startswith("Gran will need a phone")
    gm.open("Handouts")
    assert declines(gm, "Remove") == "Throw away the handout “The <will>”?"
    gm.open("Clocks")
    assert declines(gm, "Remove") == 'Throw away the clock “The "mob"”?'
    gm.open("Scenes and adventure")
    gm.tap("Edit The cellar")
    assert declines(gm, "Remove") == "Throw away the scene “The cellar”?"


def test_friction_offers_to_open_a_scene_only_between_scenes(room, sit):
    host = room.server.open_table("friction", start="now")
    host.seat("Ada").send("pick_character", name="Brannock Slag")
    first, second = host.view["scenes"][:2]
    gm = sit(room, host, "GM", LAPTOP)
    gm.open("Scenes and adventure")
    opening = gm.panel.get_by_role("button", name=f"Open {second['title']}")
    expect(opening).to_have_count(0)
    host.send("roll_struggle")
    expect(opening).to_be_visible()

    gm.tap(f"Open {first['title']}")
    gm.open("Scenes and adventure")
    expect(opening).to_have_count(0)
    assert declines(gm, "End", exact=True).endswith("Its outcome is decided as things stand.")
    gm.tap("New scene")
    expect(gm.panel.get_by_role("button", name="Save the scene")).to_be_visible()
    expect(gm.panel.get_by_role("button", name="Save and open it")).to_have_count(0)
