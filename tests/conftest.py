import os

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.browser import FEW_PIXELS, Room, launch
from tests.server import Server, keep_to_this_machine

keep_to_this_machine()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data") as server:
        yield server


@pytest.fixture
def server(shared_server):
    """A running server. A test may restart it, but must leave it running. A fault in it fails the test."""
    shared_server.errors.write_text("")
    yield shared_server
    assert "Traceback" not in shared_server.errors.read_text(), shared_server.errors.read_text()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    return launch(playwright) if os.environ.get("ODDTABLE_SHOTS") else launch(playwright, FEW_PIXELS)


@pytest.fixture
def room(chromium, server):
    room = Room(chromium, server)
    yield room
    room.close()
    assert not room.errors


@pytest.fixture
def painted_room(playwright, server):
    """A room whose pages have all their pixels, for a test that takes a screenshot."""
    with launch(playwright) as chromium:
        room = Room(chromium, server)
        yield room
    assert not room.errors
