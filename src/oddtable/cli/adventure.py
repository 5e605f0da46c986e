"""`oddtable adventure`: list, check and simulate adventures."""

from fractions import Fraction
from typing import Annotated

from cyclopts import App, Parameter
from rich.console import Console
from rich.progress import Progress

from oddtable import adventure, to_json
from oddtable.cli.options import OPTIONS, Json
from oddtable.cli.printing import show
from oddtable.cli.terminal import echo, escape_controls
from oddtable.core.printout import Chart, Printout
from oddtable.table.simulation import PLAYER_LIMIT, Simulation

Source = Annotated[str, Parameter(help="An adventure's file, or the id of a shipped one.")]
Players = Annotated[int, Parameter(help=f"The size of the party, from 1 to {PLAYER_LIMIT}.")]
Runs = Annotated[int, Parameter(help="How many evenings to play.")]
Seed = Annotated[int, Parameter(help="The same seed gives the same evenings.")]

app = App(name="adventure", help="List, check or simulate adventures.", group_parameters=OPTIONS)


@app.command(name="list")
def list_(*, json: Json = False) -> None:
    """List the adventures that ship with Oddtable."""
    listed = adventure.list()
    width = max(len(one.id) for one in listed.adventures)
    lines = (f"{one.id:<{width}}  {one.title} ({one.scenes} scenes)" for one in listed.adventures)
    echo(to_json(listed) if json else "\n".join(lines))


@app.command
def check(file: Source, /, *, json: Json = False) -> None:
    """Check an adventure, and name every fault that it has."""
    checked = adventure.check(file)
    echo(to_json(checked) if json else f"“{checked.title}” has no faults.")


@app.command
def simulate(
    file: Source, /, *, players: Players, runs: Runs = 1000, seed: Seed = 0, json: Json = False
) -> None:
    """Have stand-ins play an adventure many times, and show how it goes."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Playing", total=runs)
        figures = adventure.simulate(
            file,
            players=players,
            runs=runs,
            seed=seed,
            progress=lambda done: bar.update(task, completed=done),
        )
    if json:
        echo(to_json(figures))
    else:
        show(_printout(figures))


def _printout(figures: Simulation) -> Printout:
    yield f"{figures.win:.0%} of {figures.runs:,} evenings with a party of {figures.players} end well.\n"
    if figures.endings:
        rows = (
            (escape_controls(one.title), "good" if one.good else "", Fraction(one.chance))
            for one in figures.endings
        )
        yield Chart(("Ending", "", "Chance"), tuple(rows))
    scenes = (
        (
            escape_controls(one.title),
            f"{one.played:.0%}",
            f"{one.rounds:.1f}",
            f"{one.moves:.0f}",
            Fraction(one.failed),
        )
        for one in figures.scenes
    )
    yield Chart(("Scene", "Played", "Rounds", "Moves", "Lost"), tuple(scenes))
