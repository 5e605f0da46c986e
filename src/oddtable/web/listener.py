"""Accepts connections for uvicorn, and ends those that stall.

On Windows, asyncio's own server stops listening for good after one failed accept, as when a phone gives up
in mid-handshake. uvicorn waits for ever on a request that stops half-way, or on a page that stops reading.
"""

import asyncio
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser

if sys.platform == "win32":
    from asyncio import ProactorEventLoop as PlatformLoop
else:
    from uvloop import Loop as PlatformLoop

STALL_SECONDS = 30.0
CHECKS_PER_STALL = 10
ACCEPT_RETRY_SECONDS = 0.05
PARTING_SECONDS = 0.2

ProtocolFactory = Callable[[], asyncio.Protocol]


class EventLoop(PlatformLoop):
    """The platform's own loop, whose servers are `Listener`s."""

    protocol_factory: ProtocolFactory

    async def create_server(  # type: ignore[override]
        self, protocol_factory: ProtocolFactory, *, sock: socket.socket, backlog: int, **_: Any
    ) -> "Listener":
        self.protocol_factory = protocol_factory
        sock.listen(backlog)
        return Listener(sock, protocol_factory)


@contextmanager
def accepting(listening: socket.socket) -> Iterator[socket.socket]:
    """Gives the running server the connections to one more socket, and closes that afterwards."""
    loop = cast(EventLoop, asyncio.get_running_loop())
    # The protocol is looked up late, since uvicorn starts the app before it starts its own server.
    with closing(Listener(listening, lambda: loop.protocol_factory())):
        yield listening


class Listener:
    """Stands in for an `asyncio.Server`."""

    def __init__(self, listening: socket.socket, protocol_factory: ProtocolFactory) -> None:
        listening.setblocking(False)
        self._listening = listening
        self._protocol_factory = protocol_factory
        self._loop = asyncio.get_running_loop()
        self._connections: set[WatchedConnection] = set()
        self._serving = self._loop.create_task(self._serve())
        self._serving.add_done_callback(lambda _task: listening.close())

    def close(self) -> None:
        self._serving.cancel()
        # uvicorn would wait for every long poll to end, and for every page to read all that it was sent.
        self._loop.call_later(PARTING_SECONDS, self._hang_up)

    async def wait_closed(self) -> None:
        await asyncio.wait([self._serving])

    async def _serve(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._end_stalled())
            while True:
                try:
                    accepted, _ = await self._loop.sock_accept(self._listening)
                except OSError:
                    # Trying again at once would spin while the process has no file to spare.
                    await asyncio.sleep(ACCEPT_RETRY_SECONDS)
                else:
                    tasks.create_task(self._connect(accepted))

    async def _connect(self, accepted: socket.socket) -> None:
        try:
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            _, connection = await self._loop.connect_accepted_socket(
                lambda: WatchedConnection(self._protocol_factory()), accepted
            )
        except OSError:
            accepted.close()
        else:
            self._connections.add(connection)

    async def _end_stalled(self) -> None:
        while True:
            await asyncio.sleep(STALL_SECONDS / CHECKS_PER_STALL)
            self._connections = {connection for connection in self._connections if connection.is_open()}
            for connection in self._connections:
                connection.abort_if_stalled()

    def _hang_up(self) -> None:
        for connection in self._connections:
            connection.transport.abort()


class WatchedConnection(asyncio.Protocol):
    """Passes everything on to uvicorn's protocol, and notes whether the other end keeps it waiting.

    A WebSocket takes the transport over, and from then on only what is sent to it is watched.
    """

    transport: asyncio.Transport

    def __init__(self, protocol: asyncio.Protocol) -> None:
        self._protocol = protocol
        self._request = RequestProgress()
        self._parser = HttpRequestParser(self._request)
        self._unsent = 0
        self._silent_checks = self._clogged_checks = 0

    def is_open(self) -> bool:
        return not self.transport.is_closing() or self.transport.get_write_buffer_size() > 0

    def abort_if_stalled(self) -> None:
        """Time does not count against a request while it is the server that has stopped reading."""
        silent = not self._request.complete and self.transport.is_reading()
        self._silent_checks = self._silent_checks + 1 if silent else 0
        before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
        self._clogged_checks = self._clogged_checks + 1 if 0 < before <= self._unsent else 0
        if max(self._silent_checks, self._clogged_checks) > CHECKS_PER_STALL:
            self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._protocol.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._silent_checks = 0
        with suppress(HttpParserError, HttpParserUpgrade):  # uvicorn meets the same, and answers it.
            self._parser.feed_data(data)
        self._protocol.data_received(data)
        if self.transport.get_protocol() is not self:  # A WebSocket, which may stay for hours.
            del self._protocol, self._parser

    def eof_received(self) -> bool | None:
        return self._protocol.eof_received()

    def pause_writing(self) -> None:
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self._protocol.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self._protocol.connection_lost(error)


class RequestProgress:
    """Told by httptools whether all of the latest request has arrived."""

    complete = False

    def on_message_begin(self) -> None:
        self.complete = False

    def on_message_complete(self) -> None:
        self.complete = True
