"""Every shared page can be used: by axe's rules, at 320 px, by thumb, by keyboard and on poor Wi-Fi."""

import pytest
from playwright.sync_api import expect

from oddtable import games
from oddtable.table import content

TV = {"viewport": {"width": 1920, "height": 1080}}
LAPTOP_AT_DOUBLE_SIZE = {"viewport": {"width": 640, "height": 360}, "device_scale_factor": 2}
every_game = pytest.mark.parametrize("name", games.PACKAGES)

# Links inside a sentence, and the sentences of the log, are as tall as their text.
SMALL_TARGETS = """[...document.querySelectorAll("button, a, select, textarea, input, summary")]
    .filter((one) => one.checkVisibility() && !one.matches(".term, .line summary"))
    .filter((one) => {
        const { width, height } = (one.closest("label.check") ?? one).getBoundingClientRect();
        return Math.min(width, height) < 43.5;
    })
    .map((one) => one.outerHTML.slice(0, 120))"""


def review(room, step, person):
    room.review(step, person)
    assert person.page.evaluate(SMALL_TARGETS) == [], step


def busy_table(server, name):
    gm = server.open_table(name, start="now", rules={"physical_dice": True})
    ada = gm.seat("Ada")
    ada.send("pick_character", name=content.ready_made(games.load(name))[0].name)
    if name == "friction":
        gm.send("roll_struggle")
    gm.send("open_scene", scene=gm.view["scenes"][0]["id"])
    gm.send("add_seat", name="Dee", role="gm")
    gm.send("add_clock", title="Dawn")
    gm.send("add_handout", title="A note", text="Run.")
    gm.send("show_handout", handout=gm.view["handouts"][-1]["id"])
    ada.send("add_boundary", kind="lines", topic="Spiders")
    ada.send("say", text="W" * 200, to=gm.id)
    ada.send("roll", dice="12d6+20d20")
    gm.send("undo")
    return gm, ada


@every_game
def test_every_panel(room, sit, name):
    gm = sit(room, busy_table(room.server, name)[0], "GM")
    gm.tap("More")
    review(room, f"{name}-menu", gm)
    for tool in gm.panel.locator("[data-panel]").all_text_contents():
        gm.tap(tool, within=gm.panel)
        expect(gm.page.locator("#panel-title")).not_to_have_text("More")
        gm.panel.locator(".fold").evaluate_all("folds => folds.forEach((fold) => (fold.open = true))")
        review(room, f"{name}-{tool}", gm)
        gm.tap("Back", exact=True)
    gm.tap("Scenes and adventure")
    gm.tap("Edit", within=gm.panel)
    gm.sees("To read aloud", "#panel")
    review(room, f"{name}-scene", gm)
    gm.tap("Close")
    gm.tap("Sheets")
    gm.tap("Correct")
    gm.unfold("Portrait")
    review(room, f"{name}-character", gm)


@every_game
def test_every_page(room, sit, name):
    gm, ada = busy_table(room.server, name)
    player = sit(room, ada, "Ada")
    for tab in ("Now", "Sheets", "Log"):
        player.tap(tab, within=player.page.get_by_role("navigation"))
        review(room, f"{name}-{tab}", player)
    table = player.page.url
    for page in ("rules", "guide", "sheet", f"sheet?character={ada.view['character']}"):
        player.page.goto(table + page)
        review(room, f"{name}-{page[:6]}", player)

    runner = sit(room, gm, "GM", TV)
    ada.send("pause")
    runner.sees("Paused", "#pause")
    review(room, f"{name}-paused", runner)
    for step, seat in [("acting", ada.id), ("screen", "screen")]:
        runner.page.goto(f"{table}?as={seat}")
        review(room, f"{name}-{step}", runner)

    me = sit(room, room.server.open_table(name, start="practice"), "Me")
    review(room, f"{name}-practice", me)
    me.tap("Player one", role="link")
    review(room, f"{name}-picking", me)
    me.page.context.clear_cookies()
    me.page.goto(f"{table}#invite={gm.invite}")
    expect(me.page.get_by_label("Your name")).to_be_visible()
    review(room, f"{name}-join", me)


def test_the_hosts_page(own_room):
    own_room.server.open_table("frankengame")
    host = own_room.person("Host")
    host.page.goto(own_room.server.url)
    review(own_room, "locked", host)
    host.page.goto(own_room.server.host_link)
    host.sees("Start a table")
    review(own_room, "home", host)


def test_a_roll_by_keyboard_alone_at_200_percent_zoom(room):
    def press(person, words):
        for _ in range(80):
            person.page.keyboard.press("Tab")
            if person.page.locator("button:focus", has_text=words).count():
                expect(person.page.locator(":focus")).to_be_in_viewport()
                person.page.keyboard.press("Enter")
                return person.settle()
        raise AssertionError(f"Tab never reaches {words}")

    gm, ada = room.start("Frankengame", "now"), room.person("Ada", LAPTOP_AT_DOUBLE_SIZE)
    ada.page.goto(room.invite)
    expect(ada.page.get_by_label("Your name")).to_be_focused()
    ada.page.keyboard.type("Ada\n")
    ada.settle()
    press(ada, "Dumpling")
    press(gm, "Begin")
    press(gm, "Call it")
    ada.sees("Waiting on you", "#waiting")
    press(ada, "Roll")
    expect(gm.page.locator("#log .die").first).to_be_visible()
    ada.sees("Dumpling", "#announcer")


@every_game
def test_a_players_first_page_with_its_art_is_under_100_kb_and_a_second_visit_under_15(room, name):
    gm, ada = room.server.open_table(name, start="now"), room.person("Ada")
    network, received = ada.page.context.new_cdp_session(ada.page), []
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda load: received.append(load["encodedDataLength"]))
    ada.page.goto(f"{room.server.url}/t/{gm.table}/#invite={gm.invite}")
    ada.fill("Your name", "Ada")
    ada.tap("Take a seat")
    ada.sees("Who will you be?")
    ada.page.wait_for_load_state("networkidle")
    assert 20_000 < sum(received) < 100_000

    received.clear()
    ada.page.reload(wait_until="networkidle")
    assert 1_000 < sum(received) < 15_000
