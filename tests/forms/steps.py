"""Steps that the tests of forms share."""

import time

from playwright.sync_api import expect


def seated(gm, name, character):
    seat = gm.seat(name)
    seat.send("pick_character", name=character)
    return seat


def character_of(gm, seat):
    return next(one for one in gm.view["cast"] if one["id"] == seat.view["character"])


def reload(person):
    person.page.reload()
    person.settle()


def shows_version(person, version):
    expect(person.page.locator("body")).to_have_attribute("data-version", str(version))


def wait_until(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)
