"""Simulates a table's adventure for its GM, in a worker process and within a time limit."""

import time

from oddtable import games
from oddtable.table.adventure_files import AnyAdventure
from oddtable.table.simulation import Counts, Simulation, Simulator

RUNS = 200
SECONDS = 10


def simulate(game_name: str, adventure: AnyAdventure, players: int, rules: dict[str, object]) -> Simulation:
    """A long adventure gets fewer runs."""
    simulator, counts = Simulator(games.load(game_name), adventure, players, rules), Counts()
    deadline = time.monotonic() + SECONDS
    while not counts.runs or (counts.runs < RUNS and time.monotonic() < deadline):
        counts += simulator.count(0, range(counts.runs, counts.runs + 1))
    return simulator.figures(counts)
