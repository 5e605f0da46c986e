"""Makes a running table's automatic moves, one at a time and slowly enough for people to follow."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable

from oddtable.core.refusal import NotSaved

# Tests and bots set it to 0.
PAUSE_SECONDS = float(os.environ.get("ODDTABLE_STAND_IN_PAUSE", "1.2"))
RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Autoplayer:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None

    def wake(self, move: Callable[[], Awaitable[bool | None]]) -> None:
        """`move` makes one move, and says whether it is worth a pause. With none to make, it gives None."""
        if self._task is None:
            self._task = asyncio.create_task(self._play(move))

    async def _play(self, move: Callable[[], Awaitable[bool | None]]) -> None:
        pause: bool | None = True
        try:
            while pause is not None:
                await asyncio.sleep(PAUSE_SECONDS * pause)
                try:
                    pause = await move()
                except NotSaved:
                    await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("A stand-in's move failed. It will try again after the next move.")
        finally:
            self._task = None
