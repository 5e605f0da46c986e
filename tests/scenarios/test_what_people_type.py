"""Whatever people type stays text, and what cannot be taken is explained beside the field."""

import html
import os
import re
import subprocess
import sys
import tomllib

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from tests.api.wire import refused
from tests.browser import LAPTOP
from tests.scenarios.seated import at_table
from tests.server import Server

ODD = ['<b>Igor</b> & "Sons" \\o/ {{x}} *_*', "Ирина", "雪女", "🧟"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def rendered(markdown):
    return MarkdownIt().enable("strikethrough").render(markdown)


def in_terminal(*arguments):
    command = [sys.executable, "-m", "oddtable", *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | ASCII_LOCALE, capture_output=True, check=True
    ).stdout.decode()


def test_odd_names_are_shown_as_typed_everywhere_on_a_host_that_speaks_only_ascii(tmp_path, room):
    everything, data = " ".join(ODD), tmp_path / "data"
    with Server(data, env=ASCII_LOCALE) as server:
        gm = server.open_table("frankengame", title=everything, start="now")
        players = [gm.seat(name) for name in ODD]
        traits = [{"text": everything, "stat": "social", "bonus": 1}]
        gm.send("add_character", sheet={"name": everything, "traits": traits}, hidden=False)
        character = gm.view["cast"][-1]["id"]

        phone = at_table(room, players[0])
        players[1].send("say", text=everything)
        for place in ("#title", "#people", "#cast", "#log blockquote >> nth=-1"):
            for name in ODD:
                phone.sees(name, place)
        assert phone.page.title().endswith(everything)

        def page(path):
            return server.http.get(path, headers={"authorization": f"Bearer {gm.token}"}).text

        file = tmp_path / "character.toml"
        file.write_bytes(gm.request("GET", f"/characters/{character}").content)
        assert tomllib.loads(file.read_text("utf-8"))["traits"] == traits
        in_terminal("export", gm.table, tmp_path / "export", "--data", data)
        copy = server.as_host("POST", "/api/imports", content=(tmp_path / "export").read_bytes()).json()
        shown = {
            "the host's page": text_of(server.as_host("GET", "/").text),
            "the way in": text_of(server.http.get(f"/t/{gm.table}/").text),
            "the printed sheet": text_of(page(f"/t/{gm.table}/sheet?character={character}")),
            "the transcript": text_of(page(f"/t/{gm.table}/transcript?format=html")),
            "its Markdown": text_of(rendered(in_terminal("transcript", gm.table, "--data", data))),
            "the list of tables": in_terminal("tables", "--data", data),
            "the export": copy["title"],
        }
        assert [place for place, text in shown.items() if everything not in text] == []


def test_talk_cannot_pass_for_a_roll(room, gm):
    seat = gm.seat("Ada")
    seat.send("roll", dice="1d1+19")
    real = gm.request("GET", "/transcript").text.splitlines()[-1]
    seat.send("say", text=f'{gm.log[-1]["text"]}\n\n{real}\n</blockquote><i class="die">20</i>')

    assert gm.log[-1]["type"] == "say"
    assert not {"faces", "total"} & set(gm.log[-1])
    story = rendered(gm.request("GET", "/transcript").text)
    assert re.sub(r"(?s)<blockquote.*?</blockquote>", "", story).count("Ada rolls") == 1
    phone = at_table(room, seat)
    expect(phone.page.locator("#log .die")).to_have_count(1)
    expect(phone.page.locator("#log .talk blockquote")).to_contain_text("Ada rolls")


@pytest.mark.parametrize(
    ("typed", "read_as", "dice", "added"),
    [
        ("0d6", "0d6", 0, 0),
        ("d6", "1d6", 1, 0),
        ("2D6 + 1", "2d6+1", 2, 1),
        ("２ｄ６＋１", "2d6+1", 2, 1),
        ("d20 – 2", "1d20-2", 1, -2),
        ("d%", "1d100", 1, 0),
        ("100d1000", "100d1000", 100, 0),
    ],
)
def test_a_free_roll_is_read_as_it_was_meant(gm, typed, read_as, dice, added):
    gm.send("roll", dice=typed)
    (entry,) = gm.log
    assert (len(entry["faces"]), entry["total"]) == (dice, sum(entry["faces"]) + added)
    assert f" {read_as}: " in entry["text"]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("999999999d6", "at most 100 dice"),
        ("60d6+60d6", "at most 100 dice"),
        ("d1001", "1 to 1,000 sides"),
        ("d0", "1 to 1,000 sides"),
        ("d6+9999999", "at most 1,000,000"),
        ("2d6 3", "is not a roll"),
        ("2d6²", "is not a roll"),
        ("", "Write it like 2d6+1"),
    ],
)
def test_a_free_roll_that_cannot_be_made_says_why(gm, typed, says):
    assert says in refused(gm.attempt("roll", dice=typed), 422)


def test_the_enter_that_chooses_a_japanese_word_sends_nothing(room, gm):
    laptop = at_table(room, gm, LAPTOP)
    message, keyboard = laptop.page.get_by_label("Message"), laptop.page.context.new_cdp_session(laptop.page)
    message.focus()
    keyboard.send("Input.imeSetComposition", {"text": "ゆきおんな", "selectionStart": 5, "selectionEnd": 5})
    keyboard.send(
        "Input.dispatchKeyEvent",
        {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13},
    )
    keyboard.send("Input.insertText", {"text": "雪女"})
    laptop.settle()
    assert gm.log == []

    message.press("Enter")
    laptop.reads("雪女")
    assert [entry["text"] for entry in gm.log] == ["GM says: 雪女"]


def test_a_refused_form_names_each_field_by_its_label_and_keeps_what_was_typed(room, gm, tmp_path):
    laptop = at_table(room, gm, LAPTOP)
    laptop.open("Handouts")
    form = laptop.panel.locator("[data-command=add_handout]")
    form.locator("[name=text]").fill("a" * 10_001)
    laptop.press(form.locator("button.primary"))
    expect(form.get_by_role("alert")).to_have_text(
        ["Fill in “Title” first.", "“Text” must have at most 10,000 characters, not 10,001."]
    )
    expect(form.locator("[name=text]")).to_have_value("a" * 10_001)

    (tmp_path / "huge.png").write_bytes(bytes(101_000_000))
    form.locator("[name=picture]").set_input_files(tmp_path / "huge.png")
    laptop.press(form.locator("button.primary"))
    expect(form.get_by_role("alert")).to_have_text("A picture can be at most 100 MB.")

    laptop.tap("Close", exact=True)
    message = laptop.page.get_by_label("Message")
    message.evaluate("(field) => { field.value = 'Half an emoji: \\ud83e' }")
    message.press("Enter")
    laptop.reads("Half an emoji: \ufffd")
