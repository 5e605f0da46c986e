"""Files that only their owner can read, written whole or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from oddtable.core.messages import _
from oddtable.core.refusal import NotSaved

DRAFTS = ".oddtable-"


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Gives an empty draft, which takes the place of `path` once it is complete and on disk."""
    try:
        # A folder of its own, so that whatever SQLite leaves beside a failed draft goes with it.
        with TemporaryDirectory(prefix=DRAFTS, dir=path.parent) as drafts:
            draft = Path(drafts, "draft")
            draft.touch(0o600)
            yield draft
            _sync(draft, os.O_RDWR)
            draft.replace(path)
    except (OSError, sqlite3.DatabaseError) as error:
        raise NotSaved(
            _(
                "{path} could not be written ({cause}). Nothing has changed.",
                path=str(path),
                cause=cause(error),
            )
        ) from error
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one.
        _sync(path.parent, os.O_RDONLY)


def cause(error: Exception) -> str:
    """What went wrong, with no error number or path."""
    return getattr(error, "strerror", None) or str(error)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
