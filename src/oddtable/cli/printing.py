"""Draws a verb's printout in the terminal: dice, tables and bars."""

from fractions import Fraction

from rich import box
from rich.console import Console, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from oddtable.core.dice import Throw
from oddtable.core.printout import Chart, Printout
from oddtable.core.probability import percent

COLOURS = {"first": "cyan", "second": "magenta"}
MARKS = {
    "hit": ("*", "bold reverse "),
    "miss": ("", ""),
    "exploded": ("!", "bold "),
    "dropped": (" dropped", "dim "),
    "rerolled": (" rerolled", "dim "),
}


def show(printout: Printout) -> None:
    parts = list(printout)
    label_width = max((len(part.label) for part in parts if isinstance(part, Throw)), default=0)
    console = Console(highlight=False, markup=False, emoji=False)
    for part in parts:
        match part:
            case Throw():
                console.print(_dice(part, label_width))
            case Chart():
                console.print(_table(part, console.width))
                if part is not parts[-1]:
                    console.print()
            case str():
                console.print(part, soft_wrap=True)


def _dice(throw: Throw, label_width: int) -> Text:
    """Each mark has a sign as well as a style."""
    line = Text(f"{throw.label:<{label_width}} ")
    for face, marks in throw.marked:
        signs, styles = ("".join(MARKS[mark][part] for mark in marks) for part in (0, 1))
        line.append(" ")
        line.append(f"[{face}{signs}]", styles + COLOURS[throw.colour])
    return line


def _table(chart: Chart, width: int) -> Table:
    """A chance takes two columns, its percentage and its bar. The bars share the width that is left."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    bar_width = max(1, min(30, width - 24 - 5 * len(chart.headings)))
    for at, (heading, cell) in enumerate(zip(chart.headings, chart.rows[0], strict=True)):
        table.add_column(heading, justify="right" if at else "left", overflow="fold")
        if isinstance(cell, Fraction):
            table.add_column()
    for at, row in enumerate(chart.rows):
        cells = [drawn for cell in row for drawn in _drawn(cell, chart.tallest, bar_width)]
        if at == chart.best:
            cells[0] = f"{cells[0]} best"
        table.add_row(*cells, style="bold" if at == chart.best else None)
    return table


def _drawn(cell: str | Fraction, tallest: Fraction, bar_width: int) -> tuple[RenderableType, ...]:
    if isinstance(cell, str):
        return (cell,)
    return percent(cell, 1), ProgressBar(
        float(tallest), float(cell), bar_width, complete_style="green", finished_style="green"
    )
