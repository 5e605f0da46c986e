"""Finding the server that already has a data folder, so that a second start can open that one."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from oddtable.core.refusal import Refusal
from oddtable.store.folder import SERVER_URL
from oddtable.web.pages.hosting import NetworkChange

PATIENCE_SECONDS = 15
RETRY_SECONDS = 0.1


@contextmanager
def announced(folder: Path, url: str) -> Iterator[None]:
    note = folder / SERVER_URL
    with suppress(OSError):  # A server must start on a full disk too.
        note.touch(0o600)
        note.write_text(url, "utf-8")
    try:
        yield
    finally:
        note.unlink(missing_ok=True)


def find(folder: Path) -> str | None:
    """The server's address. This waits for one that is still starting, as after a second click."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if url := (folder / SERVER_URL).read_text("utf-8"):
                return url
        time.sleep(RETRY_SECONDS)
    return None


def change_network(url: str, key: str, change: NetworkChange) -> None:
    """Sent even when nothing changes, since the answer says whether the key is right."""
    try:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_SECONDS)) as server:
            headers = {"authorization": f"Bearer {key}"}
            server.request("POST", "/host/command-line/network", msgspec.json.encode(change), headers)
            response = server.getresponse()
            if response.status >= 400:
                problem = msgspec.json.decode(response.read())
                raise Refusal(f"Oddtable is already running at {url}. {problem['detail']}")
    except (OSError, HTTPException, msgspec.DecodeError):
        raise Refusal(f"Oddtable is already running at {url}, but does not answer. Stop it first.") from None
