"""Runs benchmarks. Each is a module with `measure(quick) -> dict` and `show(figures)`."""

import json as json_format
from importlib import import_module
from typing import Annotated, Literal, get_args

from cyclopts import App, Parameter

Benchmark = Literal["odds", "server", "features", "storage"]
Part = Literal["browser"]
Switch = Annotated[bool, Parameter(negative=())]

app = App(name="scripts/bench", version_flags=())


@app.default
def run(benchmark: Benchmark | Part | None = None, /, *, quick: Switch = False, json: Switch = False) -> None:
    """Measure Oddtable beside its peers.

    Parameters
    ----------
    benchmark
        Which one to run. By default, all of them. `browser` is the pages' part of `features`.
    quick
        Fewer and smaller runs.
    json
        Print the figures as one JSON object.
    """
    figures = {}
    for name in [benchmark] if benchmark else get_args(Benchmark):
        module = import_module(f"bench.{name}")
        figures[name] = module.measure(quick)
        if not json:
            module.show(figures[name])
    if json:
        print(json_format.dumps(figures[benchmark] if benchmark else figures, indent=2))


if __name__ == "__main__":
    app()
