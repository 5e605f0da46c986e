"""The figures, for people."""

from rich.console import Console
from rich.table import Table

ICEPOOL_GOAL, TAP_GOAL_MS, FRAMES_GOAL = 3, 50, 60
USABLE_GOAL_MS, SLOW_LINK_GOAL_MS, FIRST_PAGE_GOAL_KB, SECOND_VISIT_GOAL_KB = 500, 1500, 100, 15
TITLES = {
    "library": "Library: a first call",
    "command line": "Command line: the whole process",
    "HTTP": "HTTP: the client's wait, the server's CPU and memory",
    "page": "Chromium slowed 4x: loading, uploading and downloading",
    "tap": "Chromium slowed 4x: from a tap to its painted result",
}
COSTS = {"ms": "ms", "cpu_ms": "CPU ms", "mb": "MB"}


def show(figures: dict) -> None:
    rows = figures["features"]
    for interface, title in TITLES.items():
        if shown := [row for row in rows if row["interface"] == interface]:
            Console(width=120).print(_table(title, shown))
    print("Each cell is the usual size → ten times that. ! marks a cost that grows faster than its job.")
    for name, ratio in figures["verbs_over_icepool"].items():
        took = f"{name}: {ratio['wall']:.1f}x an import of icepool, {ratio['cpu']:.1f}x in CPU time"
        _goal(took, ratio["wall"], ICEPOOL_GOAL)
    show_browser(figures)


def show_browser(figures: dict) -> None:
    print("At the usual size, in Chromium slowed 4x:")
    taps = [row for row in figures["features"] if row["interface"] == "tap"]
    for row in taps:
        first, median = row["usual"]["first_ms"], row["usual"]["ms"]
        took = f"{row['game']}, {row['feature']}: {first:.0f} ms at first, {median:.0f} in the median"
        _goal(took, max(first, median), TAP_GOAL_MS)
    trips = next(row["usual"]["round_trips"] for row in taps if row["feature"] == "split slider")
    _goal(f"Round trips made by the split slider: {trips}", trips, 0)
    for game, visit in figures["visits"].items():
        _show_waits(f"{game}, invite to a live seat", visit, USABLE_GOAL_MS)
        _show_waits(f"{game}, the same at 1.6 Mbit/s and 150 ms", visit["slow_link"], SLOW_LINK_GOAL_MS)
        _goal(f"{game}, a player's first page: {visit['kb']:.0f} KB", visit["kb"], FIRST_PAGE_GOAL_KB)
        _goal(f"{game}, a second visit: {visit['again_kb']:.0f} KB", visit["again_kb"], SECOND_VISIT_GOAL_KB)
    for speed, title in (("slowed", "Eight seats at one picture"), ("full_speed", "The same, not slowed")):
        frames = round(figures["frames_a_second"][speed])
        _verdict(f"{title}: {frames} frames a second", FRAMES_GOAL, frames >= FRAMES_GOAL)


def _show_waits(title: str, visit: dict, most: int) -> None:
    form, seat = visit["form_ms"], visit["seat_ms"]
    _goal(f"{title}: {form:.0f} ms to the form + {seat:.0f} after it = {form + seat:.0f}", form + seat, most)


def _table(title: str, rows: list[dict]) -> Table:
    table = Table("Feature", "Game", title=title)
    for heading in (*COSTS.values(), "CPU grew", "MB grew", "Job grew"):
        table.add_column(heading, justify="right")
    for row in rows:
        usual, tenfold = row["usual"], row["tenfold"]
        costs = (f"{_figure(usual[cost])} → {_figure(tenfold[cost])}" for cost in COSTS)
        growth = (
            f"{'! ' * (cost in row['outgrows_its_job'])}{tenfold[cost] / usual[cost]:,.1f}x"
            for cost in ("cpu_ms", "mb")
        )
        table.add_row(row["feature"], row["game"], *costs, *growth, f"{row['job']:,}x")
    return table


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2f}"


def _goal(text: str, figure: float, most: float) -> None:
    _verdict(text, f"at most {most}", figure <= most)


def _verdict(text: str, goal: object, met: bool) -> None:
    print(f"{text} (goal: {goal}, {'met' if met else 'MISSED'}).")
