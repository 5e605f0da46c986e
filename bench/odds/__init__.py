"""Exact odds beside dyce and icepool: the CPU time of the first call in a fresh process, imports aside.

Oddtable is timed twice: doing the same work as the peers, and through its whole public call.
"""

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
TIMINGS = {"oddtable": "same work", "whole_call": "whole call"}
SOLVERS = (*TIMINGS, *PEERS)
LEAST_GOAL, MEAN_GOAL = 3, 5


def measure(quick: bool) -> dict:
    """Each run draws new questions, so that nothing can be tuned to them."""
    draws, rounds = (4, 1) if quick else (10, 9)
    random = Random()
    questions = [_race(kind, draw(random), rounds) for kind, draw in KINDS.items() for _ in range(draws)]
    kinds = {kind: _summary([one for one in questions if one["kind"] == kind]) for kind in KINDS}
    return {"rounds": rounds, "questions": questions, "kinds": kinds, "all": _summary(questions)}


def _summary(questions: list[dict]) -> dict:
    speedups = {timing: [one["speedups"][timing] for one in questions] for timing in TIMINGS}
    return {
        timing: {"least": min(each), "geometric_mean": geometric_mean(each)}
        for timing, each in speedups.items()
    }


def _race(kind: str, options: dict, rounds: int) -> dict:
    runs = [{solver: _first_call(solver, kind, options) for solver in SOLVERS} for _ in range(rounds)]
    answers = {solver: runs[0][solver]["answer"] for solver in SOLVERS}
    if len(set(answers.values())) > 1:
        sys.exit(f"The answers to {kind} {options} differ. Their digests: {answers}")
    times = {solver: median(run[solver]["milliseconds"] for run in runs) for solver in SOLVERS}
    speedups = {timing: min(times[peer] for peer in PEERS) / times[timing] for timing in TIMINGS}
    return {"kind": kind, "options": options, "milliseconds": times, "speedups": speedups}


def _first_call(solver: str, kind: str, options: dict) -> dict:
    # By path, so that the process does not load this package, and Rich with it.
    command = [sys.executable, Path(__file__).with_name("first_call.py"), solver, kind, json.dumps(options)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def show(figures: dict) -> None:
    table = Table("Kind", "Options", title="Exact odds: CPU milliseconds of the first call")
    for heading in (*TIMINGS.values(), *PEERS, *(f"faster peer / {name}" for name in TIMINGS.values())):
        table.add_column(heading, justify="right")
    for one in figures["questions"]:
        options = " ".join(f"{name}={json.dumps(value)}" for name, value in one["options"].items())
        times = [f"{one['milliseconds'][solver]:,.2f}" for solver in SOLVERS]
        table.add_row(one["kind"], options, *times, *(f"{ratio:.1f}x" for ratio in one["speedups"].values()))

    ratios = Table("Kind", *TIMINGS.values(), title="Against the faster peer: least; geometric mean")
    for kind, summary in (figures["kinds"] | {"all": figures["all"]}).items():
        ratios.add_row(
            kind, *(f"{one['least']:.1f}x; {one['geometric_mean']:.1f}x" for one in summary.values())
        )
    Console(width=120).print(table, ratios)
    print(
        "The same work is from plain numbers to every chance as a Fraction, which is all that the peers do."
    )
    print("The whole call also checks its input, reads notation and says what it means.")
    print(f"All answers are equal. The goals are {LEAST_GOAL}x on each, and {MEAN_GOAL}x in the mean.")
