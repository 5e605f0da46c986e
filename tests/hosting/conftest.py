import pytest

from tests.browser import Room
from tests.hosting.surroundings import Surroundings


@pytest.fixture
def surroundings(tmp_path):
    yield Surroundings(tmp_path)
    errors = tmp_path / "data.stderr"
    assert not errors.exists() or "Traceback" not in errors.read_text(), errors.read_text()


@pytest.fixture
def room_at(chromium):
    """Makes a room round a server of the test's own."""
    rooms = []
    yield lambda server: rooms.append(Room(chromium, server)) or rooms[-1]
    for room in rooms:
        room.close()
        assert not room.errors
