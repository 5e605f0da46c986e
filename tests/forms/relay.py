"""The network between a page and its table, which a test can break."""

import json
import socket
from contextlib import suppress
from copy import copy
from threading import Event, Thread

from websockets.frames import Opcode
from websockets.protocol import Protocol, Side


class Messages:
    """Reads the WebSocket messages out of one direction of a connection."""

    def __init__(self, side):
        self._head, self._protocol = b"", Protocol(side, max_size=None)

    def read(self, data):
        if b"\r\n\r\n" not in self._head:
            head, end, data = (self._head + data).partition(b"\r\n\r\n")
            self._head = head + end
        if b"upgrade: websocket" not in self._head.lower():
            return []
        self._protocol.receive_data(data)
        frames = self._protocol.events_received()
        return [json.loads(bytes(one.data)) for one in frames if one.opcode in (Opcode.TEXT, Opcode.BINARY)]


class Relay:
    """It notes the `commands` that reach the table and the `replies` that reach a page, by key."""

    def __init__(self, server):
        self.commands, self.replies, self.handshakes_lost = {}, {}, 0
        self._server, self._sockets, self._dropping = server, [], set()
        self._whole = Event()
        self._whole.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def reaching(self, seat):
        """The same seat, for a page that is to go through this relay."""
        seat = copy(seat)
        seat.server = copy(seat.server)
        seat.server.url = self.url
        return seat

    def drop(self, *, replies_only=False):
        """Loses traffic without a word. A connection that has lost any never works again."""
        self._whole.clear()
        self._dropping = {Side.CLIENT} if replies_only else {Side.CLIENT, Side.SERVER}

    def hang_up(self):
        sockets, self._sockets = self._sockets, []
        for one in sockets:
            with one, suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._dropping = set()
        self._whole.set()

    def close(self):
        self._sockets.append(self._listener)
        self.mend()
        self.hang_up()

    def _accept(self):
        with suppress(OSError):
            while True:
                page, _ = self._listener.accept()
                table = socket.create_connection(("127.0.0.1", self._server.port))
                self._sockets += [page, table]
                for way in ((page, table, Side.SERVER), (table, page, Side.CLIENT)):
                    way[1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, side):
        messages, broken = Messages(side), False
        with suppress(OSError):
            while data := source.recv(65_536):
                broken = broken or side in self._dropping
                if broken:
                    self.handshakes_lost += b"upgrade: websocket" in data.lower()
                else:
                    sink.sendall(data)
                    for message in messages.read(data):
                        self._note(message)
            self._whole.wait()
            if not broken:
                sink.shutdown(socket.SHUT_WR)

    def _note(self, message):
        if "command" in message:
            self.commands[message["key"]] = message["command"]
        for reply in message.get("replies", ()):
            self.replies[reply["key"]] = reply
