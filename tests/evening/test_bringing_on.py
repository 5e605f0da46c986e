"""Faces to pick from, a search for whoever is not in the scene, and taking back an undo."""

import pytest
from playwright.sync_api import expect

from oddtable import games
from oddtable.table import art
from tests.browser import LAPTOP


@pytest.mark.parametrize("game", games.PACKAGES)
def test_a_character_is_picked_by_face_and_joke(room, sit, game):
    seat = room.server.open_table(game, start="now").seat("Ada")
    ada = sit(room, seat, "Ada")
    name, pitch = next(iter(art.pitches(games.load(game)).items()))
    choice = ada.page.get_by_role("button", name=pitch)
    expect(choice.locator("img")).not_to_have_js_property("naturalWidth", 0)
    room.review(f"{game}-picking", ada)
    ada.press(choice)
    ada.reads(f"Ada plays {name}.")


def test_a_foe_from_an_earlier_scene_is_one_search_away(room, sit):
    host = room.server.open_table("frankengame", start="now")
    host.seat("Ada").send("pick_character", name="Dumpling")
    host.send("add_character", sheet={"name": "Émile the Eel"}, hidden=False)
    host.send("open_scene", scene=host.view["scenes"][0]["id"])
    gm = sit(room, host, "GM", LAPTOP)
    expect(gm.page.locator("#cast")).not_to_contain_text("Émile")
    gm.tap("Bring someone on")
    room.review("bringing-on", gm)
    gm.fill("Search by name", "emile")
    host.send("retitle", title="Redrawn")
    gm.sees("Redrawn")
    expect(gm.panel.get_by_role("listitem")).to_have_count(1)
    gm.tap("Bring on Émile the Eel")
    expect(gm.page.locator("#cast")).to_contain_text("Émile")
    gm.unfold("Call another test")
    expect(gm.prompt.get_by_label("Émile the Eel").first).to_be_attached()


def test_redo_takes_back_an_undo_until_play_moves_on(room, sit):
    host = room.server.open_table("freaks")
    host.send("add_clock", title="Midnight")
    gm = sit(room, host, "GM", LAPTOP)
    redo, struck_out = gm.page.get_by_role("button", name="Redo"), gm.page.locator("#log .undone")
    expect(redo).to_have_count(0)
    gm.tap("Undo")
    expect(struck_out).to_have_count(1)
    room.review("undone", gm)
    gm.press(redo)
    expect(struck_out).to_have_count(0)
    assert [one["title"] for one in host.view["clocks"]] == ["Midnight"]
    gm.tap("Undo")
    host.send("add_clock", title="Dawn")
    expect(redo).to_have_count(0)
