"""Collects the server's garbage in steps that are too short for a table to notice.

Python collects when the number of objects has grown. A busy server replaces objects without adding any, so
young ones pile up, and the collection that comes at last stops every table for a quarter of a second.
"""

import asyncio
import gc
from sys import getallocatedblocks

STEP_SECONDS = 1
STEPS_BETWEEN_SIZE_CHECKS = 10
GROWTH_BEFORE_FULL_COLLECTION = 1.5


async def collect_in_steps() -> None:
    gc.collect()
    gc.freeze()  # What is loaded by now stays, so no later collection need look at it.
    gc.disable()
    size = getallocatedblocks()
    while True:
        for _ in range(STEPS_BETWEEN_SIZE_CHECKS):
            await asyncio.sleep(STEP_SECONDS)
            gc.collect(generation=1)
        if getallocatedblocks() > size * GROWTH_BEFORE_FULL_COLLECTION:
            gc.collect()
            size = getallocatedblocks()
