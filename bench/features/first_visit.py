"""A new phone, from the invite to a live seat: what it is sent, and how long its owner waits."""

from pathlib import Path

from playwright.sync_api import CDPSession

from bench.features.browsers import slowed
from bench.features.club import Table

STOPWATCH = Path(__file__).with_name("first_visit.js")
TYPING_MS = 1500
SLOW_LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 200_000}


def first_visit(table: Table, *, slow_link: bool) -> dict:
    """There are two waits: for the form that asks for a name, and from sending it to a live seat."""
    page = table.club.room.person("Guest").page
    page.add_init_script(path=STOPWATCH)
    name = table.guest()
    with slowed(page) as tools:
        received = _count_bytes(tools)
        if slow_link:
            tools.send("Network.emulateNetworkConditions", SLOW_LINK)
        page.goto(f"{table.address}#invite={table.gm.invite}", wait_until="commit")
        form_ms = page.evaluate("usable.then((at) => at - performance.timeOrigin)")
        page.fill("#join [name=name]", name)
        page.wait_for_timeout(TYPING_MS)
        with page.expect_navigation(wait_until="commit"):
            page.keyboard.press("Enter")
        seat_ms = page.evaluate("usable.then((at) => at - sessionStorage.pressed)")
        page.wait_for_load_state("networkidle")
        first = sum(received)
        if not slow_link:
            page.reload(wait_until="networkidle")
    page.context.close()
    waits = {"form_ms": form_ms, "seat_ms": seat_ms}
    return waits if slow_link else waits | {"kb": first / 1000, "again_kb": (sum(received) - first) / 1000}


def _count_bytes(tools: CDPSession) -> list[int]:
    """The list grows by each file with its headers, and each live update. Uploaded pictures are left out."""
    sizes, uploads = [], set()

    def began(load: dict) -> None:
        if "/pictures/" in load["request"]["url"]:
            uploads.add(load["requestId"])

    def ended(load: dict) -> None:
        if load["requestId"] not in uploads:
            sizes.append(load["encodedDataLength"])

    def updated(frame: dict) -> None:
        sizes.append(len(frame["response"]["payloadData"]) * 3 // 4)  # It is in base 64.

    tools.on("Network.requestWillBeSent", began)
    tools.on("Network.loadingFinished", ended)
    tools.on("Network.webSocketFrameReceived", updated)
    tools.send("Network.enable")
    return sizes
