"""Keeps the computer from sleeping while people play at it from other devices."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Set

CHECK_SECONDS = 10.0
# A page that is left open overnight is not a game.
IDLE_SECONDS = 3600.0

logger = logging.getLogger(__name__)


async def while_playing(activity: Callable[[], Set[object]]) -> None:
    """Runs until it is cancelled. `activity` is empty when nobody is there, and changes with each move."""
    before: Set[object] = set()
    changed_at = 0.0
    release: threading.Event | None = None
    try:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            now = activity()
            if now != before:
                before, changed_at = now, time.monotonic()
            playing = now and time.monotonic() - changed_at < IDLE_SECONDS
            if playing and not release:
                release = threading.Event()
                threading.Thread(target=_stay_awake_until, args=[release]).start()
            elif release and not playing:
                release.set()
                release = None
    finally:
        if release:
            release.set()


def _stay_awake_until(release: threading.Event) -> None:
    """On a thread, since the system can be slow to answer."""
    from wakepy import keep  # A server that nobody else can reach never needs it.

    with keep.running(on_fail="pass") as mode:
        if not mode.active:
            logger.warning("This computer could not be kept awake. Turn its sleep off for the game.")
        release.wait()
