"""Takes the README's picture: a GM's laptop and a player's phone, in the middle of a real game."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import Room, launch
from tests.docs.reference import ROOT
from tests.server import Server

GAP = 24
PHONE = {"width": 390, "height": 800}


def play(room):
    gm = room.start("Frankengame", "now")
    first, second = room.join("Player one"), room.join("Player two")
    first.tap("Dumpling")
    second.tap("Professor Gherkin")
    gm.tap("Begin: Everything Must Go")
    gm.choose("Professor Gherkin")
    gm.choose("Work out where")
    gm.tap("Call it")
    second.tap("Roll", within=second.prompt)
    for person in (gm, first):
        person.sees("Work out where", "#latest")
        person.settle()
    gm.tap("Log and chat")
    gm.page.mouse.move(0, 0)
    first.page.set_viewport_size(PHONE)
    first.page.emulate_media(color_scheme="dark")
    return [Image.open(BytesIO(person.page.screenshot())) for person in (gm, first)]


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as playwright,
    ):
        laptop, phone = play(Room(launch(playwright), server))
    picture = Image.new("RGBA", (laptop.width + GAP + phone.width, laptop.height))
    picture.paste(laptop)
    picture.paste(phone, (laptop.width + GAP, (laptop.height - phone.height) // 2))
    picture.save(ROOT / "docs" / "table.png", optimize=True)
