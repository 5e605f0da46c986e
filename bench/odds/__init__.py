"""Exact odds beside dyce and icepool: the CPU time of the first call in a fresh process, imports aside."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

from rich.console import Console
from rich.table import Table

from bench.odds.questions import KINDS

PEERS = ("dyce", "icepool")
SOLVERS = ("oddtable", *PEERS)
LEAST_GOAL, MEAN_GOAL = 3, 5


def measure(quick: bool) -> dict:
    """Each run draws new questions, so that nothing can be tuned to them."""
    draws, rounds = (4, 1) if quick else (10, 5)
    random = Random()
    questions = [_race(kind, draw(random), rounds) for kind, draw in KINDS.items() for _ in range(draws)]
    kinds = {kind: _summary([one for one in questions if one["kind"] == kind]) for kind in KINDS}
    return {"rounds": rounds, "questions": questions, "kinds": kinds, **_summary(questions)}


def _summary(questions: list[dict]) -> dict:
    speedups = [one["speedup"] for one in questions]
    return {"least_speedup": min(speedups), "geometric_mean_speedup": geometric_mean(speedups)}


def _race(kind: str, options: dict, rounds: int) -> dict:
    runs = [{solver: _first_call(solver, kind, options) for solver in SOLVERS} for _ in range(rounds)]
    answers = {solver: runs[0][solver]["answer"] for solver in SOLVERS}
    if len(set(answers.values())) > 1:
        sys.exit(f"The answers to {kind} {options} differ. Their digests: {answers}")
    times = {solver: median(run[solver]["milliseconds"] for run in runs) for solver in SOLVERS}
    speedup = min(times[peer] for peer in PEERS) / times["oddtable"]
    return {"kind": kind, "options": options, "milliseconds": times, "speedup": speedup}


def _first_call(solver: str, kind: str, options: dict) -> dict:
    # By path, so that the process does not load this package, and Rich with it.
    command = [sys.executable, Path(__file__).with_name("first_call.py"), solver, kind, json.dumps(options)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def show(figures: dict) -> None:
    table = Table("Kind", "Options", title="Exact odds: CPU milliseconds of the first call")
    for heading in (*SOLVERS, "Against the faster"):
        table.add_column(heading, justify="right")
    for one in figures["questions"]:
        options = " ".join(f"{name}={json.dumps(value)}" for name, value in one["options"].items())
        times = [f"{one['milliseconds'][solver]:,.2f}" for solver in SOLVERS]
        table.add_row(one["kind"], options, *times, f"{one['speedup']:.1f}x")
    Console(width=120).print(table)
    for kind, summary in (figures["kinds"] | {"all": figures}).items():
        least, mean = summary["least_speedup"], summary["geometric_mean_speedup"]
        print(f"{kind}: least {least:.1f}x, geometric mean {mean:.1f}x")
    print(f"All answers are equal. The goals are {LEAST_GOAL}x on each, and {MEAN_GOAL}x in the mean.")
