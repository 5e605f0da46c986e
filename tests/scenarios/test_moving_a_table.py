"""A table is exported in mid-step, and carries on under another host."""

import json

import pytest
from playwright.sync_api import expect

from oddtable import games
from tests.browser import LAPTOP
from tests.data.keeping import (
    evening_file,
    export,
    imported,
    listed,
    members,
    oddtable,
    picture,
    reseated,
    resumed,
    show_picture,
    zipped,
)
from tests.server import Server

ODD_TITLE = '<b>Igor</b> & "Sons" \\o/ 雪女'


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("other") / "data") as server:
        yield server


def seen_by(gm):
    """The GM's view and log, and the view through each player's eyes."""
    view = {**gm.view, "invite": None}
    players = [seat["id"] for seat in view["seats"] if seat["role"] == "player"]
    return view, gm.log, [gm.request("GET", params={"as": seat}).json() for seat in players]


@pytest.mark.parametrize("game", games.PACKAGES)
def test_an_evening_is_the_same_on_another_server_and_can_still_be_undone(server, other, game):
    here = imported(server, evening_file(game))
    shown = show_picture(here)
    there = imported(other, export(here))

    assert seen_by(there) == seen_by(here)
    assert there.invite != here.invite
    address = f"/pictures/{shown}"
    assert there.request("GET", address).raise_for_status().content == here.request("GET", address).content
    for gm in (here, there):
        for _ in range(3):
            gm.send("undo")
    assert seen_by(there)[0] == seen_by(here)[0]


def test_no_key_travels_and_a_new_link_gives_a_player_their_seat_and_secrets(server, other):
    gm = server.open_table("frankengame", start="now")
    ada, bo = gm.seat("Ada"), gm.seat("Bo")
    ada.send("say", "adas-own-key", text="The miller did it", to=gm.id)
    gm.send("renew_link", seat=bo.id)
    link = next(seat["link"] for seat in gm.view["seats"] if seat["id"] == bo.id)
    file = export(gm)

    inside = b"".join(members(file).values()).decode()
    assert not [
        key for key in (server.key, gm.invite, gm.token, ada.token, link, "adas-own") if key in inside
    ]
    there = imported(other, file)
    assert there.request("GET", headers={"authorization": f"Bearer {ada.token}"}).status_code == 401
    for old in (gm.invite, link):
        assert there.request("POST", "/seats", json={"invite": old, "name": "Cy"}).status_code == 401
    assert reseated(there, ada.id).log[: len(ada.log)] == ada.log
    assert "The miller" not in str(reseated(there, bo.id).log)


def test_only_the_host_exports_and_imports(server):
    gm = server.open_table("frankengame")
    assert gm.request("GET", "/export").status_code == 401
    assert server.http.post("/api/imports", content=export(gm)).status_code == 401


def test_importing_twice_beside_a_running_server_makes_two_tables(server, other, tmp_path):
    gm, file = server.open_table("frankengame"), tmp_path / "friday.oddtable"
    playing = other.open_table("frankengame")
    before = listed(other)
    oddtable("export", gm.table, file, "--data", server.data)
    for _ in range(2):
        oddtable("import", file, "--data", other.data)
        playing.send("say", text="Still here")

    first, second = (resumed(other, table) for table in set(listed(other)) - set(before))
    first.send("say", text="Only at the first")
    assert [entry["type"] for entry in first.log] == ["say"]
    assert second.log == gm.log
    assert len(playing.log) == 2


def newer(file, **formats):
    contents = members(file)
    manifest = {**json.loads(contents["table.json"]), "weather": "new", **formats}
    return zipped({**contents, "table.json": json.dumps(manifest)})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:-30], "cut off"),
        (lambda file: file[: len(file) // 2], "cut off"),
        (lambda file: newer(file, format=6), "newer Oddtable: it has export format 6"),
        (lambda file: newer(file, event_format=7), "newer Oddtable: it has event format 7"),
        (lambda file: picture(), "not a table"),
    ],
)
def test_a_spoilt_file_is_refused_whole_and_by_its_cause(server, spoil, cause):
    gm = server.open_table("frankengame", start="now")
    before = listed(server)
    response = server.as_host("POST", "/api/imports", content=spoil(export(gm)))
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert listed(server) == before


def test_the_hosts_page_exports_a_table_and_another_hosts_page_imports_it(room, tmp_path):
    gm = room.server.open_table("frankengame", start="now", title=ODD_TITLE)
    gm.seat("Ada").send("say", text="See you next week")
    host = room.person("Host", LAPTOP)
    host.page.goto(room.server.host_link)
    with host.page.expect_download() as download:
        host.page.get_by_role("button", name=f"Export {ODD_TITLE}").first.click()
    file = download.value.path().read_bytes()
    assert download.value.suggested_filename.endswith("雪女.oddtable")
    copy = imported(room.server, file)
    host.page.reload()
    host.sees("imported copy", f"[data-table='{copy.table}']")
    expect(host.page.locator(f"[data-table='{gm.table}']")).not_to_contain_text("imported copy")

    with Server(tmp_path / "clean") as clean:
        host.page.goto(clean.host_link)

        def bring(contents):
            with host.page.expect_file_chooser() as chooser:
                host.page.get_by_role("button", name="Import a table").click()
            chooser.value.set_files({"name": "friday.oddtable", "mimeType": "", "buffer": contents})

        bring(file[:-100])
        expect(host.page.get_by_role("alert")).to_contain_text("cut off")
        room.review("import-refused", host)
        bring(file)
        expect(host.page.get_by_role("status")).to_contain_text("each player taps their own name")
        room.review("imported", host)
        host.tap(f"Resume {ODD_TITLE}")
        host.open("Invite and seats")
        host.tap("New link for Ada")
        ada = room.person("Ada")
        ada.page.goto(host.page.get_by_label("One-time link for Ada").input_value())
        ada.reads("See you next week")
