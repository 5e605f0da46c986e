"""A year's campaign: its size on disk, and what moving it costs the server and another table."""

import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from oddtable import games
from tests.contract.random_play import Evening
from tests.data.keeping import export, file_of, imported, sql, stored_moves
from tests.server import Server

MOVES, UNDOS, HANDOUTS, HANDOUT_CHARACTERS = 21_555, 500, 60, 6_000


def campaign(game: str, moves: int):
    """Two moves in three are the game's own, the rest talk and free rolls, with undos spread evenly."""
    evening = Evening(game, seed=1)
    table, random = evening.table, evening.random
    for number in range(HANDOUTS):
        table.gm.add_handout(title=f"Letter {number}", text=random.randbytes(HANDOUT_CHARACTERS // 2).hex())
    undone = 0
    while len(table.moves) < moves:
        if undone < len(table.moves) * UNDOS // MOVES:
            table.gm.undo()
            undone += 1
        elif random.random() > 2 / 3 or not evening.play_on():
            talk = {"type": "say", "text": "And then what happens, once the door is open?"}
            table.ada.send(random.choice([talk, {"type": "roll", "dice": "2d6+1"}]))
    return table


def beside_another_table(server: Server, work):
    """What `work` gives, and its seconds, the server's peak memory and another table's slowest command."""
    other, process = server.open_table("frankengame"), psutil.Process(server.process.pid)
    slowest, memory, began = 0.0, 0, time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done():
            sent = time.perf_counter()
            other.send("roll", dice="2d6")
            slowest, memory = max(slowest, time.perf_counter() - sent), max(memory, process.memory_info().rss)
            time.sleep(0.01)
    figures = {"seconds": time.perf_counter() - began, "memory_mb": memory / 1e6, "other_ms": 1000 * slowest}
    return working.result(), figures


def measure_game(game: str, moves: int) -> dict:
    file = file_of(campaign(game, moves))
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data"), env={"ODDTABLE_RATE_LIMIT": "off"}) as server,
    ):
        gm, importing = beside_another_table(server, lambda: imported(server, file))
        [(size,)] = sql(server.data, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        texts = map(zlib.decompress, stored_moves(server.data, gm.table))
        undo = max(len(text) for text in texts if b'"type":"undo"' in text)
        _, exporting = beside_another_table(server, lambda: export(gm))
        _, deleting = beside_another_table(
            server, lambda: server.as_host("DELETE", f"/api/tables/{gm.table}")
        )
    return {
        "database_mb": size / 1e6,
        "undo_bytes": undo,
        "import": importing,
        "export": exporting,
        "delete": deleting,
    }


def measure(quick: bool) -> dict:
    return {game: measure_game(game, MOVES // 10 if quick else MOVES) for game in games.PACKAGES}


def show(figures: dict) -> None:
    for game, one in figures.items():
        print(f"{game}: {one['database_mb']:.1f} MB on disk; its largest undo is {one['undo_bytes']} bytes")
        for work in ("import", "export", "delete"):
            seconds, memory, other = one[work].values()
            print(
                f"  {work}: {seconds:.1f} s in {memory:.0f} MB; another table waited {other:.0f} ms at most"
            )
