"""Prints text so that nothing a user typed can act as a terminal escape sequence."""

import re
import sys
from io import TextIOWrapper

# The control characters except tab and newline, and the bidirectional overrides.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escape_controls(text: str) -> str:
    """It uses the escapes of JSON, so that JSON output keeps its meaning."""
    return CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text.replace("\r\n", "\n"))


def echo(text: str) -> None:
    """A file or a pipe gets UTF-8, whatever the locale. A terminal gets what it can show."""
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    print(escape_controls(text), flush=True)
