"""A browser sends cookies to every port of a computer, whatever is listening there."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.server import Server


@pytest.fixture
def neighbour():
    """Another web server on this computer. `sent` is every header that it has been sent."""

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            other.sent += [(name.lower(), value) for name, value in self.headers.items()]
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as other:
        other.sent, other.url = [], f"http://127.0.0.1:{other.server_port}"
        threading.Thread(target=other.serve_forever, args=[0.01]).start()
        yield other
        other.shutdown()


def cookies_and_referrers(neighbour):
    assert neighbour.sent
    telling = [value for name, value in neighbour.sent if name in ("cookie", "referer")]
    return [value for value in telling if not value.startswith(f"{neighbour.url}/")]


def follow_a_link(person, address):
    person.page.evaluate("(address) => location.assign(address)", address)
    person.page.wait_for_url(address)


def test_another_server_is_sent_nothing_of_the_hosts_even_at_the_tables_address(room, neighbour):
    gm = room.start("Frankengame")
    table = room.invite.partition("#")[0].removeprefix(room.server.url)

    follow_a_link(gm, f"{neighbour.url}/")
    for path in (table, "/host/", f"/host{table}", "/api/tables"):
        gm.page.goto(neighbour.url + path)

    assert cookies_and_referrers(neighbour) == []
    assert gm.page.evaluate("localStorage.length") == 0
    assert not [cookie for cookie in gm.page.context.cookies() if room.server.key in cookie["value"]]


def test_another_server_learns_neither_a_players_cookie_nor_their_tables_address(room, neighbour):
    room.start("Frankengame")
    ada = room.join("Ada")

    follow_a_link(ada, f"{neighbour.url}/")
    ada.page.goto(f"{neighbour.url}/t/")

    assert cookies_and_referrers(neighbour) == []


def test_the_cookie_that_held_the_host_key_opens_nothing_and_is_removed(room):
    stolen = {"cookie": f"oddtable_host={room.server.key}"}
    assert room.server.http.get("/api/tables", headers=stolen).status_code == 401
    host = room.person("Host", LAPTOP)
    host.page.context.add_cookies(
        [{"name": "oddtable_host", "value": room.server.key, "url": room.server.url}]
    )

    host.page.goto(room.server.host_link)

    host.sees("Start a table")
    assert [cookie["name"] for cookie in host.page.context.cookies()] == ["oddtable_hosting"]


def test_a_phone_seated_by_the_first_release_stays_seated(server):
    ada = server.open_table("frankengame").seat("Ada")
    page = server.http.get(f"/t/{ada.table}/", headers={"cookie": f"oddtable_seat={ada.token}"})
    assert f'data-seat="{ada.id}"' in page.text


def test_two_oddtables_share_a_browser(room, tmp_path):
    gm = room.start("Frankengame")
    first_table = gm.page.url
    with Server(tmp_path / "second") as second:
        gm.page.goto(second.host_link)
        gm.tap("Start now", within=gm.page.get_by_role("article", name="FREAKS!"))

        gm.page.goto(first_table)
        gm.settle()
        gm.sees("Frankengame", "h1")
        for server in (room.server, second):
            gm.page.goto(server.url)
            gm.sees("Carry on")
        expect(gm.page.locator(".saved li")).to_have_count(1)
