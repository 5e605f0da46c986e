"""Oddtable's server beside boardgame.io's: on loopback, one after the other, under one load generator."""

import resource
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import uvloop

from bench.server import full_table, load, long_log, soak, with_boardgame, with_oddtable
from bench.server.plays import PLAYS
from bench.server.process import Process
from bench.server.report import PEER, PEER_ON_FILES, show

__all__ = ["measure", "show"]

TABLES = 50
STEADY_RATE = 150
OPEN_FILES = 8192


class Size(NamedTuple):
    warm_up: int
    moves: int
    steady_seconds: float


FULL = Size(warm_up=2500, moves=5000, steady_seconds=10)
QUICK = Size(warm_up=200, moves=400, steady_seconds=0.4)
# The peer's speed comes from compiling as it runs, so even a quick run gives it time to.
QUICK_FOR_PEER = Size(warm_up=1250, moves=500, steady_seconds=0.4)


def measure(quick: bool) -> dict:
    with_boardgame.install()
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, min(OPEN_FILES, most)), most))
    # Not the system's temporary folder: that may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".data-", dir=Path(__file__).parent) as folder:
        return uvloop.run(_measure(Path(folder), quick))


async def _measure(folder: Path, quick: bool) -> dict:
    size, peers_size = (QUICK, QUICK_FOR_PEER) if quick else (FULL, FULL)
    peer = await race(with_boardgame.serve(), with_boardgame.Match, peers_size)
    on_files = await race(with_boardgame.serve(folder / "peer"), with_boardgame.Match, size)
    games = {name: await race(with_oddtable.serve(folder / name), play, size) for name, play in PLAYS.items()}
    slowest = min(games, key=lambda name: games[name]["commands_per_cpu_second"])
    figures = {
        **{
            figure: {"oddtable": games[slowest][figure], PEER: peer[figure]}
            for figure in ("commands_per_cpu_second", "moves_per_cpu_second", "memory_mb")
        },
        "slowest_game": slowest,
        "servers": {**games, PEER: peer, PEER_ON_FILES: on_files},
        "long_log": await long_log.measure(PLAYS[slowest], folder / "long", rounds=3 if quick else 20),
    }
    if not quick:
        figures["full_table"] = {
            name: await full_table.measure(play, folder / f"full-{name}") for name, play in PLAYS.items()
        }
        figures["soak"] = await soak.measure(folder / "soak")
    return figures


async def race(server: Process, kind: type[load.Table], size: Size) -> dict:
    with server:
        tables = [await kind().open(server) for _ in range(TABLES)]
        await load.saturate(server, tables, size.warm_up)
        figures = await load.saturate(server, tables, size.moves)
        figures["memory_mb"] = server.memory_mb()
        return figures | await load.steady(tables, STEADY_RATE, size.steady_seconds)
