"""Eight seats at one picture. One draws without a break, and each second the others all point and draw."""

import json
import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from random import Random

from playwright.sync_api import Page
from websockets.sync.client import connect

from bench.features.browsers import SLOWDOWN, caught_up, click, slowed
from bench.features.club import Table
from tests.server import ApiSeat

OTHERS = 7
SECONDS = 3
COUNT_FRAMES = """() => {
    window.frameTimes = [];
    const note = (time) => frameTimes.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
}"""


def frames_a_second(table: Table) -> dict:
    others = [table.bring_player() for _ in range(OTHERS)]
    table.gm.send("let_players_draw", allowed=True)
    person = caught_up(table, table.player)
    person.page.locator("body.may-draw").wait_for()
    click(person, "#picture [data-tool=open]")
    click(person, "#viewer [data-tool=pen]")
    person.page.evaluate(COUNT_FRAMES)
    return {
        "full_speed": _draw(table, person.page, others, 1),
        "slowed": _draw(table, person.page, others, SLOWDOWN),
    }


def _draw(table: Table, page: Page, others: list[ApiSeat], slowdown: int) -> float:
    circle = cycle((180 + 80 * math.cos(turn / 10), 370 + 80 * math.sin(turn / 10)) for turn in range(63))
    page.mouse.move(*next(circle))
    with slowed(page, slowdown), ThreadPoolExecutor() as threads:
        page.mouse.down()
        page.evaluate("frameTimes.length = 0")
        crowd = threads.submit(_point_and_draw, table, others)
        while not crowd.done():
            page.mouse.move(*next(circle))
        times = page.evaluate("frameTimes")
        page.mouse.up()
    crowd.result()
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def _ring(random: Random) -> list[list[int]]:
    """Half a second's drawing: a ring round something on the picture."""
    x, y = (random.randrange(2000, 8000) for _ in "xy")
    return [[round(x + 1500 * math.cos(at / 5)), round(y + 1500 * math.sin(at / 5))] for at in range(30)]


def _point_and_draw(table: Table, seats: list[ApiSeat]) -> None:
    address, canvas = f"{table.address.replace('http', 'ws', 1)}live", table.canvas
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(
                connect(address, additional_headers={"authorization": f"Bearer {seat.token}"}, max_queue=None)
            )
            for seat in seats
        ]
        for socket in sockets * SECONDS:
            points = _ring(table.random)
            stroke = {"type": "draw_stroke", "canvas": canvas, "points": points}
            spot = {"canvas": canvas, "x": points[0][0], "y": points[0][1]}
            for message in ({"command": stroke}, {"point": spot}):
                socket.send(json.dumps({"key": str(next(table.numbers)), **message}))
                time.sleep(1 / (2 * OTHERS))
