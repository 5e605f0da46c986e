"""The figures, for people."""

from rich.console import Console
from rich.table import Table

ICEPOOL_GOAL, FIRST_PAGE_GOAL_KB, TAP_GOAL_MS = 3, 100, 50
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
    for game, size in figures["first_page_kb"].items():
        _goal(f"A player's first page in {game}: {size:.0f} KB", size, FIRST_PAGE_GOAL_KB)
    taps = {row["feature"]: row["usual"] for row in rows if row["interface"] == "tap"}
    slowest = max((row for row in rows if row["interface"] == "tap"), key=lambda row: row["usual"]["ms"])
    ms, trips = slowest["usual"]["ms"], taps["split slider"]["round_trips"]
    _goal(f"The slowest tap at the usual size, {slowest['feature']}: {ms:.0f} ms", ms, TAP_GOAL_MS)
    _goal(f"Round trips made by the split slider: {trips:.0f}", trips, 0)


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
    print(f"{text} (goal: at most {most}, {'met' if figure <= most else 'MISSED'}).")
