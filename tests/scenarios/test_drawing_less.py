"""Only what has changed and can be seen is drawn and sent, and a page never shows the difference."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from markupsafe import Markup
from playwright.sync_api import expect

from oddtable import games
from oddtable.core.toml_files import CAST_LIMIT
from oddtable.host import time_slices
from oddtable.web import drawing
from oddtable.web.rendering import environment
from tests.browser import LAPTOP
from tests.scenarios.eavesdropping import WatchedEvening
from tests.scenarios.seated import at_table
from tests.scenarios.test_live_connection import wait_until

SHOW = environment(None).from_string("{% macro show(it) %}{{ it }}{% endmacro %}").module.show
SET_FOLDS = (
    "open => document.querySelectorAll('.region details:not([name])').forEach((one) => (one.open = open))"
)
SHOW_TAB = "tab => document.querySelector(`.tabs [data-show=${tab}]`)?.click()"
# Without what the page adds itself: odds that it has asked for, and the state of its fields.
CONTENTS = """() => [...document.querySelectorAll("main .region")].map((region) => {
    const copy = region.cloneNode(true);
    copy.querySelectorAll("[data-ask], details:not([open]) [data-lazy]").forEach((one) => one.remove());
    const controls = [...copy.querySelectorAll("[data-send], [data-key], [name]")];
    return [copy.textContent, controls.map((one) => one.dataset.send ?? one.dataset.key ?? one.name)];
})"""


def frames_to(person):
    """Reloads their page, and gives a list that grows with each frame after the first."""
    frames = []
    person.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    person.page.reload()
    person.settle()
    frames.clear()
    return frames


def regions_in(frames):
    return {path: html for frame in frames for path, html in json.loads(frame).get("regions", {}).items()}


def unfolded(person):
    person.page.evaluate(SET_FOLDS, True)
    person.page.evaluate(SHOW_TAB, "sheets")
    return person.page.evaluate(CONTENTS)


@pytest.mark.parametrize("game", games.PACKAGES)
def test_a_page_that_has_been_live_all_evening_is_the_same_as_one_just_loaded(room, tmp_path, game):
    with WatchedEvening(tmp_path / "data", game, seed=2) as watched:
        watched.ears.clear()
        seats = list(watched.seats.values())[:2]
        pages = [(seat, at_table(room, seat), at_table(room, seat)) for seat in seats]
        for turn, _ in enumerate(islice(watched.evening.steps(60), 14, None, 15)):
            present = {seat.id for seat in watched.table.table.party.present}
            for live, fresh in (pair for seat, *pair in pages if seat.id in present):
                fresh.page.reload()
                fresh.settle()
                wait_until(lambda live=live, fresh=fresh: unfolded(live) == unfolded(fresh))
                live.page.evaluate(SET_FOLDS, turn % 2 == 0)
                live.page.evaluate(SHOW_TAB, "now")


def test_a_page_is_not_sent_again_what_it_was_loaded_with(room, server):
    gm = server.open_table("frankengame", start="now")
    seat, frames = gm.seat("Ada"), []
    seat.send("pick_character", name="Dumpling")
    ada = at_table(room, seat)
    ada.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))

    ada.page.reload()
    ada.settle()

    assert "cast" in regions_in(frames)
    assert {path for path, html in regions_in(frames).items() if html is not None} <= {"people"}
    # The cast goes and comes back, and its sheet is not sent, since it has not changed.
    before = ada.page.locator("#cast").text_content()
    ada.tap("Sheets", exact=True)
    gm.send("remove_character", character=seat.view["character"])
    expect(ada.page.locator("#cast .character")).to_have_count(0)
    gm.send("undo")
    wait_until(lambda: ada.page.locator("#cast").text_content() == before)


def test_showing_a_handout_sends_that_one_alone(room, gm):
    for number in range(5):
        gm.send("add_handout", title=f"Letter {number}", text=f"The words of letter {number}.")
    *earlier, last = [one["id"] for one in gm.view["handouts"]]
    for handout in earlier:
        gm.send("show_handout", handout=handout)
    ada = at_table(room, gm.seat("Ada"))
    frames = frames_to(ada)

    gm.send("show_handout", handout=last)
    ada.sees("The words of letter 4.", "#handouts")

    assert "".join(regions_in(frames).values()).count("The words of") == 1
    expect(ada.page.locator("#handouts")).not_to_contain_text("The words of letter 0.")
    ada.unfold("Letter 0")
    ada.sees("The words of letter 0.", "#handouts")


def test_a_sheet_is_sent_only_while_it_is_open(room, gm):
    gm.send("add_character", sheet={"name": "Goose", "description": "It honks."})
    goose, person = gm.view["cast"][-1]["id"], at_table(room, gm, LAPTOP)
    summary, frames = person.page.locator("#cast summary", has_text="Goose"), frames_to(person)
    person.unfold("Hide the QR code")
    assert "It honks." not in person.page.content()

    summary.press("Enter")
    person.sees("It honks.", "#cast")
    expect(summary).to_be_focused()

    frames.clear()
    summary.press("Enter")
    wait_until(lambda: person.page.evaluate("1") and any(b"replies" in frame for frame in frames))
    gm.send("correct", character=goose, sheet={"description": "It hisses."}, patch=True)
    gm.send("say", text="Mind the goose.")
    person.reads("Mind the goose.")
    assert f"cast/{goose}/sheet" not in regions_in(frames)

    summary.press("Enter")
    person.sees("It hisses.", "#cast")


def test_a_phone_is_sent_a_sheet_only_on_its_sheets_tab_but_always_its_summary(room, server):
    gm = server.open_table("frankengame", start="now")
    seat = gm.seat("Ada")
    seat.send("pick_character", name="Dumpling")
    frank, ada = seat.view["character"], at_table(room, seat)
    frames = frames_to(ada)

    gm.send("correct", character=frank, sheet={"description": "It hisses.", "health": 1}, patch=True)
    ada.sees("Health\N{NO-BREAK SPACE}1", "#cast summary")
    assert set(regions_in(frames)) == {f"cast/{frank}/summary", f"faces/{frank}/vitals"}

    ada.tap("Sheets", exact=True)
    ada.sees("It hisses.", "#cast")


def test_folds_keep_their_drafts_through_an_outage_and_go_on_being_updated(room, server):
    gm = server.open_table("frankengame", start="now")
    seat = gm.seat("Ada")
    seat.send("pick_character", name="Dumpling")
    ada = at_table(room, seat)
    ada.unfold("Propose a test")
    ada.fill("What are you trying?", "To juggle")
    fold, typed = ada.prompt.locator("summary").first, ada.page.get_by_label("What are you trying?")

    server.kill()
    fold.click()
    fold.click()
    expect(typed).to_have_value("To juggle")
    server.start()

    gm.send("add_character", sheet={"name": "Goose"}, hidden=False)
    ada.sees("Goose", "#prompt")
    expect(typed).to_have_value("To juggle")
    ada.page.reload()
    ada.unfold("Propose a test")
    expect(typed).to_have_value("To juggle")


@pytest.mark.parametrize("game", games.PACKAGES)
def test_the_closed_sheets_of_a_full_cast_are_not_on_the_gms_page(room, unlimited_server, game):
    gm = unlimited_server.open_table(game, start="now")
    sheet = gm.seat("Ada").view["ready_made"][0]
    for number in range(CAST_LIMIT - len(gm.view["cast"])):
        gm.send("add_character", sheet=sheet | {"name": f"Extra {number}"})

    page = at_table(room, gm, LAPTOP).page

    expect(page.locator("#cast .character")).to_have_count(len(gm.view["in_scene"]))
    assert page.locator("*").count() - page.locator("#prompt *").count() < 20 * CAST_LIMIT


def test_a_table_that_has_used_its_slice_lets_another_draw_before_its_next_page(monkeypatch):
    monkeypatch.setattr(time_slices, "SLICE_SECONDS", -1)
    crowded, quiet, drawn = time_slices.TimeSlicer(), time_slices.TimeSlicer(), []

    async def draw(table):
        await table.wait()
        drawn.append(table)

    async def wake_pages():
        await asyncio.gather(*map(draw, [crowded, crowded, crowded, quiet]))

    with ThreadPoolExecutor() as thread:  # Playwright keeps an event loop running on this one.
        thread.submit(asyncio.run, wake_pages()).result()

    assert drawn == [crowded, quiet, crowded, crowded]


def test_arguments_that_are_equal_but_unlike_are_drawn_apart():
    drawn = [drawing.draw((SHOW, one)).html for one in (Markup("<b>"), "<b>", 1, True)]

    assert drawn == ["<b>", "&lt;b&gt;", "1", "True"]


def test_two_regions_with_one_key_are_a_fault():
    with pytest.raises(ValueError, match="'twin'"):
        drawing.draw((lambda: drawing.region("twin", SHOW, 1) + drawing.region("twin", SHOW, 2),))


def test_long_texts_do_not_pile_up_in_memory():
    for number in range(1000):
        drawing.draw((SHOW, f"{number:x>10000}"))

    kept = [*drawing.cache.newer.values(), *drawing.cache.older.values()]
    assert 0 < sum(len(one.html) for one in kept) < 3 * drawing.CACHE_CHARACTERS
