import pytest

from tests.evening.conftest import sit  # noqa: F401


@pytest.fixture
def server(unlimited_server):
    return unlimited_server
