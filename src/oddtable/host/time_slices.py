"""Keeps a crowded table from holding up the others while its pages are drawn."""

import asyncio
from time import perf_counter

# Another table's command takes about eight passes of the event loop, and may wait this long in each.
SLICE_SECONDS = 0.002


class TimeSlicer:
    """Gives one table's pages a slice of each pass of the event loop."""

    def __init__(self) -> None:
        self._slice_ends: float | None = None

    async def wait(self) -> None:
        while self._slice_ends is not None and perf_counter() > self._slice_ends:
            await asyncio.sleep(0)
        if self._slice_ends is None:
            self._slice_ends = perf_counter() + SLICE_SECONDS
            asyncio.get_running_loop().call_soon(self._next_pass)

    def _next_pass(self) -> None:
        self._slice_ends = None
