"""Wi-Fi drops in mid-request, a phone stops reading, or the system fails to accept a connection."""

import signal
import socket
import struct
import sys
import time
from contextlib import ExitStack, suppress
from select import select

import psutil
import pytest

from tests.api.wire import line_of, picture, unfinished
from tests.server import Server

IMPATIENT = """
from oddtable.cli.main import main
from oddtable.web import listener

listener.STALL_SECONDS = 1
main()
"""
# Every other accept fails, as one does on Windows when the phone has already given up.
WITH_FAILING_ACCEPTS = """
import asyncio, itertools, uvloop
from oddtable.cli.main import main

class Failing({loop}):
    fails = itertools.cycle([True, False])

    async def sock_accept(self, sock):
        if next(self.fails):
            print("failed", flush=True)
            raise OSError(22, "The specified network name is no longer available")
        return await super().sock_accept(sock)

uvloop.Loop = Failing
main()
"""


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    data, env = tmp_path_factory.mktemp("impatient") / "data", {"ODDTABLE_RATE_LIMIT": "off"}
    with Server(data, command=(sys.executable, "-c", IMPATIENT), env=env) as server:
        yield server
    assert server.errors.read_text() == ""


def connect_to(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def read_until_closed(connection):
    received = b""
    with suppress(ConnectionResetError):
        while chunk := connection.recv(65536):
            received += chunk
    return received


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def let_a_stall_pass(server):
    with connect_to(server) as silent:
        assert read_until_closed(silent) == b""


@pytest.mark.parametrize(
    ("sent", "answers"),
    [
        (b"", 0),
        (b"GET /api/health HTTP/1.1\r\nHost: table", 0),
        (b"POST /t/any/join HTTP/1.1\r\nHost: table.test\r\nContent-Length: 99\r\n\r\n{", 0),
        (b"GET /api/health HTTP/1.1\r\nHost: table.test\r\n\r\nGET /api/hea", 1),
    ],
    ids=["nothing", "half a head", "half a body", "half a second request"],
)
def test_a_request_that_stops_is_ended(impatient, sent, answers):
    with connect_to(impatient) as connection:
        connection.sendall(sent)
        assert read_until_closed(connection).count(b"HTTP/1.1 ") == answers


def test_connections_that_are_reset_at_once_do_no_harm(impatient):
    for sent in [b"", b"GET /api/health HTTP/1.1\r\n\r\n", b"GET /"] * 100:
        with connect_to(impatient) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.sendall(sent)
    let_a_stall_pass(impatient)
    assert impatient.http.get("/api/health").is_success


def test_a_slow_upload_is_not_stalled(impatient):
    gm, file = impatient.open_table("frankengame"), picture()
    with unfinished(gm, "POST", "/pictures", len(file)) as slow, connect_to(impatient) as silent:
        while len(file) > 1 and not select([silent], [], [], 0.05)[0]:
            slow.sendall(file[:1])
            file = file[1:]
        slow.sendall(file)
        assert slow.recv(12) == b"HTTP/1.1 201"


def test_a_long_poll_and_a_quiet_page_are_not_stalled(impatient):
    gm = impatient.open_table("frankengame")
    with line_of(gm) as page, unfinished(gm, "GET", f"/log?after={gm.view['version']}&wait=300") as poll:
        let_a_stall_pass(impatient)
        assert "problem" not in page.request(command={"type": "say", "text": "Still here"})
        assert poll.recv(12) == b"HTTP/1.1 200"


def test_a_page_that_stops_reading_is_ended_and_its_seat_shows_as_away(impatient):
    gm = impatient.open_table("frankengame")
    ada, narrow = gm.seat("Ada"), socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", impatient.port))

    def is_here():
        return gm.view["seats"][1]["here"]

    def gone_after_more_talk():
        for _ in range(10):
            gm.send("say", text="🧟" * 10_000)
        return not is_here()

    with narrow:
        narrow.sendall(
            f"GET /t/{ada.table}/live HTTP/1.1\r\nHost: table.test\r\nAuthorization: Bearer {ada.token}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        wait_until(is_here)
        wait_until(gone_after_more_talk)


@pytest.mark.skipif(sys.platform == "win32", reason="It stands in for Windows, by way of uvloop.")
@pytest.mark.parametrize("loop", ["uvloop.Loop", "asyncio.SelectorEventLoop"])
def test_the_server_goes_on_listening_after_a_failed_accept(tmp_path, loop):
    command = (sys.executable, "-c", WITH_FAILING_ACCEPTS.format(loop=loop))
    with Server(tmp_path / "data", command=command) as server:
        gm = server.open_table("frankengame")
        for _ in range(3):
            with line_of(gm) as page:
                assert page.receive()["regions"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.stdout.read().count(b"failed") >= 4
        assert server.process.wait(60) == 0
    assert server.errors.read_text() == ""


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux has limits that can be changed from outside.")
def test_the_server_accepts_again_once_it_has_files_to_spare(tmp_path):
    with Server(tmp_path / "data") as server:
        process = psutil.Process(server.process.pid)
        most = process.num_fds() + 5
        process.rlimit(psutil.RLIMIT_NOFILE, (most, most))
        with ExitStack() as crowd:
            for _ in range(10):
                crowd.enter_context(connect_to(server))
            wait_until(lambda: process.num_fds() == most)
        with connect_to(server) as connection:
            connection.sendall(b"GET /api/health HTTP/1.1\r\nHost: table.test\r\n\r\n")
            assert connection.recv(12) == b"HTTP/1.1 200"
