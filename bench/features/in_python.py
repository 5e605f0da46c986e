"""The library: a first call, with nothing remembered from the one before."""

import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

from bench.features.club import Table
from bench.features.feature import Feature, Meter
from bench.features.memory import Watch
from bench.features.verbs import CALLS, SIMULATED, Call, evenings
from oddtable.games import PACKAGES


def timed(work: Callable[[], object], cpu_ms: Callable[[], float]) -> dict:
    cpu, start = cpu_ms(), time.perf_counter()
    work()
    return {"ms": 1000 * (time.perf_counter() - start), "cpu_ms": cpu_ms() - cpu}


def _weigh(table: Table, work: Callable[[], object]) -> float:
    watch = Watch()
    work()
    return watch.stop()


def _prepare(call: Call, table: Table) -> Callable[[], object]:
    verb = getattr(
        import_module(f"oddtable.{call.module}" if call.module else PACKAGES[call.game]), call.verb
    )
    for name, module in list(sys.modules.items()):
        if name.startswith(("oddtable.games", "oddtable.core.probability")):
            for remembering in filter(lambda one: hasattr(one, "cache_clear"), vars(module).values()):
                remembering.cache_clear()
    return partial(verb, *call.arguments(table), **call.options(table.scale))


LIBRARY = Meter("library", 3, lambda table, work: timed(work, lambda: 1000 * time.thread_time()), _weigh)
FEATURES = [
    Feature(LIBRARY, call.name, partial(_prepare, call), call.job, call.game)
    for call in (*CALLS, *(evenings(game, 2) for game in SIMULATED))
]
