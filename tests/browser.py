"""People at a table in Chromium, each with a browser context of their own.

Set ODDTABLE_SHOTS to a folder, and `room.review(name)` also saves screenshots there: light and dark, at
phone and laptop size.
"""

import os
import shutil
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
STARTS = {"now": "Start now", "own": "Make our own", "lesson": "Practise alone", "no_gm": "Play with no GM"}
# Names under .test reach this machine, and no other name reaches anything.
LOOPBACK_ONLY = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# With next to no memory for tiles, Chromium runs and lays out pages as usual but fills in few pixels.
FEW_PIXELS = "--force-gpu-mem-available-mb=1"

expect.set_options(timeout=20_000)


def launch(playwright, *options):
    """The headless shell builds no window for each person. With none on the path, Playwright uses its own."""
    shell = shutil.which("chromium-headless-shell")
    return playwright.chromium.launch(executable_path=shell, args=[LOOPBACK_ONLY, "--disable-gpu", *options])


def audit(page, options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    run = "async options => (await axe.run({resultTypes: ['violations'], ...options})).violations"
    return AxeResults({"violations": page.evaluate(run, options)})


def photograph(page, stem):
    own = page.viewport_size
    for size in (PHONE["viewport"], LAPTOP["viewport"]):
        page.set_viewport_size(size)
        page.screenshot(path=f"{stem}-{size['width']}.png")
    page.set_viewport_size(own)


class Person:
    """One page. `taps` counts what they have pressed; typing is not counted."""

    def __init__(self, name, page):
        self.name, self.page, self.taps = name, page, 0

    def settle(self):
        """Waits until the page is live and nothing that it sent is unanswered."""
        self.page.locator("body[data-live]:not(:has([aria-busy]))").wait_for()

    def tap(self, name, *, within=None, role="button", exact=False):
        self.press((within or self.page).get_by_role(role, name=name, exact=exact).first)

    def press(self, locator):
        locator.click()
        self.taps += 1
        self.settle()

    def choose(self, name, *, within=None, exact=False):
        self.tap(name, within=within, role="radio", exact=exact)

    def tick(self, name, *, within=None):
        self.tap(name, within=within, role="checkbox")

    def unfold(self, summary):
        self.press(self.page.locator("summary:visible", has_text=summary).first)

    def fill(self, label, text, *, within=None):
        fields = (
            (within or self.page)
            .get_by_label(label)
            .and_(self.page.locator("input:visible, textarea:visible"))
        )
        fields.first.fill(str(text))

    def open(self, tool):
        """Opens a panel from the menu."""
        if self.panel.is_visible():
            self.tap("Close", exact=True)
        self.tap("More", exact=True)
        self.tap(tool, within=self.panel)
        expect(self.page.locator("#panel-title")).not_to_have_text("More")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def reads(self, text):
        """The log has it."""
        self.sees(text, "#log")

    @property
    def prompt(self):
        return self.page.locator("#prompt")

    @property
    def panel(self):
        return self.page.locator("#panel")


class Room:
    def __init__(self, chromium, server):
        self.chromium, self.server = chromium, server
        self.people, self.contexts, self.errors = [], [], []

    def person(self, name, device=PHONE, *, context=None):
        """Someone with a browser open on nothing yet. They agree to whatever they are asked to confirm."""
        if context is None:
            context = self.chromium.new_context(reduced_motion="reduce", **device)
            self.contexts.append(context)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.errors.append(f"{name}: {error}"))
        page.on(
            "console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text)
        )
        self.people.append(Person(name, page))
        return self.people[-1]

    def start(self, game_title, start="own"):
        """The host starts a table from the host's page, and is its GM."""
        gm = self.person("GM", LAPTOP)
        gm.page.goto(self.server.host_link)
        gm.tap(STARTS[start], within=gm.page.get_by_role("article", name=game_title))
        if start != "lesson":
            self.invite = gm.page.get_by_label("Invite link").first.input_value()
        return gm

    def join(self, name, device=PHONE):
        player = self.person(name, device)
        player.page.goto(self.invite)
        player.page.get_by_label("Your name").fill(name)
        player.tap("Take a seat")
        return player

    def review(self, step, *people):
        """Holds these pages, light and dark, to axe's rules and to not scrolling sideways."""
        for person in people:
            page = person.page
            for scheme in ("dark", "light"):
                page.emulate_media(color_scheme=scheme)
                if folder := os.environ.get("ODDTABLE_SHOTS"):
                    photograph(page, Path(folder, f"{step}-{person.name}-{scheme}"))
                only = {"runOnly": ["color-contrast"]} if scheme == "dark" else {}
                results = audit(page, only)
                assert not results.violations_count, f"{step}, {scheme}:\n{results.generate_report()}"
            size = page.viewport_size
            page.set_viewport_size({**size, "width": 320})
            assert not page.evaluate(SCROLLS_SIDEWAYS), f"{step} scrolls sideways for {person.name}"
            page.set_viewport_size(size)

    def close(self):
        for context in self.contexts:
            context.close()


SCROLLS_SIDEWAYS = """[...document.querySelectorAll("html, .pane, #scroll, dialog")]
    .some((part) => part.scrollWidth > part.clientWidth)"""
