"""A script's way to follow a table: a request that is held open until the log has something new."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from starlette.requests import Request

from oddtable.core.messages import _
from oddtable.core.refusal import TooFast
from oddtable.host.live_table import Follower
from oddtable.table.log import Entry
from oddtable.web.requests import Requester

WAITER_LIMIT = 20


async def wait_for_entries(
    request: Request, requester: Requester, read: Callable[[], list[Entry]], wait: float
) -> list[Entry]:
    """The first entries to come, or none once the time is up or the reader has hung up."""
    seat = requester.holder.seat
    if sum(one.seat == seat and not one.present for one in requester.live.followers) >= WAITER_LIMIT:
        raise TooFast(_("A seat can have {limit} requests waiting on the log at once.", limit=WAITER_LIMIT))
    changed = asyncio.Event()
    with requester.live.follow(Follower(seat, changed.set)):
        giving_up = asyncio.create_task(_hang_up(request, wait))
        giving_up.add_done_callback(lambda _task: changed.set())
        try:
            while await changed.wait() and not giving_up.done():
                changed.clear()
                if entries := read():
                    return entries
        finally:
            giving_up.cancel()
    return []


async def _hang_up(request: Request, at_the_latest: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(at_the_latest):
            while (await request.receive())["type"] != "http.disconnect":
                pass
