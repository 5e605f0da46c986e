"""A page's live connection. Commands and questions come in; the regions that changed go out."""

import asyncio
import logging
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta
from starlette.websockets import WebSocket, WebSocketDisconnect

from oddtable.core.messages import _, translated
from oddtable.core.refusal import Refusal, TooFast
from oddtable.core.values import Id, Value, encode_json
from oddtable.host.live_table import Follower
from oddtable.table.canvases import Pointer, Spot, point
from oddtable.table.codec import codec_of
from oddtable.table.moves import check_sender
from oddtable.web.base_url import BaseUrls
from oddtable.web.drawing import draw
from oddtable.web.live.frames import LivePage, Reply
from oddtable.web.live.panels import Panel
from oddtable.web.problems import describe
from oddtable.web.rendering import macro, tag_of
from oddtable.web.requests import Requester, host_of, query_of

UNREAD_REPLY_LIMIT = 500
CONNECTION_LIMIT = 20
UNREADABLE, SERVER_FAULT, TURNED_AWAY = 1007, 1011, 4000
CLOSE_REASON_BYTES = 123
# Starlette and uvicorn raise RuntimeError for a socket that either has closed itself.
HUNG_UP = (WebSocketDisconnect, RuntimeError)

logger = logging.getLogger(__name__)


class Resuming(Value):
    """`loaded` has the checksums of the regions that a page came with, joined by dashes."""

    after: Annotated[int, Meta(ge=0, le=2**53)] = 0
    loaded: str = ""


class PageMessage(Value):
    """From the page: a command, a question, a spot to point at, which panel or folds are open, or a ping."""

    key: Id
    command: msgspec.Raw = msgspec.Raw()
    question: msgspec.Raw = msgspec.Raw()
    point: Spot | None = None
    panel: Panel | msgspec.UnsetType | None = msgspec.UNSET
    folds: dict[str, bool] | None = None


_read_message = msgspec.json.Decoder(PageMessage).decode


async def connect(socket: WebSocket) -> None:
    await socket.accept()
    try:
        requester, resuming = Requester(socket), query_of(socket, Resuming)
        seat = requester.holder.seat
        if sum(one.present and one.seat == seat for one in requester.live.followers) >= CONNECTION_LIMIT:
            raise TooFast(
                _(
                    "A seat can have {most} pages open. Close some, then reload this one.",
                    most=CONNECTION_LIMIT,
                )
            )
    except Refusal as refusal:
        await _hang_up(socket, TURNED_AWAY, refusal.message)
    else:
        await Connection(socket, requester, resuming).run()


async def _hang_up(socket: WebSocket, code: int, reason: str = "") -> None:
    with suppress(*HUNG_UP):
        await socket.close(code, translated(reason).encode()[:CLOSE_REASON_BYTES].decode(errors="ignore"))


class Connection:
    """A frame is made only once the last has been taken, so nothing queues up for a page that is slow."""

    def __init__(self, socket: WebSocket, requester: Requester, resuming: Resuming) -> None:
        self._socket = socket
        self._requester = requester
        self._host = host_of(socket)
        self._page = LivePage(requester, BaseUrls(socket), resuming.after, resuming.loaded.split("-"))
        self._replies: list[Reply] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()

    async def run(self) -> None:
        self._tasks.add(asyncio.create_task(self._send_frames()))
        seat = self._requester.holder.seat
        follower = Follower(seat, self._wake, present=True, show_pointer=self._show_pointer)
        try:
            with self._requester.live.follow(follower):
                await self._listen()
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            await _hang_up(self._socket, UNREADABLE, _("That is not a message that this table knows."))
        finally:
            # A cancelled task's traceback holds this connection, and so would keep its table loaded.
            while self._tasks:
                self._tasks.pop().cancel()

    def _wake(self) -> None:
        self._page.table_changed()
        self._changed.set()

    def _show_pointer(self, pointer: Pointer) -> None:
        self._page.add_pointer(pointer)
        self._changed.set()

    async def _listen(self) -> None:
        while len(self._replies) + len(self._tasks) < UNREAD_REPLY_LIMIT:
            received = await self._socket.receive()
            if received["type"] == "websocket.disconnect":
                return
            message = _read_message(received.get("text") or received.get("bytes") or b"")
            if message.question:
                task = asyncio.create_task(self._reply(message))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            else:
                await self._reply(message)

    async def _reply(self, message: PageMessage) -> None:
        try:
            reply = Reply(message.key, await self._do(message))
        except Exception as error:
            if not isinstance(error, Refusal):
                logger.exception("A command failed")
            reply = Reply(message.key, problem=describe(error))
        self._replies.append(reply)
        self._changed.set()

    async def _do(self, message: PageMessage) -> str | None:
        requester, live = self._requester, self._requester.live
        self._host.rates.count_command(live.id, requester.holder.seat)
        if message.command:
            await requester.submit(message.command, message.key)
        elif message.question:
            question = codec_of(live.game).question(message.question)
            answer = await self._host.answer(live, requester.viewed_seat, question)
            own = type(question) in codec_of(live.game).own_questions
            show = macro(live.game, "answers.html" if own else "table/answers.html", tag_of(question))
            # The odds of a free roll can hold megabytes of fractions, which the cache would keep.
            return draw((show, answer)).html if own else str.strip(show(answer))
        elif message.point:
            seat = requester.viewed_seat
            check_sender(live.game, seat, "anyone")
            self._host.rates.count_pointer(live.id, requester.holder.seat)
            live.show_pointer(point(live.table, seat, message.point))
        elif message.panel is not msgspec.UNSET:
            self._page.open_panel(message.panel)
        elif message.folds is not None:
            self._page.set_folds(message.folds)
        return None

    async def _send_frames(self) -> None:
        while await self._changed.wait():
            await self._requester.live.time_slicer.wait()
            self._changed.clear()
            replies, self._replies = self._replies, []
            try:
                frame = self._page.catch_up(replies)
            except Refusal as refusal:
                return await _hang_up(self._socket, TURNED_AWAY, refusal.message)
            except Exception:
                logger.exception("A page could not be drawn")
                return await _hang_up(self._socket, SERVER_FAULT)
            if frame:
                await asyncio.sleep(0)  # Every waiting page is drawn before any is sent, which is faster.
                try:
                    await self._socket.send({"type": "websocket.send", "bytes": encode_json(frame)})
                except HUNG_UP:
                    return None
        return None
