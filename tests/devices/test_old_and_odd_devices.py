"""Old phones, dark screens, and a host on Windows."""

import sys
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.api.wire import picture, upload
from tests.scenarios.seated import at_table
from tests.server import Server

WITH_A_SPOILT_REGISTRY = """
import mimetypes
from oddtable.cli.main import main

for extension in (".js", ".css", ".svg"):
    mimetypes.add_type("text/plain", extension)
main()
"""


def test_files_have_their_own_types_whatever_the_system_calls_them(tmp_path):
    with Server(tmp_path / "data", command=(sys.executable, "-c", WITH_A_SPOILT_REGISTRY)) as server:
        for file, kind in {
            "table.js": "text/javascript",
            "freaks/theme.css": "text/css",
            "icon.svg": "image/svg+xml",
        }.items():
            assert server.http.get(f"/static/{file}").headers["content-type"].partition(";")[0] == kind


def test_a_browser_that_is_too_old_is_told_so_and_spends_no_link(room):
    gm = room.server.open_table("freaks")
    gm.send("renew_link", seat=gm.seat("Ada").id)
    link = f"{room.server.url}/t/{gm.table}/#seat={gm.view['seats'][1]['link']}"
    old, new = room.person("Old"), room.person("New")
    old.page.add_init_script("delete window.HTMLDialogElement")

    old.page.goto(link)

    expect(old.page.get_by_role("heading", name="This browser is too old")).to_be_visible()
    room.review("too-old", old)
    room.errors.clear()  # The page's own scripts fail in such a browser.
    new.page.goto(link)
    new.reads("Ada joins the table")


def test_a_transparent_picture_has_a_white_ground_in_dark_mode(painted_room):
    gm = painted_room.server.open_table("frankengame")
    clear = upload(gm, picture((80, 80), (0, 0, 0, 0), mode="RGBA"))
    gm.send("add_handout", title="The map", picture=clear)
    gm.send("show_handout", handout=gm.view["handouts"][0]["id"])
    ada = at_table(painted_room, gm.seat("Ada"))

    ada.page.emulate_media(color_scheme="dark")

    expect(ada.page.locator("body")).to_have_css("background-color", "rgb(18, 26, 22)")
    shown = Image.open(BytesIO(ada.page.get_by_role("img", name="The map").screenshot()))
    assert shown.convert("RGB").getpixel((40, 40)) == (255, 255, 255)


def test_ios_is_told_not_to_resize_text(server):
    """Only iOS resizes text, and it knows the property by this name alone."""
    assert "-webkit-text-size-adjust: 100%" in server.http.get("/static/base.css").text
