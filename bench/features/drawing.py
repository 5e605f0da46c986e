"""Eight seats at one picture. One draws without a break, and each second the others all point and draw."""

import json
import math
from contextlib import ExitStack
from itertools import count, cycle
from random import Random
from threading import Event, Thread

from websockets.sync.client import connect

from bench.features.browsers import caught_up, click, slowed
from bench.features.club import Table
from tests.server import ApiSeat

OTHERS = 7
SECONDS = 3
COUNT_FRAMES = """(seconds) => requestAnimationFrame((began) => {
    let frames = 0;
    requestAnimationFrame(function next(now) {
        frames++;
        if (now - began < 1000 * seconds) requestAnimationFrame(next);
        else console.log(1000 * frames / (now - began));
    });
})"""


def frames_a_second(table: Table) -> float:
    others = [table.bring_player() for _ in range(OTHERS)]
    table.gm.send("let_players_draw", allowed=True)
    person = caught_up(table, table.player)
    page, done, counted = person.page, Event(), []
    click(person, "#picture [data-tool=open]")
    click(person, "#viewer [data-tool=pen]")
    page.on("console", lambda said: counted.append(float(said.text)))
    crowd = Thread(target=_point_and_draw, args=(table, others, done), daemon=True)
    with slowed(page):
        crowd.start()
        circle = cycle((180 + 80 * math.cos(turn / 10), 370 + 80 * math.sin(turn / 10)) for turn in range(63))
        page.mouse.move(*next(circle))
        page.mouse.down()
        page.evaluate(COUNT_FRAMES, SECONDS)
        while not counted:
            page.mouse.move(*next(circle))
        page.mouse.up()
        done.set()
    crowd.join()
    click(person, "#viewer [data-tool=close]")
    return counted[0]


def _ring(random: Random) -> list[list[int]]:
    """Half a second's drawing: a ring round something on the picture."""
    x, y = (random.randrange(2000, 8000) for _ in "xy")
    return [[round(x + 1500 * math.cos(at / 5)), round(y + 1500 * math.sin(at / 5))] for at in range(30)]


def _point_and_draw(table: Table, seats: list[ApiSeat], done: Event) -> None:
    address, canvas, keys = f"{table.address.replace('http', 'ws', 1)}live", table.canvas, count()
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(
                connect(address, additional_headers={"authorization": f"Bearer {seat.token}"}, max_queue=None)
            )
            for seat in seats
        ]
        for socket in cycle(sockets):
            points = _ring(table.random)
            stroke = {"type": "draw_stroke", "canvas": canvas, "points": points}
            spot = {"canvas": canvas, "x": points[0][0], "y": points[0][1]}
            for message in ({"command": stroke}, {"point": spot}):
                socket.send(json.dumps({"key": f"drawing-{next(keys)}", **message}))
                if done.wait(1 / (2 * OTHERS)):
                    return
