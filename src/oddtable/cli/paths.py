"""The files that a command is told to read or to write."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from oddtable.core.refusal import Refusal
from oddtable.store.atomic_files import cause


@contextmanager
def open_to_read(file: Path) -> Iterator[IO[bytes]]:
    if file.is_dir():
        raise Refusal(f"{file} is a folder. Give the name of a file in it.")
    try:
        with file.open("rb") as stream:
            yield stream
    except OSError as error:
        raise Refusal(f"{file} cannot be read ({cause(error)}). Check its name and its folder.") from None


def contents(file: Path, limit: int) -> bytes:
    """One byte past the `limit` is enough for a reader to refuse a file as too large."""
    with open_to_read(file) as stream:
        return stream.read(limit + 1)


def check_writable(file: Path, *, force: bool) -> None:
    if not file.parent.is_dir():
        raise Refusal(f"{file} could not be written: there is no folder {file.parent}. Make it first.")
    if file.exists() and not file.is_file():
        raise Refusal(f"{file} is not a file. Give the name of one to write.")
    if file.exists() and file.stat().st_size and not force:
        raise Refusal(f"{file} already exists. Choose another name, or replace it with --force.")
