"""A server that is killed while it brings old data up to date loses nothing."""

import signal
import subprocess
import sys

import pytest

from tests.data.keeping import export, members, sql
from tests.data.old_tables import EVERY_EVENT, GM_TOKEN, unpack_database
from tests.server import ApiSeat, Server

# Kills itself at the given call of a function that the upgrade uses.
DYING = """
import os, signal, sys
from importlib import import_module
from oddtable.cli.main import main

module, name, calls = import_module(sys.argv.pop(1)), sys.argv.pop(1), [int(sys.argv.pop(1))]
function = getattr(module, name)

def dying(*arguments):
    calls[0] -= 1
    if not calls[0]:
        os.kill(os.getpid(), signal.SIGKILL)
    return function(*arguments)

setattr(module, name, dying)
main()
"""
MOMENTS = {
    "in the backup": ("oddtable.store.atomic_files", "_sync", "1"),
    "among the moves": ("oddtable.store.upgrades", "upgraded", "2000"),
    "before the commit": ("oddtable.store.erasure", "rebuilding", "1"),
    "before the file is rebuilt": ("oddtable.store.erasure", "_bytes_in_use", "1"),
}


def all_tables(data):
    with Server(data) as server:
        listed = server.as_host("GET", "/api/tables").json()["tables"]
        seats = {one["id"]: ApiSeat(server, one["id"], None, None, GM_TOKEN) for one in listed}
        return {table: (gm.view, members(export(gm))) for table, gm in seats.items()}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return all_tables(unpack_database(EVERY_EVENT, tmp_path_factory.mktemp("undisturbed") / "data"))


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_next_start_finishes_the_upgrade(tmp_path, undisturbed, moment):
    data = unpack_database(EVERY_EVENT, tmp_path / "data")
    serve = ["serve", "--no-browser", "--port", "0", "--data", data]
    killed = subprocess.run(
        [sys.executable, "-c", DYING, *MOMENTS[moment], *serve], capture_output=True, timeout=120
    )
    assert killed.returncode == -signal.SIGKILL

    assert len(undisturbed) == 7
    assert all_tables(data) == undisturbed
    assert sql(data, "SELECT * FROM pragma_integrity_check, pragma_freelist_count") == [("ok", 0)]
    assert not [path for path in data.iterdir() if path.is_dir()]
