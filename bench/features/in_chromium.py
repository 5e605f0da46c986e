"""The pages, with Chromium's CPU slowed fourfold: the wait, and the page's CPU time and script heap."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page

from bench.features.browsers import caught_up, click, seated, slowed, visitor
from bench.features.club import PHOTO_PIXELS, Table, photo
from bench.features.feature import Feature, Meter
from bench.features.rolls import ROLLS, Throw, free_roll
from oddtable.web.languages import COOKIE
from tests.browser import Person
from tests.server import ApiSeat

DOUBLE_TAP_MS = 400  # Any sooner, and a page would take the same command again for a double tap.
STOPWATCH = Path(__file__).with_name("tap.js").read_text("utf-8")
FINISH_ANIMATIONS = """async () => {
    for (const one of document.getAnimations())
        if (one.effect.getTiming().iterations < Infinity) one.finish();
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""
# Where a result shows: on a phone, on a laptop, and while slips are being drawn.
LATEST = "#latest .entry, #log .entry:last-child, #board .the-pot"


class Gesture(NamedTuple):
    """A tap is timed in the page, until what it `shows` changes. Anything else, until `do` returns."""

    page: Page
    do: Callable[[], object]
    shows: str | None = None


def _time(table: Table, gesture: Gesture) -> dict:
    page, sent = gesture.page, []
    with slowed(page) as tools:
        tools.send("Network.enable")
        for event in ("Network.webSocketFrameSent", "Network.requestWillBeSent"):
            tools.on(event, lambda message: sent.append(message))
        page.evaluate(FINISH_ANIMATIONS)
        if gesture.shows:
            page.evaluate(STOPWATCH, gesture.shows)
        sent.clear()
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        start = time.perf_counter()
        gesture.do()
        ms = page.evaluate("tapped") if gesture.shows else 1000 * (time.perf_counter() - start)
        used = {one["name"]: one["value"] for one in tools.send("Performance.getMetrics")["metrics"]}
        round_trips = len(sent)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        tools.send("HeapProfiler.collectGarbage")
        heap = tools.send("Runtime.getHeapUsage")["usedSize"]
    return {"ms": ms, "cpu_ms": 1000 * used["TaskDuration"], "mb": heap / 1e6, "round_trips": round_trips}


def _tap(person: Person, selector: str, shows: str) -> Gesture:
    """Enter sends the same click as a finger, and cannot miss a button that has just moved."""
    person.page.locator(f":is({selector}):visible").first.focus()
    person.page.wait_for_timeout(DOUBLE_TAP_MS)
    return Gesture(person.page, partial(person.page.keyboard.press, "Enter"), shows)


def _panel(person: Person, *names: str) -> Person:
    for name in names:
        click(person, f"[data-panel={name}]")
        person.page.locator("#tools[open] #panel-title:focus").wait_for()
    return person


def _throw(call: Callable[[Table], Throw], table: Table) -> Gesture:
    throw = call(table)
    person, form = caught_up(table, throw.seat), f"form[data-command={throw.command}]"
    if throw.command == "roll":
        _panel(person, "dice")
    if throw.command in ("draw_slip", "roll_health"):
        person.page.eval_on_selector_all(
            "#prompt details", "(folds) => folds.forEach((fold) => (fold.open = true))"
        )
    for name in throw.fields.keys() & {"dice", "what"}:
        person.page.locator(f"{form} [name={name}]").first.fill(throw.fields[name])
    return _tap(person, f"{form} button.primary, button[data-send*='\"{throw.command}\"']", LATEST)


def _slide(table: Table) -> Gesture:
    table.gm.attempt("cancel_test", test=table.player.view["prompt"].get("pool", {}).get("test"))
    ROLLS["frankengame"]["attack"](table)
    page = caught_up(table, table.player).page
    slider = page.get_by_role("slider", name="Action dice")
    slider.press("Home")
    return Gesture(page, partial(page.keyboard.press, "End"), ".verdict")


def _undo(table: Table) -> Gesture:
    free_roll(table).send()
    return _tap(caught_up(table, table.gm), "button.undo", LATEST)


def _earlier(table: Table) -> Gesture:
    return _tap(caught_up(table, table.gm), "#older", "#log .entry:first-child")


def _open(name: str, table: Table) -> Gesture:
    return _tap(_panel(caught_up(table, table.player), "menu"), f"#panel [data-panel={name}]", "#panel")


def _sheets(table: Table) -> Gesture:
    person = caught_up(table, table.player)
    return _tap(person, "[data-show=sheets]", "#cast")


def _join(table: Table) -> Gesture:
    guest = visitor(table, "Guest")
    guest.page.context.clear_cookies()
    guest.page.goto("about:blank")
    guest.page.goto(f"{table.address}#invite={table.gm.invite}")
    guest.fill("Your name", table.guest())
    return Gesture(guest.page, partial(guest.tap, "Take a seat"))


def _reload(table: Table) -> Gesture:
    person = caught_up(table, table.player)
    return Gesture(person.page, lambda: (person.page.reload(), person.settle()))


def _open_afresh(table: Table, name: str, seat: ApiSeat, language: str, query: str = "") -> Gesture:
    """In a browser that has the table's files, but no page open."""
    person, address = visitor(table, name), table.address
    cookies = {"oddtable_seat": seat.token, COOKIE: language}
    person.page.context.add_cookies(
        [{"name": name, "value": one, "url": address} for name, one in cookies.items()]
    )
    person.page.goto(address + query)
    person.page.goto("about:blank")
    return Gesture(person.page, lambda: (person.page.goto(address + query), person.settle()))


def _chart(table: Table) -> Gesture:
    """From the last digit of the dice to their chart."""
    person = _panel(caught_up(table, table.player), "dice")
    dice = f"{4 * table.scale}d6kh{3 * table.scale}+{next(table.numbers)}"
    person.page.fill("#panel [name=dice]", dice)
    person.sees(dice, "#panel .histogram")
    return Gesture(person.page, partial(person.page.keyboard.press, "1"), "#panel .histogram")


def _point(table: Table) -> Gesture:
    person = caught_up(table, table.player)
    person.page.locator(".canvas-pointer").first.wait_for(state="detached")
    return _tap(person, "#picture .canvas-surface", ".canvas-pointer")


def _from_the_adventure(panel: str, table: Table) -> Gesture:
    gm = _panel(caught_up(table, table.gm), "menu", "adventure")
    return _tap(gm, f"#panel [data-panel={panel}]", "#panel")


def _count(table: Table) -> Gesture:
    raise_stamps = "#prompt .counter:last-child button:last-child"
    return _tap(caught_up(table, table.player), raise_stamps, "#prompt .counter")


def _print(table: Table) -> Gesture:
    page = seated(table, table.rival).page
    return Gesture(page, partial(page.goto, f"{table.address}sheet?character={table.ids[table.rival.id]}"))


def _download(person: Person, selector: str) -> Gesture:
    def download() -> None:
        with person.page.expect_download() as downloading:
            click(person, selector)
        downloading.value.path()

    return Gesture(person.page, download)


def _transcript(table: Table) -> Gesture:
    return _download(_panel(caught_up(table, table.gm), "menu", "files"), "a[href^='transcript?format=html']")


def _host(table: Table) -> Person:
    host = visitor(table, "Host")
    host.page.goto("about:blank")
    host.page.goto(table.club.host_link)
    host.page.locator("#import").wait_for()
    return host


def _import(table: Table) -> Gesture:
    page, file = _host(table).page, table.exported
    arrived = page.locator(".arrived:visible")
    return Gesture(page, lambda: (page.set_input_files("#import input", file), arrived.wait_for()))


def _upload(table: Table) -> Gesture:
    gm, title = _panel(caught_up(table, table.gm), "menu", "handouts"), table.words(2)
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo(PHOTO_PIXELS * table.scale)}
    gm.page.fill("#panel [name=title]", title)
    gm.page.set_input_files("#panel [name=picture]", file)
    return _tap(gm, "#panel form button.primary", "#panel h3")


TAP, WAIT = Meter("tap", 3, _time), Meter("page", 1, _time)
FEATURES = [
    *(Feature(WAIT, "open the table", _reload, game=game) for game in ROLLS),
    Feature(WAIT, "print a sheet", _print, job=1),
    Feature(WAIT, "open the table in German", lambda table: _open_afresh(table, "Phone", table.rival, "de")),
    Feature(WAIT, "show on a TV", lambda table: _open_afresh(table, "TV", table.gm, "en", "?as=screen")),
    Feature(
        WAIT,
        "the host's page and shelf",
        lambda table: Gesture(visitor(table, "Host").page, partial(_host, table)),
    ),
    Feature(WAIT, "transcript", _transcript),
    Feature(WAIT, "export", lambda table: _download(_host(table), f"[data-export='{table.gm.table}']")),
    Feature(WAIT, "import", _import, adds=True),
    Feature(WAIT, "join", _join, adds=True),
    Feature(WAIT, "upload a picture", _upload, adds=True),
    Feature(TAP, "the log", _earlier, job=1),
    Feature(TAP, "rules", partial(_open, "reference"), job=1),
    Feature(TAP, "the story so far", partial(_open, "recap")),
    Feature(TAP, "are the dice fair?", partial(_open, "faces")),
    Feature(TAP, "dice: odds, keep", _chart, job=1000),
    Feature(TAP, "point at the picture", _point, job=1),
    Feature(TAP, "the shelf", partial(_from_the_adventure, "shelf")),
    Feature(TAP, "check an adventure", partial(_from_the_adventure, "check"), game="freaks"),
    Feature(TAP, "move a counter", _count, job=1, game="other", adds=True),
    Feature(TAP, "free roll", partial(_throw, free_roll), adds=True),
    Feature(TAP, "undo", _undo, job=1, adds=True),
    *(
        Feature(TAP, name, partial(_throw, call), job=1, game=game, adds=True)
        for game, calls in ROLLS.items()
        for name, call in calls.items()
    ),
    Feature(TAP, "split slider", _slide, job=1, adds=True),
    *(Feature(TAP, "sheets", _sheets, game=game, adds=True) for game in ROLLS),
]
