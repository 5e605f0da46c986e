"""Makes a running table's automatic moves, one at a time and slowly enough for people to follow."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from enum import Enum, auto

from oddtable.core.refusal import NotSaved

# Tests and bots set it to 0.
PAUSE_SECONDS = float(os.environ.get("ODDTABLE_STAND_IN_PAUSE", "1.2"))
RETRY_SECONDS = 5

logger = logging.getLogger(__name__)


class Played(Enum):
    """What came of asking the table for its next automatic move."""

    NOTHING = auto()
    BOOKKEEPING = auto()
    STORY = auto()


NextMove = Callable[[], Awaitable[Played]]


class Autoplayer:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None

    def wake(self, move: NextMove) -> None:
        """Calls `move` until it plays nothing, with a pause first and after each move of the story."""
        if self._task is None:
            self._task = asyncio.create_task(self._play(move))

    async def _play(self, move: NextMove) -> None:
        played = Played.STORY
        try:
            while played is not Played.NOTHING:
                await asyncio.sleep(PAUSE_SECONDS if played is Played.STORY else 0)
                try:
                    played = await move()
                except NotSaved:
                    await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            logger.exception("A stand-in's move failed. It will try again after the next move.")
        finally:
            self._task = None
