"""The host closes the window that the server runs in."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.server import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP.")


@contextmanager
def serving_in_a_terminal(data):
    """Gives the process, the window's end of its terminal, and a client with the host key."""
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "oddtable", "serve", "--no-browser", "--port", "0", "--data", data]
    process = subprocess.Popen(command, preexec_fn=lambda: os.login_tty(theirs))
    with process, os.fdopen(ours) as window:
        os.close(theirs)
        try:
            url, key = next(
                found for line in window if (found := re.search(r"(\S+)/#key=(\S+)", line))
            ).groups()
            headers = {"authorization": f"Bearer {key}"}
            with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as host:
                yield process, window, host
        finally:
            process.kill()


def test_closing_the_terminal_stops_the_server_cleanly(tmp_path):
    with serving_in_a_terminal(tmp_path) as (process, window, host):
        host.post("/api/tables", json={"game": "frankengame"}).raise_for_status()
        assert list(tmp_path.glob("*-wal"))

        window.close()

        assert process.wait(60) == 0
    # SQLite removes its log once it is closed.
    assert not list(tmp_path.glob("*-wal"))


def test_under_nohup_it_keeps_running(tmp_path):
    with Server(tmp_path / "data", command=("nohup", sys.executable, "-m", "oddtable")) as server:
        gm = server.open_table("frankengame")

        server.process.send_signal(signal.SIGHUP)

        # A server that was stopping would hang up on a long poll.
        waited = gm.request("GET", "/log", params={"after": gm.view["version"], "wait": 1})
        assert waited.json()["entries"] == []
        assert server.process.poll() is None
