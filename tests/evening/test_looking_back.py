"""The recap, transcripts, the tally of faces, and paper."""

import re
import sys
from collections import Counter

import pytest
from playwright.sync_api import expect

from oddtable import games
from oddtable.table import content
from oddtable.web.pages.standalone import printed_sheet
from tests.browser import LAPTOP, Room
from tests.server import ApiSeat, Server

LAST_WEEK = (
    "import time; now = time.time; time.time = lambda: now() - 7 * 24 * 3600;"
    "from oddtable.cli.main import main; main()"
)


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_a_table_left_for_a_week_greets_each_seat_with_its_own_recap(chromium, tmp_path, sit):
    with Server(tmp_path / "data", command=(sys.executable, "-c", LAST_WEEK)) as server:
        gm = server.open_table("frankengame", start="now")
        ada = gm.seat("Ada")
        ada.send("pick_character", name="Dumpling")
        for scene in gm.view["scenes"][:2]:
            gm.send("open_scene", scene=scene["id"])
        ada.send("roll", dice="2d6")
        gm.send("roll", dice="d20", secret=True)

    with Server(tmp_path / "data") as server:
        room = Room(chromium, server)
        ApiSeat(server, gm.table, gm.invite, gm.id, gm.token).send("say", text="Welcome back!")
        player = sit(room, ada, "Ada")
        recap = player.page.locator("#recap")
        for words in ("Everything Must Go", "A Mob, by Appointment", "Ada rolls 2d6", "Dumpling"):
            expect(recap).to_contain_text(words)
        expect(recap).not_to_contain_text("d20")
        sit(room, gm, "GM").sees("secretly rolls 1d20", "#recap")
        room.review("recap", player)

        player.tap("Carry on")
        ApiSeat(server, gm.table, gm.invite, gm.id, gm.token).send("undo")
        player.page.reload()
        expect(recap).to_be_hidden()
        player.open("Recap")
        player.sees("Ada rolls 2d6", "#panel")
        room.close()


def test_resuming_from_the_hosts_page_gives_a_recap_and_reloading_does_not(room, party):
    gm, _, _ = party
    gm.page.goto(room.server.url)
    gm.tap("Resume")
    gm.sees("Everything Must Go", "#recap")
    gm.page.reload()
    expect(gm.page.locator("#recap")).to_have_count(0)


def test_a_transcript_holds_only_what_that_seat_saw(room, sit, download):
    gm = room.server.open_table("frankengame", start="now", title="Tuesday")
    ada, bo = gm.seat("Ada"), gm.seat("Bo")
    ada.send("say", text="Good evening")
    ada.send("say", text="I have the key", to=bo.id)
    gm.send("roll", dice="d17", secret=True)

    def holds(file):
        text = file.read_text("utf-8")
        return [words for words in ("Good evening", "I have the key", "1d17") if words in text]

    player, runner = sit(room, bo, "Bo"), sit(room, gm, "GM")
    for person in (player, runner):
        person.open("Print and save")
    assert holds(download(player, "Markdown")) == ["Good evening", "I have the key"]
    assert holds(download(runner, "Markdown")) == ["Good evening", "1d17"]
    assert holds(download(runner, "Markdown", runner.page.get_by_role("group", name="To share"))) == [
        "Good evening"
    ]
    runner.open("Invite and seats")
    runner.tap("View as Bo", role="link")
    runner.open("Print and save")
    assert holds(download(runner, "Markdown")) == ["Good evening"]

    file = download(player, "Web page")
    assert file.name == "Tuesday.html"
    fetched = []
    player.page.on("request", lambda request: fetched.append(request.url))
    player.page.goto(file.as_uri())
    player.sees("I have the key")
    assert fetched == [file.as_uri()]
    room.review("transcript", player)


def test_a_script_gets_the_whole_of_a_long_transcript(unlimited_server):
    gm = unlimited_server.open_table("frankengame")
    for number in range(350):
        gm.send("say", text=f"Verse {number}")
    for kind, media_type in [("markdown", "text/markdown"), ("html", "text/html")]:
        response = gm.request("GET", "/transcript", params={"format": kind})
        assert response.headers["content-type"] == f"{media_type}; charset=utf-8"
        assert re.findall(r"Verse (\d+)", response.text) == [str(number) for number in range(350)]
    assert gm.request("GET", "/transcript", params={"format": "pdf"}).status_code == 422
    assert unlimited_server.http.get(f"/api/tables/{gm.table}/transcript").status_code == 401


def test_the_tally_counts_the_faces_that_this_seat_saw_the_table_roll(room, sit):
    gm = room.server.open_table("frankengame", rules={"physical_dice": True})
    ada = gm.seat("Ada")
    ada.send("roll", dice="30d6")
    gm.send("undo")
    ada.send("roll", dice="2d6", faces=[6, 6])
    gm.send("roll", dice="50d6", secret=True)
    ada.send("roll", dice="3d100")
    faces = Counter(next(entry["faces"] for entry in ada.log if "faces" in entry))

    player = sit(room, ada, "Ada")
    player.open("Are the dice fair?")
    expect(player.panel.locator("h3")).to_have_text(["30 rolls of a d6", "3 rolls of a d100"])
    expect(player.panel.locator(".tally b")).to_have_text([str(faces[face]) for face in range(1, 7)])


@pytest.mark.parametrize("name", games.PACKAGES)
def test_sheets_and_the_rules_print_on_a4_and_letter(room, sit, name):
    game, seat = games.load(name), room.server.open_table(name, start="now")
    sheet = content.ready_made(game)[0]
    seat.seat("Ada").send("pick_character", name=sheet.name)
    gm = sit(room, seat, "GM", LAPTOP)
    for link, heading in [
        ("A blank sheet", "Character sheet"),
        (sheet.name, sheet.name),
        ("The rules", "How"),
    ]:
        gm.open("Print and save")
        gm.panel.get_by_role("link", name=link).click()
        gm.sees(heading, "h1")
        assert [pages_in(gm.page.pdf(format=paper)) for paper in ("A4", "Letter")] == [1, 1], link
        gm.tap("Back to the table", role="link")

    gm.page.goto("about:blank")
    gm.page.set_content(printed_sheet(game, sheet))
    gm.sees(sheet.name, "h1")
    assert pages_in(gm.page.pdf(format="Letter")) == 1


def test_a_player_cannot_print_a_hidden_character(room, sit):
    gm = room.server.open_table("frankengame", start="now")
    ada, hidden = sit(room, gm.seat("Ada"), "Ada"), gm.view["cast"][0]
    ada.page.goto(f"{ada.page.url}sheet?character={hidden['id']}")
    ada.sees("There is no such character at this table.")
    room.review("problem", ada)


def test_the_log_shows_its_latest_entry_when_a_wider_screen_brings_it_into_view(party):
    _, ada, _ = party
    ada.page.set_viewport_size({"width": 1280, "height": 400})
    expect(ada.page.locator("#log > li").last).to_be_in_viewport()
    expect(ada.page.locator("#log > li").first).not_to_be_in_viewport()
