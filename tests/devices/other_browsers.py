"""WebKit and Firefox as the system has them, which Playwright cannot drive.

WebKit is driven by Selenium. Debian has no geckodriver, so Firefox is driven by Mozilla's own client.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common.exceptions import WebDriverException

PATIENCE_SECONDS = 60
PHONE = {"width": 500, "height": 900}
# Marionette turns Firefox's background services off. With no DNS, any that it missed reach nothing.
FIREFOX_OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}
# The control with these words in its label or on its face, if it can be seen. It is scrolled to.
FIND = """
const [selector, words] = arguments;
if (document.readyState !== "complete") return null;
const named = (one) => `${one.getAttribute("aria-label")} ${(one.closest("label") ?? one).textContent}`;
const shown = (one) => one.getClientRects().length && !one.closest("details:not([open]) > :not(summary)");
const controls = [...document.querySelectorAll(selector)];
const found = controls.filter(shown).find((one) => named(one).includes(words));
found?.scrollIntoView({block: "center"});
return found;
"""
WATCH_FOR_ERRORS = """
const note = (error) => (document.body.dataset.errors = `${document.body.dataset.errors ?? ""}${error}\\n`);
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"This test needs {names[0]}, which scripts/test installs."
    return found


class Tab:
    """One tab, used with real clicks and keys. Each step is tried until the page allows it."""

    def __init__(self, go, run):
        self.go, self.run = go, run

    def until(self, what, step):
        deadline, error = time.monotonic() + PATIENCE_SECONDS, None
        while time.monotonic() < deadline:
            try:
                if result := step():
                    return result
            except (MarionetteException, WebDriverException) as failure:
                error = failure
            time.sleep(0.05)
        raise AssertionError(f"No {what} on this page:\n{self.text('body')}") from error

    def find(self, selector, words=""):
        return self.until(f"{selector} “{words}”", lambda: self.run(FIND, selector, words))

    def tap(self, words, selector="button"):
        def click():
            if control := self.run(FIND, selector, words):
                control.click()
            return control

        self.until(f"{selector} “{words}” to tap", click)
        self.until("reply", lambda: self.run("return !document.querySelector('[aria-busy]')"))

    def choose(self, words):
        self.tap(words, "[type=radio]")

    def fill(self, label, text):
        self.find("input, textarea", label).send_keys(text)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def sees(self, words, within="body"):
        self.until(f"“{words}” in {within}", lambda: words in self.text(within))

    def wait_for(self, selector):
        self.until(selector, lambda: self.run("return document.querySelector(arguments[0])", selector))

    def wait_until_live(self):
        self.wait_for("body[data-live]")

    def watch_for_errors(self):
        self.run(WATCH_FOR_ERRORS)

    @property
    def errors(self):
        return self.run("return document.body.dataset.errors")


@contextmanager
def firefox(folder):
    binary, files = program("firefox-esr", "firefox"), str(folder)
    driver = Marionette(
        port=0,
        bin=binary,
        app="fxdesktop",
        headless=True,
        prefs=FIREFOX_OFFLINE,
        gecko_log=files,
        workspace=files,
    )
    try:
        driver.start_session()
        driver.set_window_rect(**PHONE)
        yield Tab(driver.navigate, lambda script, *given: driver.execute_script(script, given, sandbox=None))
    finally:
        driver.quit(in_app=False, clean=True)
        driver.cleanup()


@contextmanager
def virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    """WebKit's own small browser, which has no background services."""
    with virtual_screen() as display:
        desktop = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "HOME": str(folder),
            "NO_AT_BRIDGE": "1",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | desktop)
        with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
            driver.set_window_size(**PHONE)
            yield Tab(driver.get, driver.execute_script)
