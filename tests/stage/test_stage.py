"""The stage is the same for everyone, and the GM's notes and the log stand beside it."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from oddtable.core.values import art_key
from tests.browser import LAPTOP
from tests.scenarios.test_drawing_less import frames_to

LOW_LAPTOP = {"viewport": {"width": 1280, "height": 720}}
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}


@pytest.fixture
def seats(room):
    """A GM and Ada, as scripts, in Frankengame's first scene."""
    host = room.server.open_table("frankengame", start="now")
    seat = host.seat("Ada")
    seat.send("pick_character", name="Dumpling")
    host.send("open_scene", scene=host.view["scenes"][0]["id"])
    return host, seat


@pytest.fixture
def tv(room, sit, seats):
    tv = sit(room, seats[0], "TV", LOW_LAPTOP)
    tv.page.goto(f"{tv.page.url}?as=screen")
    tv.settle()
    return tv


def face(person, name):
    return person.page.locator(".stage-face", has_text=name)


def test_an_entrance_shows_the_face_on_every_screen_and_in_the_log(room, sit, seats, tv):
    host, seat = seats
    everyone = [sit(room, host, "GM", TABLET), sit(room, seat, "Ada"), tv]
    foe = next(one["id"] for one in host.view["cast"] if one["sheet"]["name"] == "Auntie Grubb")
    for person in everyone:
        expect(face(person, "Bailiff Tallow")).to_be_in_viewport()
        expect(face(person, "Auntie Grubb")).to_have_count(0)

    host.send("reveal", character=foe)
    portrait = f'.entrances img[src="faces/{art_key("Auntie Grubb")}"]'
    for person in everyone:
        expect(face(person, "Auntie Grubb")).to_be_in_viewport()
        expect(person.page.locator(f"#latest {portrait}")).to_be_visible()
        expect(person.page.locator(f"#log {portrait}")).to_have_count(1)
    room.review("entrance", *everyone[:2])

    host.send("hide", character=foe)
    ada = everyone[1]
    ada.page.reload()
    ada.reads("Exit Auntie Grubb.")
    expect(ada.page.locator(portrait)).to_have_count(0)


def test_a_face_shows_whose_turn_it_is_and_a_roll_leaves_the_picture_alone(room, sit, seats):
    host, seat = seats
    host.seat("Bo").send("pick_character", name="Professor Gherkin")  # Or her turn would end the round.
    ada = sit(room, seat, "Ada", LAPTOP)
    frames = frames_to(ada)
    host.send("call_test", actor={"character": seat.view["character"], "stat": "physical"})
    expect(face(ada, "Dumpling")).to_contain_text("to play")
    room.review("to-play", ada)

    frames.clear()
    ada.tap("Roll", within=ada.prompt)
    expect(face(ada, "Dumpling")).to_contain_text("✓ acted")
    expect(ada.page.locator("#stage [data-latest-roll] .die").first).to_be_in_viewport(ratio=1)
    assert any(b'"faces/' in frame for frame in frames)
    assert not any(b'"picture"' in frame for frame in frames)


def test_the_scene_is_printed_once_and_the_adventures_notes_are_one_tap_away(room, sit, seats):
    host, _ = seats
    gm = sit(room, host, "GM", LAPTOP)
    assert gm.page.locator("body").inner_text().count("You wake on your slabs") == 1
    host.send("set_premise", **host.view["premise"] | {"notes": "The butler did it."})
    gm.tap("Notes", exact=True)
    expect(gm.panel.get_by_text("The butler did it.")).to_be_in_viewport()


def test_the_log_is_folded_on_a_low_screen_until_it_is_wanted(room, sit, seats):
    host, seat = seats
    gm = sit(room, host, "GM", LOW_LAPTOP)
    log = gm.page.locator("#log")
    expect(log).to_be_hidden()
    seat.send("say", text="Psst", to=host.id)
    gm.tap("Ada whispers")
    expect(log.get_by_text("Psst")).to_be_in_viewport()
    gm.tap("Log and chat")
    expect(log).to_be_hidden()
    gm.tap("Log and chat")
    gm.page.reload()
    expect(log).to_be_visible()


@pytest.mark.parametrize("name", ["frankengame", "freaks"])
def test_the_lobby_keeps_a_foe_of_the_gms_own_making_secret(room, sit, name):
    host = room.server.open_table(name, start="now")
    seat = host.seat("Ada")
    seat.send("pick_character", name=seat.view["ready_made"][0]["name"])
    host.send("add_character", sheet={"name": "The Lodger"}, hidden=True)
    gm = sit(room, host, "GM", LAPTOP)
    expect(gm.page.locator("#invite .qr")).to_be_in_viewport(ratio=1)
    assert "The Lodger" not in gm.page.locator("body").inner_text()
    room.review(f"{name}-lobby", gm)

    gm.tap("Notes", exact=True)
    expect(gm.page.locator("#invite .qr")).to_be_hidden()
    expect(gm.page.locator("#cast").get_by_role("heading", name="The Lodger")).to_be_visible()


def test_a_map_takes_the_tvs_stage_whole_until_the_next_scene(seats, tv):
    host, _ = seats
    file = io.BytesIO()
    Image.new("RGB", (900, 1200), "tan").save(file, "PNG")
    picture = host.request("POST", "/pictures", content=file.getvalue()).raise_for_status().json()["picture"]
    host.send("add_handout", title="The map", picture=picture)
    host.send("show_handout", handout=host.view["handouts"][-1]["id"])
    shown = tv.page.locator("#stage .handout img").first
    expect(shown).to_be_in_viewport(ratio=1)
    expect(tv.page.locator("#picture")).to_be_hidden()
    expect(face(tv, "Dumpling")).to_be_in_viewport(ratio=1)

    host.send("open_scene", scene=host.view["scenes"][1]["id"])
    expect(tv.page.locator("#picture")).to_be_in_viewport(ratio=1)
    expect(tv.page.locator(".handout")).to_be_hidden()


def test_the_log_keeps_following_as_the_lobby_gives_way_to_the_first_scene(room, sit):
    host = room.server.open_table("frankengame", start="now")
    host.seat("Ada").send("pick_character", name="Dumpling")
    host.seat("Bo").send("pick_character", name="Professor Gherkin")
    gm = sit(room, host, "GM", LAPTOP)
    gm.tap("Begin")
    host.send("roll", dice="2d6")
    expect(gm.page.locator("#log .die").last).to_be_in_viewport()
