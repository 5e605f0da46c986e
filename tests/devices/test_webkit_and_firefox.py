"""In the engines of iPhones and of Firefox, a player joins, makes a character, rolls and reconnects."""

import sys

import pytest
from selenium.webdriver import Keys

from tests.devices.other_browsers import firefox, webkit

ONLY_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK's driver is for Linux.")


@pytest.fixture(scope="module", params=[pytest.param(webkit, marks=ONLY_LINUX), firefox])
def tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as tab:
        yield tab


def join(tab, gm):
    tab.go(f"{gm.server.url}/t/{gm.table}/#invite={gm.invite}")
    tab.fill("Your name", "Ada")
    tab.tap("Take a seat")
    tab.wait_until_live()
    tab.watch_for_errors()


def make_a_frank(tab, gm):
    seat = gm.view["seats"][1]["id"]
    for stat in ("Physical", "Physical", "Mental", "Mental", "Social"):
        tab.tap(f"Raise {stat}")
    tab.tap("These are my stats")
    for bonus, knack in enumerate(["Lifting", "Looming", "Lurching"], start=1):
        tab.fill(f"+{bonus} when", knack)
    tab.tap("Hand them in")
    gm.send("approve_slips", seat=seat)
    gm.send("open_pot", first=seat)
    for _ in range(3):
        tab.tap("Draw a slip")
    tab.tap("Throw the switch")
    tab.fill("What is it called?", "Zoë")
    tab.tap("Get off the slab")


def make_a_freak(tab, gm):
    tab.fill("Name", "Zoë")
    tab.fill("Kind of monster", "Ghoul")
    tab.fill("Monstrous quality 1", "Gnaws")
    tab.fill("Redeeming quality 1", "Kind")
    tab.tap("On to the traits")
    tab.choose("Body")
    tab.tap("On to the skills")
    for trait, slots in {"Mind": 2, "Body": 3, "Coordination": 2, "Self": 2}.items():
        tab.sees(f"{trait} skills", "#prompt form.urgent h2")
        for slot in range(slots):
            tab.find("form.urgent input:invalid").send_keys(f"{trait} {slot}")
        tab.tap("Keep these skills")
    for slot in range(1, 7):
        tab.fill(f"Asset {slot}", f"Fork {slot}")
    tab.tap("Join the show")


def make_an_adventurer(tab, gm):
    tab.fill("Name", "Zoë")
    tab.choose("Technology")
    tab.choose("Deception")
    tab.tap("Join the group")


def roll_a_test(tab, gm):
    gm.send("call_test", actor={"character": gm.view["cast"][0]["id"]})
    tab.tap("Roll", "#prompt form.urgent .primary")


def roll_an_action(tab, gm):
    gm.send("call_action", character=gm.view["cast"][0]["id"], skill="Body 0")
    tab.tap("Roll", "#prompt form.urgent .primary")


def roll_in_a_scene(tab, gm):
    gm.send("add_scene", title="The bridge")
    gm.send("roll_struggle")
    gm.send("open_scene", scene=gm.view["scenes"][0]["id"])
    tab.fill("What do you do?", "I oil it.")
    tab.tap("Roll", "#prompt form.urgent .primary")


def reconnect(tab, gm):
    gm.server.kill()
    try:
        tab.find("#offline")
    finally:
        gm.server.start()
    gm.send("say", text="Welcome back")
    tab.sees("Welcome back", "#log")
    tab.wait_until_live()


@pytest.mark.parametrize(
    ("game", "make_a_character", "roll"),
    [
        ("frankengame", make_a_frank, roll_a_test),
        ("freaks", make_a_freak, roll_an_action),
        ("friction", make_an_adventurer, roll_in_a_scene),
    ],
    ids=["frankengame", "freaks", "friction"],
)
def test_a_player_joins_makes_a_character_rolls_and_reconnects(tab, server, game, make_a_character, roll):
    gm = server.open_table(game)
    join(tab, gm)

    make_a_character(tab, gm)
    tab.sees("Zoë", "#cast")

    roll(tab, gm)
    rolled = gm.log[-1]
    assert "Zoë" in rolled["text"]
    tab.wait_for(f"#log [data-number='{rolled['number']}'] .die")

    reconnect(tab, gm)
    assert not tab.errors


def test_the_host_starts_a_table_and_opens_a_panel(tab, server):
    tab.go(server.host_link)
    tab.tap("Start now")
    tab.wait_until_live()
    tab.watch_for_errors()
    tab.tap("More")
    tab.tap("Roll dice", "#panel button")
    tab.tap("Roll", "#panel form .primary")
    tab.sees("GM rolls 2d6", "#log")
    assert not tab.errors


def test_a_player_opens_the_picture_draws_a_dot_and_places_a_face(tab, server):
    gm = server.open_table("frankengame", start="now")
    join(tab, gm)
    tab.tap("Dumpling")
    gm.send("open_scene", scene=gm.view["scenes"][0]["id"])
    gm.send("let_players_draw", allowed=True)
    tab.wait_for(".may-draw")
    tab.tap("Full screen")
    tab.tap("Draw", "#viewer button")
    tab.tap("", "#viewer [data-canvas]")
    tab.tap("Dumpling", ".canvas-tray button")
    tab.find("#viewer .canvas-face", "Dumpling")
    tab.find("#viewer .canvas-strokes g .ink")
    [stroke] = gm.view["canvases"][0]["strokes"]
    assert list(map(int, stroke["points"].split(","))) == pytest.approx([5000, 5000], abs=100)
    assert not tab.errors


def test_a_roll_tumbles_and_shift_enter_breaks_a_line(tab, server):
    gm = server.open_table("frankengame")
    join(tab, gm)
    tab.tap("Sheets")
    tab.find("#sound", "Mute")
    tab.run("addEventListener('animationstart', (one) => (document.body.dataset.ran += one.animationName))")
    gm.send("roll", dice="2d6")
    tab.wait_for("body[data-ran*=die-bounce]")

    tab.tap("Log", ".tabs button")
    tab.fill("Message", f"One{Keys.SHIFT}{Keys.ENTER}")
    tab.fill("Message", f"Two{Keys.ENTER}")
    tab.sees("One\nTwo", "#log")
    assert not tab.errors
