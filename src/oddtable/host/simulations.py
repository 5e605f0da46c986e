"""Simulates a table's adventure for its GM, in a worker process and within a time limit."""

import time
from functools import partial
from typing import Any

import msgspec
from anyio import to_thread

from oddtable import games
from oddtable.core.game import AnyGame
from oddtable.core.values import Value
from oddtable.host.host import Host
from oddtable.host.live_table import LiveTable
from oddtable.table.adventure_faults import refuse_faults
from oddtable.table.adventure_files import AnyAdventure
from oddtable.table.adventure_saving import adventure_file
from oddtable.table.simulation import Counts, Simulation, Simulator
from oddtable.table.table import AnyTable

RUNS = 200
SECONDS = 10


async def simulate(host: Host, live: LiveTable, players: int) -> Value:
    """A page asks for each size of party in turn, so the checked adventure is kept until the next move."""
    adventure = await to_thread.run_sync(live.memos, _checked_adventure, live.game, live.table)
    rules = msgspec.to_builtins(live.table.play.state.rules, enc_hook=str)
    return await host.in_worker(live, partial(_play, adventure, players, rules, RUNS))


def _checked_adventure(game: AnyGame, table: AnyTable) -> AnyAdventure:
    adventure = adventure_file(game, table)
    refuse_faults(game, adventure)
    return adventure


def _play(adventure: AnyAdventure, players: int, rules: dict[str, Any], runs: int) -> Simulation:
    """A long adventure gets fewer runs."""
    simulator, counts = Simulator(games.load(adventure.game), adventure, players, rules), Counts()
    deadline = time.monotonic() + SECONDS
    while not counts.runs or (counts.runs < runs and time.monotonic() < deadline):
        counts += simulator.count(0, range(counts.runs, counts.runs + 1))
    return simulator.figures(counts)
