"""Through a whole evening, the GM's next step needs no scrolling, and everything on the TV fits."""

import os
from itertools import product
from pathlib import Path

import pytest

from oddtable import games
from tests.browser import audit
from tests.stage.evenings import evening, the_pot

HD, FULL_HD = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}
MEASURE = Path(__file__).with_name("measure.js").read_text()
SETTLED = """async () => {
    await Promise.all([...document.images].map((image) => image.decode().catch(() => {})));
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
# Below this, text on a TV cannot be read from a sofa.
LEAST_SCALE = 0.6
AUDITED = ("lobby-ready", "props", "closing")


def catch_up(person, version):
    person.page.locator(f'body[data-version="{version}"]').wait_for()
    person.settle()


def measured(person, *questions):
    person.page.evaluate(SETTLED)
    ask = f"questions => questions.map((question) => ({MEASURE})()[question]())"
    return person.page.evaluate(ask, questions)


def faults_of_gm(gm):
    out_of_reach, broken = measured(gm, "nextStepsOutOfReach", "brokenWords")
    yield from (f"out of the GM's reach: {step}" for step in out_of_reach)
    yield from (f"broken for the GM: {word}" for word in broken)


def faults_of_tv(tv):
    # A resize is costly, so the size that the TV has already comes first.
    for size in (HD, FULL_HD) if tv.page.viewport_size == HD else (FULL_HD, HD):
        tv.page.set_viewport_size(size)
        cut_off, broken, scale, codes = measured(tv, "cutOff", "brokenWords", "smallestScale", "wholeCodes")
        yield from (f"cut off at {size['height']}p: {part}" for part in cut_off)
        yield from (f"broken at {size['height']}p: {word}" for word in broken)
        if scale < LEAST_SCALE:
            yield f"shrunk to {scale:.2f} at {size['height']}p"
        if codes != 1:
            yield f"no whole QR code at {size['height']}p"


def faults_by_axe(person):
    results = audit(person.page, {})
    if results.violations_count:
        yield f"{person.name}: {results.generate_report()}"


def watch(room, sit, play, name, players, start):
    host = room.server.open_table(name, start=start)
    gm, tv = sit(room, host, "GM", {"viewport": HD}), sit(room, host, "TV", {"viewport": HD})
    tv.page.goto(f"{tv.page.url}?as=screen")
    for person in (gm, tv):
        person.page.emulate_media(color_scheme="dark" if players == 4 else "light")
    faults = []
    for step in play(name, host, players):
        for person in (gm, tv):
            catch_up(person, host.view["version"])
        found = [*faults_of_gm(gm), *faults_of_tv(tv)]
        if step in AUDITED and players == 4:
            found += [*faults_by_axe(gm), *faults_by_axe(tv)]
        faults += [f"{step}: {fault}" for fault in found]
        if folder := os.environ.get("ODDTABLE_SHOTS"):
            for person in (gm, tv):
                person.page.screenshot(path=Path(folder, f"{name}-{players}-{person.name}-{step}.png"))
    return "\n".join(faults)


@pytest.mark.parametrize(("name", "players"), [*product(games.PACKAGES, [1, 4, 8]), ("tightrope", 8)])
def test_from_the_lobby_to_the_closing_card(room, sit, name, players):
    faults = watch(room, sit, evening, name, players, "now")
    assert not faults, faults


def test_while_eight_draw_from_the_pot(room, sit):
    faults = watch(room, sit, the_pot, "frankengame", 8, "own")
    assert not faults, faults
