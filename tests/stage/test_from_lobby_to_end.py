"""What new users meet on the way from the lobby to the end, on laptops, tablets, phones and a TV."""

import pytest
from playwright.sync_api import expect

from tests.forms.steps import reload, seated, shows_version
from tests.scenarios.seated import at_table

HD = {"viewport": {"width": 1280, "height": 720}}
UPRIGHT, SIDEWAYS = {"width": 820, "height": 1180}, {"width": 1180, "height": 820}
BACKGROUND = "part => getComputedStyle(part).backgroundColor"


@pytest.fixture
def host(room):
    return room.server.open_table("frankengame", start="now")


def open_scene(host, at):
    return host.send("open_scene", scene=host.view["scenes"][at]["id"])


def hand_in_slips(seat):
    slips = [{"text": f"Juggling {bonus} eels", "stat": "social", "bonus": bonus} for bonus in (1, 2, 3)]
    seat.send("quick_start", stats={"physical": 3, "mental": 3, "social": 2}, slips=slips)


def face(person, name):
    return person.page.locator("#faces .stage-face", has_text=name)


def test_the_code_stays_through_slips_and_whispers_until_the_gm_reads_them(room, host):
    gm, ada = at_table(room, host, HD), host.seat("Ada")
    code, begin = gm.page.locator("#invite .qr"), gm.page.get_by_role("button", name="Begin")
    leading = begin.evaluate(BACKGROUND)
    hand_in_slips(ada)
    gm.sees("Juggling", "#prompt")
    expect(code).to_be_in_viewport(ratio=1)
    expect(gm.prompt.get_by_text("Juggling 1 eels")).to_be_hidden()
    assert begin.evaluate(BACKGROUND) != leading

    gm.tap("Read the slips")
    reload(gm)
    expect(gm.prompt.get_by_text("Juggling 1 eels")).to_be_visible()
    expect(code).to_be_hidden()

    gm.unfold("Show the QR code")
    ada.send("say", text="Psst", to=host.id)
    expect(gm.page.get_by_role("button", name="Read a whisper")).to_be_in_viewport()
    expect(gm.page.locator("header, main").get_by_text("Psst").locator("visible=true")).to_have_count(0)
    gm.tap("Read a whisper")
    expect(gm.page.locator("#log").get_by_text("Psst")).to_be_in_viewport()
    expect(code).to_be_hidden()


def test_a_phone_shows_the_pot_first_and_at_the_end_the_end(room, host):
    ada, bo = host.seat("Ada"), host.seat("Bo")
    for seat in (ada, bo):
        hand_in_slips(seat)
    waiting = at_table(room, bo)
    host.send("open_pot", first=ada.id, approve=True)
    expect(waiting.page.locator(".cauldron")).to_be_in_viewport(ratio=0.99)

    late = at_table(room, host.seat("Cy"))
    open_scene(host, -1)
    host.send("end_story")
    expect(late.page.get_by_role("heading", name="The End")).to_be_in_viewport(ratio=1)
    expect(late.page.locator("#latest")).to_be_hidden()


def test_a_tv_shows_the_handout_of_this_scene_after_a_reload_and_none_from_before(room, host):
    open_scene(host, 0)
    for title in ("Second", "First"):
        host.send("add_handout", title=title, text=f"Shown {title}")
    for handout in host.view["handouts"][:-3:-1]:
        host.send("show_handout", handout=handout["id"])
    tv = at_table(room, host, HD)
    tv.page.goto(f"{tv.page.url}?as=screen")
    expect(tv.page.locator(".handout:visible")).to_contain_text("Shown Second")

    open_scene(host, 1)
    reload(tv)
    expect(tv.page.locator(".handout:visible")).to_have_count(0)


def test_a_fight_by_touch_on_a_tablet_that_is_turned(room, host):
    seat = seated(host, "Ada", "Dumpling")
    open_scene(host, 0)
    gm, ada = at_table(room, host, {"viewport": UPRIGHT, "has_touch": True}), at_table(room, seat)
    face(ada, "Bailiff Tallow").tap()
    gm.sees("Dumpling proposes a Physical attack against Bailiff Tallow", "#prompt")
    expect(face(gm, "Dumpling")).to_be_in_viewport(ratio=1)
    expect(gm.prompt.get_by_role("button", name="Confirm the test")).to_be_in_viewport(ratio=0.99)
    gm.tap("Turn it down")

    gm.page.set_viewport_size(SIDEWAYS)
    heading = gm.page.locator("#sheets .scene h2")
    expect(heading).to_be_in_viewport(ratio=1)
    gm.page.locator("#others").scroll_into_view_if_needed()
    for at in range(1, len(host.view["scenes"])):
        shows_version(gm, open_scene(host, at))
    expect(heading).to_be_in_viewport(ratio=1)

    for name in ("The Repossessor", "Dumpling"):
        face(gm, name).tap()
    gm.tap("Call the attack")
    ada.sees("The Repossessor attacks Dumpling", "#prompt")
    expect(gm.panel).to_be_hidden()
    expect(gm.prompt.get_by_role("button", name="Refuse the trait")).to_have_count(0)

    host.send("add_scene", title="Afterwards")
    shows_version(gm, open_scene(host, -1))
    ways_on = gm.page.locator("#onward button")
    assert len({one.bounding_box()["y"] for one in ways_on.all()}) == 1 < ways_on.count()


def test_an_unseen_roll_stops_being_news_when_a_scene_opens(room, host):
    ada = at_table(room, seated(host, "Ada", "Dumpling"))
    ada.tap("Sheets")
    host.send("roll", dice="2d6")
    ada.sees("2d6", "#told")
    open_scene(host, 0)
    expect(ada.page.locator("#told > button")).to_have_text(["The scene: Everything Must Go"])


def test_a_refusal_goes_once_it_is_answered_and_a_spent_struggle_leads_to_the_end(room):
    host = room.server.open_table("friction")
    for title in ("The pit", "The pendulum"):
        host.send("add_scene", title=title)
    seat = seated(host, "Ada", "Brannock Slag")
    host.send("roll_struggle")
    host.send("raise_struggle", amount=10)
    ada, gm = at_table(room, seat), at_table(room, host, HD)
    *scenes, last = [scene["id"] for scene in host.view["scenes"]]
    for scene in scenes:
        host.send("begin_scene", scene=scene, weights={scene: 2})
        host.send("correct_scene", scene=scene, successes=2)
        host.send("resolve_scene", scene=scene)
    host.send("begin_scene", scene=last, weights={last: host.view["prompt"]["whole_reserve"]})
    ada.tap("Roll Melee")
    expect(ada.page.locator(".refusal")).to_contain_text("First say aloud")
    ada.fill("What do you do?", "Digs")
    expect(ada.page.locator(".refusal, [aria-invalid]")).to_have_count(0)

    host.send("correct_scene", scene=last, successes=40)
    host.send("resolve_scene", scene=last)
    expect(gm.prompt.locator(".primary")).to_have_text(["End the adventure"])
