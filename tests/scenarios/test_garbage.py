"""The server switches Python's own collector off, so reference cycles must be freed all the same."""

import subprocess
import sys

import pytest

# In a process of its own, since it changes the collector for good.
LEAK_UNTIL_COLLECTED = """
import asyncio, weakref
from oddtable.host import garbage_collection

class Cycle:
    def __init__(self):
        self.itself, self.load = self, {load}

async def main():
    garbage_collection.CHECK_SECONDS = 0
    collecting = asyncio.create_task(garbage_collection.collect_on_growth())
    await asyncio.sleep(0)
    first = weakref.ref(Cycle())
    await asyncio.sleep(0)
    print(first() is not None)
    for _ in range(100):
        Cycle()
        await asyncio.sleep(0)
    print(first() is None, collecting.done())

asyncio.run(main())
"""


@pytest.mark.parametrize("load", ['b"x" * 1_000_000', "[object() for _ in range(1000)]"])
def test_cycles_are_freed_once_memory_has_grown(load):
    script = LEAK_UNTIL_COLLECTED.format(load=load)
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == ["True", "True", "False"]
