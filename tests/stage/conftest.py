import sys

import pytest

from tests.evening.conftest import sit  # noqa: F401
from tests.server import WITH_TIGHTROPE, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory, pytestconfig):
    """It has Tightrope too, and no limit on how fast a seat may play."""
    data, command = tmp_path_factory.mktemp("stage") / "data", (sys.executable, "-c", WITH_TIGHTROPE)
    with Server(
        data, command=command, cwd=pytestconfig.rootpath, env={"ODDTABLE_RATE_LIMIT": "off"}
    ) as server:
        yield server
    assert "Traceback" not in server.errors.read_text(), server.errors.read_text()
