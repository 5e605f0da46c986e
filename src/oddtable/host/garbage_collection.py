"""Collects the server's garbage only when its memory has grown.

Play makes almost no reference cycles, but it does replace objects all the time. So Python's own collections
of young objects find nothing, and with 1,000 tables each of them stops all play for a quarter of a second.
"""

import asyncio
import gc
from sys import getallocatedblocks

import psutil

CHECK_SECONDS = 2
GROWTH = 1.25


async def collect_on_growth() -> None:
    gc.collect()
    gc.freeze()  # What is loaded by now stays, so no later collection need look at it.
    gc.disable()
    while True:
        limits = [size * GROWTH for size in _sizes()]
        while all(size < limit for size, limit in zip(_sizes(), limits, strict=True)):
            await asyncio.sleep(CHECK_SECONDS)
        gc.collect()


def _sizes() -> tuple[int, int]:
    """Counting objects misses a few large ones, and the resident set misses those that reuse freed memory."""
    return getallocatedblocks(), psutil.Process().memory_info().rss
