"""Simulates a table's adventure for its GM, in a worker process and within a time limit."""

import time

from oddtable import games
from oddtable.table.game_files import read_adventure
from oddtable.table.simulation import Counts, Simulation, Simulator

RUNS = 200
SECONDS = 10


def simulate(game_name: str, file: str, players: int, rules: dict[str, object]) -> Simulation:
    """A long adventure gets fewer runs. It comes as a file, since not every game's types can be pickled."""
    game = games.load(game_name)
    simulator, counts = Simulator(game, read_adventure(game, file), players, rules), Counts()
    deadline = time.monotonic() + SECONDS
    while not counts.runs or (counts.runs < RUNS and time.monotonic() < deadline):
        counts += simulator.count(0, range(counts.runs, counts.runs + 1))
    return simulator.figures(counts)
