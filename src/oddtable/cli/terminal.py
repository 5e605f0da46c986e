"""Prints what people have typed as text, never as an order to the terminal."""

import re
import sys
from io import TextIOWrapper

# Control characters but for tab and newline, and those that turn the direction of the text that follows.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Each control is spelt out as JSON would spell it, so JSON keeps its meaning."""
    return CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text.replace("\r\n", "\n"))


def say(text: str) -> None:
    """A file or a pipe gets UTF-8, whatever the locale. A terminal gets what it can show."""
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    print(harmless(text), flush=True)
