"""A page's live connection. Commands and questions come in; the regions that changed go out."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta
from starlette.websockets import WebSocket, WebSocketDisconnect

from oddtable.core.refusal import Refusal, TooFast
from oddtable.core.values import Id, Value, encode_json
from oddtable.host.live_table import Follower
from oddtable.table.codec import codec_of
from oddtable.web.live.frames import Mirror, Reply
from oddtable.web.live.panels import Panel
from oddtable.web.outlet import outlet_of
from oddtable.web.problems import describe
from oddtable.web.rendering import macro, plain, tag_of
from oddtable.web.requests import Visit, base_of, host_of, query_of

UNREAD_REPLY_LIMIT = 500
CONNECTION_LIMIT = 20
UNREADABLE, SERVER_FAULT, TURNED_AWAY = 1007, 1011, 4000
CLOSE_REASON_BYTES = 123
# Starlette and uvicorn raise RuntimeError for a socket that either has closed itself.
HUNG_UP = (WebSocketDisconnect, RuntimeError)

logger = logging.getLogger(__name__)


class Resuming(Value):
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0


class Sent(Value):
    """From the page: a command, a question, which panel is open, or just a check that the line is up."""

    key: Id
    command: msgspec.Raw = msgspec.Raw()
    question: msgspec.Raw = msgspec.Raw()
    panel: Panel | msgspec.UnsetType | None = msgspec.UNSET


_read_sent = msgspec.json.Decoder(Sent).decode


async def connect(socket: WebSocket) -> None:
    await socket.accept()
    try:
        visit, after = Visit(socket), query_of(socket, Resuming).after
        seat = visit.holder.seat
        if sum(one.present and one.seat == seat for one in visit.live.followers) >= CONNECTION_LIMIT:
            raise TooFast(f"A seat can have {CONNECTION_LIMIT} pages open. Close some, then reload this one.")
    except Refusal as refusal:
        await _hang_up(socket, TURNED_AWAY, str(refusal))
    else:
        await Connection(socket, visit, after).run()


async def _hang_up(socket: WebSocket, code: int, reason: str = "") -> None:
    with suppress(*HUNG_UP):
        await socket.close(code, reason.encode()[:CLOSE_REASON_BYTES].decode(errors="ignore"))


class Connection:
    """It sends the difference between what the page has and what is now, so a slow page queues nothing."""

    def __init__(self, socket: WebSocket, visit: Visit, version: int) -> None:
        self._socket = socket
        self._outlet = outlet_of(socket)
        self._visit = visit
        self._host = host_of(socket)
        self._loop = asyncio.get_running_loop()
        self._mirror = Mirror(visit, base_of(socket), version)
        self._replies: list[Reply] = []
        self._working: set[asyncio.Task[None]] = set()
        self._due = False

    async def run(self) -> None:
        self._outlet.drained = self._wake
        try:
            with self._visit.live.follow(Follower(self._visit.holder.seat, self._wake, present=True)):
                await self._listen()
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            await _hang_up(self._socket, UNREADABLE, "That is not a message that this table knows.")
        finally:
            # Or the socket would keep the table loaded, until the next collection of cycles.
            self._outlet.drained = None
            for task in self._working:
                task.cancel()

    async def _listen(self) -> None:
        while len(self._replies) + len(self._working) < UNREAD_REPLY_LIMIT:
            message = await self._socket.receive()
            if message["type"] == "websocket.disconnect":
                return
            sent = _read_sent(message.get("text") or message.get("bytes") or b"")
            if sent.question:
                self._start(self._reply(sent))
            else:
                await self._reply(sent)

    async def _reply(self, sent: Sent) -> None:
        try:
            reply = Reply(sent.key, await self._do(sent))
        except Exception as error:
            if not isinstance(error, Refusal):
                logger.exception("A command failed")
            reply = Reply(sent.key, problem=describe(error))
        self._replies.append(reply)
        self._wake()

    async def _do(self, sent: Sent) -> str | None:
        visit, live = self._visit, self._visit.live
        self._host.rates.count_command(live.id, visit.holder.seat)
        if sent.command:
            await visit.submit(sent.command, sent.key)
        elif sent.question:
            question = codec_of(live.game).question(sent.question)
            answer = await self._host.answer(live, visit.viewer.seat or visit.seat, question)
            return plain(macro(live.game, "answers.html", tag_of(question))(answer))
        elif sent.panel is not msgspec.UNSET:
            self._mirror.open(sent.panel)
        return None

    def _wake(self) -> None:
        if not (self._due or self._outlet.clogged):
            self._due = True
            self._loop.call_soon(self._send_changes)

    def _send_changes(self) -> None:
        replies, self._replies = self._replies, []
        try:
            frame = self._mirror.catch_up(replies)
        except Refusal as refusal:
            self._start(_hang_up(self._socket, TURNED_AWAY, str(refusal)))
        except Exception:
            logger.exception("A page could not be drawn")
            self._start(_hang_up(self._socket, SERVER_FAULT))
        else:
            self._due = False
            if frame:
                # Every waiting page is drawn before any is sent. Taking turns with the kernel is slower.
                self._loop.call_soon(self._outlet.pour, encode_json(frame))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = self._loop.create_task(work)
        self._working.add(task)
        task.add_done_callback(self._working.discard)
