"""Takes the manual's pictures, by playing the start of a real evening."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import LAPTOP, Room, launch
from tests.docs.reference import ROOT
from tests.server import Server

FOLDER = ROOT / "docs" / "pictures"
GAP = 24
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "color_scheme": "dark"}


def screenshot(person):
    person.page.mouse.move(0, 0)
    person.page.wait_for_load_state("networkidle")
    return Image.open(BytesIO(person.page.screenshot()))


def save(name, *people):
    """Their screens, side by side."""
    screens = list(map(screenshot, people))
    picture, left = Image.new("RGBA", (sum(one.width + GAP for one in screens) - GAP, screens[0].height)), 0
    for screen in screens:
        picture.paste(screen, (left, 0))
        left += screen.width + GAP
    picture.save(FOLDER / f"{name}.webp", quality=70, method=6)


def roll(player, gm):
    player.tap("Roll", within=player.prompt)
    gm.sees("Work out where", "#latest")
    return gm.page.locator("#latest").inner_text()


def play(room):
    host = room.person("Host", LAPTOP)
    host.page.goto(room.server.host_link)
    host.sees("Start a table")
    save("start", host)

    gm, first = room.start("Frankengame", "now"), room.person("Player one", PHONE)
    first.page.goto(room.invite)
    first.fill("Your name", first.name)
    save("invite", gm, first)

    first.tap("Take a seat")
    first.tap("Dumpling")
    second = room.join("Player two", PHONE)
    second.tap("Professor Gherkin")
    gm.tap("Begin: Everything Must Go")
    gm.tap("Log and chat")
    gm.choose("Professor Gherkin")
    gm.choose("Work out where")
    gm.tap("Call it")
    second.sees("Waiting on you", "#waiting")
    save("call", gm, second)

    while "success" not in roll(second, gm):
        gm.tap("Undo")
    first.sees("success", "#latest")
    save("table", gm, first)


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as playwright,
    ):
        play(Room(launch(playwright), server))
