"""Reloads, restarts, sleeping phones and clumsy thumbs lose nothing and double nothing."""

from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.scenarios.seated import at_table, called_on

SCROLL_BACK = "(pane) => new Promise((done) => Object.assign(pane, {onscroll: done, scrollTop: 100}))"
MILLER = {"minion": {"name": "The miller", "number": 3}}


def numbers_shown(person):
    return person.page.locator("#log .entry").evaluate_all("all => all.map((one) => +one.dataset.number)")


def rolls(seat):
    return [entry for entry in seat.log if "faces" in entry]


def test_an_opposed_test_goes_on_through_a_reload_and_a_restart(room, gm):
    seat = gm.seat("Ada")
    called_on(gm, seat, "Dumpling", kind="attack", opponent=MILLER)
    laptop, ada = at_table(room, gm, LAPTOP), at_table(room, seat)

    laptop.page.reload()
    laptop.settle()
    laptop.tap("Stand your ground")
    ada.fill("Action dice", 1)
    room.server.kill()
    expect(ada.page.locator("#offline")).to_be_visible()
    room.server.start()
    ada.settle()

    expect(ada.page.get_by_label("Action dice")).to_have_value("1")
    ada.tap("Roll", within=ada.prompt)
    laptop.reads(rolls(gm)[0]["lines"][0]["text"])


class Airwaves:
    """Stands between a page and its table, and can lose what the table sends without a word."""

    def __init__(self, person):
        self.losing = False
        person.page.route_web_socket("**/live*", self._connect)

    def _connect(self, page):
        self.losing, self.page = False, page
        page.connect_to_server().on_message(
            lambda frame: None if self.losing or page is not self.page else page.send(frame)
        )


def behind_airwaves(room, seat):
    person = at_table(room, seat)
    airwaves = Airwaves(person)
    person.page.clock.install()
    person.page.reload()
    person.settle()
    return person, airwaves


def test_a_phone_that_slept_wakes_to_all_that_it_missed_once_each(room, gm):
    seat = gm.seat("Ada")
    ada, airwaves = behind_airwaves(room, seat)
    airwaves.losing = True
    for number in range(40):
        gm.send("say", text=f"Message {number}")
    assert "Message" not in ada.page.locator("#log").text_content()

    ada.page.clock.fast_forward("01:00:00")
    ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    ada.page.clock.fast_forward("00:11")
    ada.reads("Message 39")
    assert numbers_shown(ada) == [entry["number"] for entry in seat.log]


def test_opening_the_invite_again_gives_the_same_seat(room, gm):
    room.invite = f"{room.server.url}/t/{gm.table}/#invite={gm.invite}"
    ada = room.person("Ada")
    scanned_twice = room.person("Ada", context=ada.page.context)
    for tab in (ada, scanned_twice):
        tab.page.goto(room.invite)
    for tab in (ada, scanned_twice):
        tab.page.get_by_label("Your name").fill("Ada")
        tab.tap("Take a seat")
    gm.send("say", text="Welcome back")
    ada.page.goto(room.invite)
    expect(ada.page).to_have_url(room.invite.partition("#")[0])
    ada.reads("Welcome back")
    assert [seat["name"] for seat in gm.view["seats"]] == ["GM", "Ada"]


def test_a_new_phone_takes_over_the_seat_and_the_old_one_is_shut_out(room, gm):
    seat = gm.seat("Ada")
    gm.send("say", text="Psst", to=seat.id)
    laptop, old, new = at_table(room, gm, LAPTOP), at_table(room, seat), room.person("Ada")
    laptop.open("Invite and seats")
    laptop.tap("New link for Ada")
    link = laptop.page.get_by_label("One-time link for Ada").input_value()

    old.sees("no longer works", "#offline")
    assert seat.request("GET").status_code == 401
    new.page.goto(link)
    new.reads("Psst")
    assert "#" not in new.page.url
    old.page.reload()
    old.page.goto(link)
    old.sees("no longer works", "#uninvited")


def meanwhile(person, sender, command, **fields):
    version = sender.send(command, **fields)
    expect(person.page.locator("body")).to_have_attribute("data-version", str(version))


def keeps_typing_a_whisper(ada, gm, bo, bos_roll):
    page, message = ada.page, ada.page.get_by_label("Message")
    page.get_by_label("To", exact=True).select_option(label="Whisper to Bo")
    message.press_sequentially("Run away")
    message.press("Home")
    page.locator("#scroll").evaluate(SCROLL_BACK)
    meanwhile(ada, bo, "roll_test", **bos_roll)
    meanwhile(ada, gm, "add_seat", name="Cy")
    page.keyboard.type("Do not ")
    expect(message).to_have_value("Do not Run away")
    assert page.locator("#scroll").evaluate("(pane) => pane.scrollTop") == 100
    message.press("Enter")
    ada.reads("Ada whispers to Bo")


def keeps_dragging_a_slider(ada, gm):
    page, slider = ada.page, ada.page.get_by_role("slider")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2)
    most = slider.input_value()
    meanwhile(ada, gm, "set_rules", rules={"physical_dice": True})
    assert slider.input_value() == most != "1"
    page.mouse.move(box["x"], box["y"] + box["height"] / 2)
    page.mouse.up()
    expect(slider).to_have_value("1")


def keeps_filling_in_a_panel(ada, gm):
    ada.tap("Roll dice")
    ada.fill("Dice", "3d8", within=ada.panel)
    meanwhile(ada, gm, "set_rules", rules={"physical_dice": False})
    expect(ada.panel.locator("[name=dice]")).to_have_value("3d8")
    expect(ada.panel.locator("[name=dice]")).to_be_focused()


def test_anothers_roll_disturbs_nothing_that_i_am_doing(room, gm):
    seat, bo = gm.seat("Ada"), gm.seat("Bo")
    called_on(gm, seat, "Dumpling")
    bos_roll = called_on(gm, bo, "Professor Gherkin")
    for number in range(28):
        gm.send("say", text=f"Message {number}")
    ada = at_table(room, seat, LAPTOP)
    keeps_typing_a_whisper(ada, gm, bo, bos_roll)
    keeps_dragging_a_slider(ada, gm)
    keeps_filling_in_a_panel(ada, gm)


def test_a_double_tap_and_a_lost_reply_each_make_one_roll(room, gm):
    seat = gm.seat("Ada")
    called_on(gm, seat, "Dumpling")
    ada, airwaves = behind_airwaves(room, seat)
    ada.prompt.get_by_role("button", name="Roll").dblclick()
    ada.settle()
    assert len(rolls(gm)) == 1
    expect(ada.page.locator(".refusal, .toast")).to_have_count(0)

    ada.open("Roll dice")
    version, airwaves.losing = gm.view["version"], True
    ada.panel.get_by_role("button", name="Roll", exact=True).click()
    while gm.view["version"] == version:
        ada.page.evaluate("0")
    ada.page.clock.fast_forward("00:11")
    ada.settle()
    assert len(rolls(gm)) == 2
    assert numbers_shown(ada) == [entry["number"] for entry in seat.log]


def test_everything_works_on_plain_http_under_another_name(room):
    gm = room.person("GM", LAPTOP)
    gm.page.goto(room.server.host_link.replace("127.0.0.1", "laptop.test"))
    gm.tap("Start now", within=gm.page.get_by_role("article", name="Frankengame"))
    assert gm.page.evaluate("[isSecureContext, !!navigator.clipboard, !!crypto.randomUUID]") == [False] * 3

    gm.tap("Copy link")
    gm.page.get_by_label("Message").press("ControlOrMeta+V")
    room.invite = gm.page.get_by_label("Message").input_value()
    assert room.invite.startswith(f"http://laptop.test:{room.server.port}/t/")
    ada = room.join("Ada")
    ada.tap("Dumpling")
    ada.open("Roll dice")
    ada.tap("Roll", within=ada.panel, exact=True)
    gm.reads("Ada rolls 2d6")
