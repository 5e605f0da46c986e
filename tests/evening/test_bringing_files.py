"""Long adventures, a GM's notes and files of the wrong kind, on the page, the API and the command line."""

import subprocess
import sys
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from oddtable.core.toml_files import HANDOUT_LIMIT
from oddtable.core.values import PROSE_LIMIT
from tests.api.wire import refused
from tests.browser import LAPTOP

FULL = "🧟" * PROSE_LIMIT


def oddtable(*words):
    return subprocess.run([sys.executable, "-m", "oddtable", *words], capture_output=True, text=True)


def offer_adventure(gm, file):
    gm.page.get_by_label("Adventure file").set_input_files(file)
    gm.tap("Load", exact=True)


def at_the_file_field(room, sit, seat):
    gm = sit(room, seat, "GM", LAPTOP)
    gm.open("Scenes and adventure")
    gm.unfold("Load an adventure from a file")
    return gm


def test_a_hundred_full_handouts_are_saved_and_loaded(room, server, sit, download):
    author, by_script, by_page = (server.open_table("frankengame") for _ in range(3))
    author.send("add_scene", title="The library")
    for number in range(HANDOUT_LIMIT):
        author.send("add_handout", title=f"Volume {number}", text=FULL)
    file = download(at_the_file_field(room, sit, author), "Save to a file")
    assert file.read_bytes() == author.request("GET", "/adventure").content

    by_script.send("load_adventure", file=file.read_text("utf-8"))
    gm = at_the_file_field(room, sit, by_page)
    offer_adventure(gm, file)
    expect(gm.panel.locator("li b")).to_have_text(["The library"])
    for seat in (by_script, by_page):
        assert [one["text"] for one in seat.view["handouts"]] == [FULL] * HANDOUT_LIMIT


def test_only_the_gms_file_of_their_own_character_has_notes(server):
    gm = server.open_table("frankengame")
    ada = gm.seat("Ada")
    ada.send("pick_character", name="Dumpling")
    gm.send("add_character", sheet={"name": "Igor"}, hidden=False, notes="A secret twin.")
    dumpling, igor = (one["id"] for one in gm.view["cast"])
    gm.send("correct", character=dumpling, notes="A secret past.")

    for seat, path in [(ada, igor), (ada, dumpling), (gm, dumpling), (gm, f"{igor}?as={ada.id}")]:
        assert "secret" not in seat.request("GET", f"/characters/{path}").raise_for_status().text
    elsewhere = server.open_table("frankengame")
    elsewhere.send("import_character", file=gm.request("GET", f"/characters/{igor}").text)
    assert elsewhere.view["cast"][0]["notes"] == "A secret twin."


@pytest.fixture(scope="module")
def files(shared_server, tmp_path_factory):
    """One of each kind, under the words that must name it."""
    folder, gm = tmp_path_factory.mktemp("kinds"), shared_server.open_table("frankengame", start="now")
    answers = {
        "an adventure": gm.request("GET", "/adventure"),
        "a character": gm.request("GET", f"/characters/{gm.view['cast'][0]['id']}"),
        "a whole exported table": shared_server.as_host("GET", f"/api/tables/{gm.table}/export"),
    }
    for kind, answer in answers.items():
        (folder / kind).write_bytes(answer.raise_for_status().content)
    oddtable("backup", folder / "a backup", "--data", shared_server.data).check_returncode()
    with ZipFile(folder / "a ZIP archive", "w") as document:
        document.writestr("word/document.xml", "<w/>")
    return {file.name: file for file in folder.iterdir()}


def names_it(kind, message):
    return message.startswith(f"This file is {kind}") and "\n" not in message.strip()


def test_the_api_says_what_a_file_is(server, files):
    gm = server.open_table("frankengame")
    for command, wanted in [("load_adventure", "an adventure"), ("import_character", "a character")]:
        for kind in files.keys() - {wanted}:
            text = files[kind].read_bytes()[:100_000].decode(errors="replace")
            assert names_it(kind, refused(gm.attempt(command, file=text), 422))


def test_the_command_line_says_what_a_file_is(files):
    for kind in files.keys() - {"a character"}:
        result = oddtable("sheet", "check", files[kind])
        assert result.returncode
        assert names_it(kind, result.stderr), result.stderr


def test_the_page_says_what_a_file_is(room, server, sit, files):
    gm = at_the_file_field(room, sit, server.open_table("frankengame"))
    for kind in sorted(files.keys() - {"an adventure"}):
        offer_adventure(gm, files[kind])
        gm.sees(f"This file is {kind}", "#panel")
    room.review("wrong-file", gm)
