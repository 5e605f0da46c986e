"""A copy of the whole database, as it stood at one moment."""

import sqlite3
from contextlib import closing
from pathlib import Path

from oddtable.store.atomic_files import whole_file


def back_up(database: sqlite3.Connection, path: Path) -> None:
    """Copying every page in one step takes one read transaction, which holds up no writer in WAL mode."""
    with whole_file(path) as draft, closing(sqlite3.connect(draft)) as copy:
        database.backup(copy, pages=-1)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that it stays one file, whatever opens it.
