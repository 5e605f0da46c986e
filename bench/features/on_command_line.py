"""The command line: whole processes, with their peak resident memory."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from bench.features.club import BYTECODE, Table
from bench.features.feature import Feature, Meter
from bench.features.verbs import CALLS, SIMULATED, Call, evenings
from tests.server import Server

ODDTABLE = Path(sys.executable).with_name("oddtable")


def _spawn(*command: object) -> dict:
    spawn = [sys.executable, "-I", "-S", Path(__file__).with_name("spawn.py"), *map(str, command)]
    used = subprocess.run(spawn, stdout=subprocess.PIPE, env=os.environ | BYTECODE, check=True).stdout.split()
    return dict(zip(("ms", "cpu_ms", "mb"), map(float, used), strict=True))


def _typed(call: Call, table: Table) -> list:
    options = [
        f"--{name.replace('_', '-')}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for name, value in call.options(table.scale).items()
    ]
    return [call.module or call.game, call.verb, *call.arguments(table), *options]


def _on_data(verb: str, table: Table, *arguments: object) -> list:
    return [verb, *arguments, "--data", table.club.data]


def _scratch(table: Table) -> Path:
    return table.club.folder / f"scratch-{table.game}-{next(table.numbers)}"


def _sheet(verb: str, table: Table) -> list:
    file = _scratch(table)
    file.write_text(table.sheet, "utf-8")
    return ["sheet", verb, file]


def _start_up(table: Table, data: Path) -> dict:
    """Until the server answers with a saved table."""
    start = time.perf_counter()
    with Server(data, env=BYTECODE, command=[ODDTABLE]) as server:
        token = {"authorization": f"Bearer {table.gm.token}"}
        server.http.get(f"/api/tables/{table.gm.table}", headers=token).raise_for_status()
        ms, process = 1000 * (time.perf_counter() - start), psutil.Process(server.process.pid)
        return {
            "ms": ms,
            "cpu_ms": 1000 * sum(process.cpu_times()[:2]),
            "mb": process.memory_info().rss / 1e6,
        }


def verbs_over_icepool(tables: dict[str, Table], rounds: int) -> dict:
    """Each `roll` and `odds` as multiples of importing icepool, by the clock and by CPU time."""
    names = ("roll", "odds", "dice: roll", "dice: odds, keep")
    calls = [call for call in CALLS if call.game in tables and call.name in names]
    ratios = {f"{call.module or call.game} {call.verb}": [] for call in calls}
    import_icepool = partial(_spawn, sys.executable, "-c", "import icepool")
    import_icepool()  # The first run compiles it.
    for _ in range(rounds):
        peer = import_icepool()
        for call, found in zip(calls, ratios.values(), strict=True):
            ours = _spawn(ODDTABLE, *_typed(call, tables[call.game]))
            found.append((ours["ms"] / peer["ms"], ours["cpu_ms"] / peer["cpu_ms"]))
    return {
        name: dict(zip(("wall", "cpu"), map(median, zip(*found, strict=True)), strict=True))
        for name, found in ratios.items()
    }


COMMAND = Meter("command line", 2, lambda table, arguments: _spawn(ODDTABLE, *arguments))
SERVE = Meter("command line", 2, _start_up)
command = partial(Feature, COMMAND)
FEATURES = [
    *(command(one.name, partial(_typed, one), one.job, one.game) for one in CALLS),
    *(
        Feature(replace(COMMAND, rounds=1), one.name, partial(_typed, one), one.job, one.game)
        for one in (evenings(game, 100) for game in SIMULATED)
    ),
    command("check a sheet", partial(_sheet, "check"), job=1),
    command("print a sheet", partial(_sheet, "print"), job=1),
    command("list tables", partial(_on_data, "tables"), job=1),
    command("transcript", lambda table: _on_data("transcript", table, table.gm.table, "--gm")),
    command("export", lambda table: _on_data("export", table, table.gm.table, _scratch(table))),
    command("import", lambda table: ["import", table.exported, "--data", _scratch(table)]),
    command("backup", lambda table: _on_data("backup", table, _scratch(table))),
    Feature(SERVE, "start-up", lambda table: shutil.copytree(table.club.data, _scratch(table)), job=1),
]
