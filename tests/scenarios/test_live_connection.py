"""Pages stay live whatever the others do, long tables stay light, and the server stops when told to."""

import json
import signal
import socket
import time
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from oddtable import games
from oddtable.store import tables
from oddtable.store.database import commit
from oddtable.store.database import connect as open_database
from oddtable.table.chat import Say
from oddtable.table.moves import decide
from tests.api.wire import Line, line_of, unfinished
from tests.scenarios.seated import at_table, called_on
from tests.scenarios.watched import COMMAND
from tests.server import Server

NO_RATE_LIMIT = {"ODDTABLE_RATE_LIMIT": "off"}
SPEECH = "🧟" * 10_000


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("watched") / "data", command=COMMAND, env=NO_RATE_LIMIT) as server:
        yield server
    assert "Traceback" not in server.errors.read_text()


def work_of(server):
    return server.http.get("/watched").json()


def wait_until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up


def hear(line, words):
    while words not in line.receive().get("log", ""):
        pass


def ending_of(line):
    with pytest.raises(ConnectionClosed) as closed:
        hear(line, "what is never said")
    return closed.value.rcvd


@contextmanager
def deaf_line(seat):
    """A connection that is read only when the test says so."""
    wire = socket.socket()
    wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    wire.connect(("127.0.0.1", seat.server.port))
    address, headers = f"ws://127.0.0.1/t/{seat.table}/live", {"authorization": f"Bearer {seat.token}"}
    with connect(
        address, sock=wire, additional_headers=headers, max_queue=1, max_size=None, close_timeout=0
    ) as connection:
        line = Line(connection)
        line.receive()
        yield line


def talk_until_it_is_full(gm, deaf):
    """Gives how many frames the deaf seat was sent before the server stopped drawing for it."""
    frames = []
    while len(frames) < 3 or frames[-1] != frames[-3]:
        assert len(frames) < 100, "The server goes on sending to a page that does not read."
        for _ in range(10):
            gm.send("say", text=SPEECH)
        frames.append(work_of(gm.server)[f"frames for {deaf.id}"])
    return frames[-1]


def table_with_a_log_of(server, entries):
    """Its talk is stored as the server would store it, but in one commit."""
    gm, game, statements = server.open_table("frankengame"), games.load("frankengame"), []
    world = SimpleNamespace(dice=SimpleNamespace(finish=lambda: None), now=lambda: int(time.time()))
    wait_until(lambda: gm.table not in work_of(server)["loaded"])
    with closing(open_database(server.data)) as database:
        table = tables.load(database, gm.table, game)
        while table.version < entries:
            move, table = decide(
                game, table, table.party.seats[0], Say(f"Remark {table.version + 1}."), world
            )
            statements += tables.recording(gm.table, game, move, table, f"key {move.number}")
        commit(database, statements)
    return gm


@pytest.fixture(scope="module")
def long_table(watched):
    return table_with_a_log_of(watched, 20_050)


def test_what_happens_between_loading_a_page_and_connecting_shows_once(room, server):
    gm = server.open_table("frankengame", start="now")
    seat = gm.seat("Ada")
    ada, held = at_table(room, seat), []
    ada.page.route("**/table.js", lambda script: held.append(script))
    ada.page.reload(wait_until="commit")
    ada.sees("Who will you be?")

    gm.send("say", text="You missed this.")
    called_on(gm, seat, "Dumpling")
    wait_until(lambda: ada.page.evaluate("1") and held)
    held[0].continue_()

    ada.sees("Dumpling faces a test", "#prompt")
    expect(ada.page.locator("#log .entry", has_text="You missed this.")).to_have_count(1)


def test_a_character_that_is_half_made_is_not_folded_away_after_a_reload(server):
    ada = server.open_table("frankengame", start="now").seat("Ada")

    def making_is_unfolded():
        page = server.http.get(f"/t/{ada.table}/", headers={"authorization": f"Bearer {ada.token}"})
        return "Make my own instead" not in page.text

    assert not making_is_unfolded()
    ada.send("choose_stats", stats={"physical": 3, "mental": 3, "social": 2})
    assert making_is_unfolded()


def test_eight_tabs_of_one_browser_all_stay_live(room, server):
    gm = server.open_table("frankengame")
    seat = gm.seat("Ada")
    tabs = [at_table(room, seat)]
    tabs += [at_table(room, seat, context=tabs[0].page.context) for _ in range(7)]

    gm.send("say", text="Can you all hear me?")

    for tab in tabs:
        tab.reads("Can you all hear me?")


@pytest.mark.parametrize("game", games.PACKAGES)
def test_a_removed_player_is_cut_off_and_the_log_keeps_their_name(server, game):
    gm = server.open_table(game)
    ada = gm.seat("Ada")
    ada.send("say", text="I open the door.")
    ada.send("roll", dice="2d6")
    before = gm.log

    with line_of(ada) as line:
        line.receive()
        gm.send("remove_seat", seat=ada.id)
        gm.send("say", text="Now that she has gone…")
        ending = ending_of(line)

    assert (ending.code, len(line.heard)) == (4000, 1)
    assert "no longer works" in ending.reason
    assert gm.log[: len(before)] == before
    assert all("Ada" in entry["text"] for entry in before[-2:])
    assert "A table needs a" in gm.attempt("remove_seat", seat=gm.id).json()["detail"]


def test_a_removed_players_page_says_so(room, server):
    gm = server.open_table("frankengame")
    seat = gm.seat("Ada")
    ada = at_table(room, seat)

    gm.send("remove_seat", seat=seat.id)

    ada.sees("This link to the table no longer works", "#offline")


def test_a_long_table_opens_and_rolls_with_no_more_reading_than_a_short_one(watched, long_table):
    def steps_to_open_and_roll(gm):
        before = work_of(watched).get("steps of SQLite", 0)
        with line_of(gm, f"?after={gm.version}") as line:
            line.receive()
            watched.http.get(
                f"/t/{gm.table}/", headers={"authorization": f"Bearer {gm.token}"}
            ).raise_for_status()
            assert "problem" not in line.request(command={"type": "roll", "dice": "2d6"})
        return work_of(watched)["steps of SQLite"] - before

    short_table = table_with_a_log_of(watched, 250)
    for gm in (short_table, long_table):
        gm.version = gm.view["version"]
    wait_until(lambda: not work_of(watched)["loaded"])

    assert 0 < steps_to_open_and_roll(long_table) <= 1.2 * steps_to_open_and_roll(short_table)


def test_older_entries_load_on_demand(room, long_table):
    gm = at_table(room, long_table)
    entries = gm.page.locator("#log .entry")
    expect(entries).to_have_count(30)
    first = int(entries.first.get_attribute("data-number"))

    gm.page.locator('.tabs [data-show="story"]').click()
    gm.tap("Earlier entries")

    expect(entries).to_have_count(60)
    expect(entries.first).to_contain_text(f"Remark {first - 30}.")
    expect(entries.nth(29)).to_contain_text(f"Remark {first - 1}.")


def test_a_page_that_stops_reading_costs_nothing_and_catches_up_when_it_reads_again(watched):
    gm = watched.open_table("frankengame")
    ada, ben = gm.seat("Ada"), gm.seat("Ben")
    with deaf_line(ada) as deaf, line_of(ben) as listening:
        frames = talk_until_it_is_full(gm, ada)

        for number in range(20):
            gm.send("say", text=f"Remark {number}.")
            hear(listening, f"Remark {number}.")
        assert work_of(watched)[f"frames for {ada.id}"] == frames

        hear(deaf, "Remark 19.")
        assert "Remark 0." in json.loads(deaf.heard[-1])["log"]
        assert b"".join(deaf.heard).count(b"data-number") == len(ada.log)


def test_a_seat_with_too_many_pages_gets_another_by_closing_one(server):
    gm = server.open_table("frankengame")
    ada = gm.seat("Ada")
    with ExitStack() as pages:
        lines = [pages.enter_context(line_of(ada)) for _ in range(20)]
        for line in lines:
            line.receive()
        assert "20 pages" in ending_of(pages.enter_context(line_of(ada))).reason
        assert pages.enter_context(line_of(gm)).receive()["regions"]

        lines[0].connection.close()

        assert pages.enter_context(line_of(ada)).receive()["regions"]


@pytest.mark.parametrize("game", games.PACKAGES)
def test_a_table_is_unloaded_once_nobody_is_at_it(watched, game):
    gm, forgotten = watched.open_table(game, start="now"), watched.open_table(game)
    with line_of(gm) as line:
        line.request(command={"type": "say", "text": "Back in a week."})
        assert line.request(command={"type": "remove_seat", "seat": gm.id})["problem"]
        wait_until(lambda: forgotten.table not in work_of(watched)["loaded"])
        assert gm.table in work_of(watched)["loaded"]

    wait_until(lambda: gm.table not in work_of(watched)["loaded"])

    assert "Back in a week." in gm.log[-1]["text"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_stops_cleanly_without_waiting_for_pages_or_long_polls(tmp_path, stop):
    with Server(tmp_path / "data", command=COMMAND, env=NO_RATE_LIMIT) as server:
        gm = server.open_table("frankengame")
        ada = gm.seat("Ada")
        with deaf_line(ada):
            talk_until_it_is_full(gm, ada)
            version = gm.view["version"]
            with (
                line_of(gm, f"?after={version}") as line,
                unfinished(gm, "GET", f"/log?after={version}&wait=300"),
            ):
                line.request()

                server.process.send_signal(stop)

                assert ending_of(line).code == 1012
                assert server.process.wait(60) == 0

    # uvicorn says so there if it has had to give up waiting, and SQLite removes its log once it is closed.
    assert server.errors.read_text() == ""
    assert not list(server.data.glob("*-wal"))
