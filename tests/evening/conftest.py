import re

import pytest

from tests.browser import PHONE, Room
from tests.server import ApiSeat, Server


@pytest.fixture
def party(room, sit):
    """A GM and two players in the first scene of Frankengame's starter adventure."""
    gm = room.start("Frankengame", "now")
    table, invite = re.search(r"/t/([^/]+)/#invite=(.+)", room.invite).groups()
    guest = ApiSeat(room.server, table, invite, seat=None, token="none")
    players = []
    for name, character in (("Ada", "Dumpling"), ("Bo", "Professor Gherkin")):
        seat = guest.seat(name)
        seat.send("pick_character", name=character)
        players.append(sit(room, seat, name))
    gm.tap("Begin")
    return gm, *players


@pytest.fixture
def own_room(chromium, tmp_path):
    """A room whose server has no other tables, and no limit on how fast a seat may play."""
    with Server(tmp_path / "data", env={"ODDTABLE_RATE_LIMIT": "off"}) as server:
        room = Room(chromium, server)
        yield room
        room.close()
    assert not room.errors


@pytest.fixture
def sit():
    """Opens the page of a seat that a script has taken."""

    def sit(room, seat, name, device=PHONE):
        person, address = room.person(name, device), f"{room.server.url}/t/{seat.table}/"
        person.page.context.add_cookies([{"name": "oddtable_seat", "value": seat.token, "url": address}])
        person.page.goto(address)
        person.settle()
        return person

    return sit


@pytest.fixture
def download(tmp_path):
    """Taps a link, and gives the file that it saves."""

    def download(person, link, within=None):
        with person.page.expect_download() as arriving:
            person.tap(link, role="link", within=within or person.panel)
        path = tmp_path / person.name / arriving.value.suggested_filename
        arriving.value.save_as(path)
        return path

    return download
