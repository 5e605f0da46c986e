"""A seat's reads are answered one at a time, so that a pile of them leaves room for other tables."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from oddtable.web.requests import Requester, host_of


@asynccontextmanager
async def queued(request: Request, queue: str) -> AsyncIterator[Requester]:
    requester = Requester(request)
    async with host_of(request).rates.one_at_a_time(queue, requester.live.id, requester.holder.seat):
        await asyncio.sleep(0)  # A read that never waits would otherwise never find the queue taken.
        yield requester


class QueuedDownloads:
    """For downloads, which are still being made while they are sent."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with queued(Request(scope), "download"):
            await self._app(scope, receive, send)
