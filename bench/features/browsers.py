"""People at a table in Chromium, and the old phone that one of them is given while being timed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from playwright.sync_api import CDPSession, Page

from bench.features.club import Table
from tests.browser import LAPTOP, PHONE, Person
from tests.server import ApiSeat

SLOWDOWN = 4


@contextmanager
def slowed(page: Page, slowdown: int = SLOWDOWN) -> Iterator[CDPSession]:
    """Only this page plays its animations, or the others would take its CPU."""
    tools = page.context.new_cdp_session(page)
    page.emulate_media(reduced_motion="no-preference")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    yield tools
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    page.emulate_media(reduced_motion="reduce")
    tools.detach()


@cache
def visitor(table: Table, name: str) -> Person:
    """One browser for each name or seat's id."""
    return table.club.room.person(name, LAPTOP if name in (table.gm.id, "Host", "TV") else PHONE)


@cache
def seated(table: Table, seat: ApiSeat) -> Person:
    person = visitor(table, seat.id)
    person.page.context.add_cookies([{"name": "oddtable_seat", "value": seat.token, "url": table.address}])
    person.page.goto(table.address)
    return person


def caught_up(table: Table, seat: ApiSeat) -> Person:
    """That seat's page, up to date, on the Now tab and with no panel open."""
    person = seated(table, seat)
    version = table.gm.send("say", text="Ready?")  # A page is told only of the moves that it may see.
    person.page.locator(f"body[data-live][data-version='{version}']").wait_for(state="attached")
    person.page.evaluate("document.querySelector('#tools[open] [data-close]')?.click()")
    click(person, "[data-show=now]")
    return person


def click(person: Person, selector: str) -> None:
    """Clicks even what is out of sight."""
    person.page.locator(selector).first.dispatch_event("click")
