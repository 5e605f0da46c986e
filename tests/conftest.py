import gc
import os
import sys

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.browser import FEW_PIXELS, Room, launch
from tests.server import WITH_TIGHTROPE, Server, keep_to_this_machine

keep_to_this_machine()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Random evenings and old tables make millions of objects with no cycles, which are not worth searching often.
gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data") as server:
        yield server


@pytest.fixture(scope="session")
def shared_unlimited_server(tmp_path_factory, pytestconfig):
    data, command = tmp_path_factory.mktemp("unlimited") / "data", (sys.executable, "-c", WITH_TIGHTROPE)
    no_rate_limit = {"ODDTABLE_RATE_LIMIT": "off"}
    with Server(data, command=command, cwd=pytestconfig.rootpath, env=no_rate_limit) as server:
        yield server


def lent(server):
    server.errors.write_text("")
    yield server
    assert "Traceback" not in server.errors.read_text(), server.errors.read_text()


@pytest.fixture
def server(shared_server):
    """A running server. A test may restart it, but must leave it running. A fault in it fails the test."""
    yield from lent(shared_server)


@pytest.fixture
def unlimited_server(shared_unlimited_server):
    """Like `server`, but it has Tightrope too, and no limit on how fast a seat may play."""
    yield from lent(shared_unlimited_server)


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
