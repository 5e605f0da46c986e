"""The figures, for people."""

from rich.console import Console
from rich.table import Table

PEER, PEER_ON_FILES = "boardgame.io", "boardgame.io on files"
ROWS = {
    "Commands per CPU second": lambda one: f"{one['commands_per_cpu_second']:,.0f}",
    "Moves per CPU second": lambda one: f"{one['moves_per_cpu_second']:,.0f}",
    "Commands a move": lambda one: f"{one['commands_per_move']:.1f}",
    "Memory, MB": lambda one: f"{one['memory_mb']:.0f}",
    "Median latency, ms": lambda one: f"{one['latency_ms']['median']:.1f}",
    "99th percentile, ms": lambda one: f"{one['latency_ms']['p99']:.1f}",
    "Bytes a move": lambda one: f"{one['bytes_per_move']:,.0f}",
    "Bytes a command": lambda one: f"{one['bytes_per_move'] / one['commands_per_move']:,.0f}",
}


def show(figures: dict) -> None:
    table = Table("", title="50 tables of five seats", caption="Latency and bytes at 150 moves a second.")
    for name in figures["servers"]:
        table.add_column(name, justify="right")
    for label, cell in ROWS.items():
        table.add_row(label, *map(cell, figures["servers"].values()))
    Console().print(table)
    ours, peer, on_files = (figures["servers"][one] for one in (figures["slowest_game"], PEER, PEER_ON_FILES))
    speed = ours["commands_per_cpu_second"]
    print(
        f"The slowest game, {figures['slowest_game']}, has {speed / peer['commands_per_cpu_second']:.2f}x "
        f"the peer's commands per CPU second (goal 1x) in {ours['memory_mb'] / peer['memory_mb']:.2f}x its "
        f"memory (goal 0.5x), and {speed / on_files['commands_per_cpu_second']:.2f}x those of the peer on "
        "files (goal 3.3x)."
    )
    long = figures["long_log"]
    print(
        f"At 20,000 log entries against 200, a move costs {long['move']['ratio']:.2f}x and a page "
        f"{long['view']['ratio']:.2f}x (goal 1.2x). Opening it after a restart costs "
        f"{long['opening']['moves']:.0f} moves (goal 50)."
    )
    for game, commands in figures.get("full_table", {}).items():
        costs = [f"{name} {one['cpu_ms']:.0f}/{one['others_wait_ms']:.0f}" for name, one in commands.items()]
        print(f"A full table of {game}, in ms of CPU/of others' waiting (goals 10/25): {', '.join(costs)}.")
    if soak := figures.get("soak"):
        print(
            f"{soak['tables']:,} tables for {soak['seconds']} s: {soak['commands_lost']} commands lost, "
            f"99th percentile {soak['latency_ms']['p99']:.0f} ms, memory "
            f"{', '.join(f'{sample:.0f}' for sample in soak['memory_mb'])} MB, "
            f"{soak['tables_loaded']['once_idle']} tables still loaded once idle."
        )
