"""A table at every limit, with all its pages open, while someone at another table talks."""

import asyncio
import time
from pathlib import Path
from statistics import median

from bench.server import with_oddtable
from bench.server.with_oddtable import GameTable, Page
from oddtable.core.toml_files import CAST_LIMIT, CLOCK_LIMIT, HANDOUT_LIMIT, SCENE_LIMIT
from oddtable.core.values import PROSE_LIMIT
from oddtable.table.canvases import BLANK, POINT_LIMIT, STROKE_LIMIT
from oddtable.table.seating import SEAT_LIMIT

ROUNDS = 5
WORDS = "word " * (PROSE_LIMIT // 5)
STROKE = {"canvas": BLANK, "points": [[at, at] for at in range(POINT_LIMIT)]}


async def measure(play: type[GameTable], data: Path) -> dict:
    """By command: its median CPU time, and the longest that the other table waited meanwhile."""
    with with_oddtable.serve(data) as server:
        full, other = [await play(seed=0).open(server) for _ in range(2)]
        await _fill(full)
        costs: dict[str, list[tuple[float, float]]] = {}

        async def timed_send(page: Page, command: str, /, **fields: object) -> None:
            before = server.ask("cpu_seconds")
            sending = asyncio.create_task(_send_to_all(full, page, command, fields))
            waits = [await _wait_to_talk(other)]
            while not sending.done():
                waits.append(await _wait_to_talk(other))
            await sending
            spent = server.ask("cpu_seconds") - before - len(waits) * talk
            costs.setdefault(command, []).append((1000 * spent, 1000 * max(waits)))

        before = server.ask("cpu_seconds")
        for _ in range(50):
            await _wait_to_talk(other)
        talk, full.send = (server.ask("cpu_seconds") - before) / 50, timed_send
        for _ in range(ROUNDS):
            await full.move()
            await full.send(full.gm, "draw_stroke", **STROKE)
            await full.send(full.players[0], "roll", dice="2d6")
            await full.send(full.gm, "undo")
        await full.largest_rolls()
    return {
        command: {"cpu_ms": median(cpu for cpu, _ in runs), "others_wait_ms": max(wait for _, wait in runs)}
        for command, runs in costs.items()
    }


async def _send_to_all(table: GameTable, page: Page, command: str, fields: dict) -> None:
    await GameTable.send(table, page, command, **fields)
    await table.caught_up()


async def _wait_to_talk(table: GameTable) -> float:
    start = time.perf_counter()
    await table.send(table.gm, "say", text="Still here.")
    return time.perf_counter() - start


async def _fill(table: GameTable) -> None:
    view, sheet = table.view(table.gm), next(iter(table.characters.values()))["sheet"]
    for number in range(CAST_LIMIT - len(view["cast"])):
        table.post(table.gm, "add_character", sheet=sheet | {"name": f"Extra {number}"}, hidden=False)
    for extra in table.view(table.gm)["cast"][len(table.seats) - SEAT_LIMIT :]:
        table.post(table.gm, "give_character", character=extra["id"], seat=table.join().seat)
    for number in range(SCENE_LIMIT - len(view["scenes"])):
        table.post(table.gm, "add_scene", title=f"Scene {number}", text=WORDS)
    for number in range(HANDOUT_LIMIT - len(view["handouts"])):
        table.post(table.gm, "add_handout", title=f"Handout {number}", text=WORDS)
    for handout in table.view(table.gm)["handouts"][len(view["handouts"]) :]:
        table.post(table.gm, "show_handout", handout=handout["id"])
    for number in range(CLOCK_LIMIT - len(view["clocks"])):
        table.post(table.gm, "add_clock", title=f"Clock {number}")
    for _ in range(STROKE_LIMIT - ROUNDS):
        table.post(table.gm, "draw_stroke", **STROKE)
    table.characters = {one["seat"]: one for one in table.view(table.gm)["cast"] if one.get("seat")}
    for page in table.seats[1 + len(table.players) :]:
        page.version = table.gm.version
        await table.open_page(page)
