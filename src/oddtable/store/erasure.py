"""Deleting a table from every file, and giving its space back, even on a full disk.

A table is first only discarded, which takes one small commit. Erasing its rows comes after, and is taken up
again at the next start if it is cut short.
"""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from oddtable.store.database import PAGE_BYTES, Statement, commit
from oddtable.store.folder import DATABASE, OLD_FORMAT_BACKUP, SPARE_ROOM

SPARE_BYTES = 4_000_000
PAGES_WRITTEN_A_ROW = 8
NO_TABLE = ""


def discarding(table_id: str, erase_at: int = 0) -> list[Statement]:
    return [
        ("DELETE FROM tables WHERE id = ?", (table_id,)),
        ("INSERT OR REPLACE INTO discarded VALUES (?, ?)", (table_id, erase_at)),
    ]


def keeping(table_id: str) -> list[Statement]:
    return [("DELETE FROM discarded WHERE table_id = ?", (table_id,))]


def rebuilding() -> list[Statement]:
    """Has the next erasure rebuild the file, though no table has been discarded."""
    return discarding(NO_TABLE)


def keep_spare_room(folder: Path) -> None:
    """SQLite must write before it can delete, so this file holds some room back for when the disk is full."""
    spare = folder / SPARE_ROOM
    with suppress(OSError):
        if not spare.exists() or spare.stat().st_size < SPARE_BYTES:
            release_spare_room(folder)
            spare.touch(0o600)
            # Zeros would take no room on a disk that compresses.
            spare.write_bytes(os.urandom(min(SPARE_BYTES, shutil.disk_usage(folder).free // 3)))


def release_spare_room(folder: Path) -> None:
    (folder / SPARE_ROOM).unlink(missing_ok=True)


def erase_discarded(database: sqlite3.Connection, folder: Path) -> None:
    """From the database, and from the backups that upgrades have left beside it."""
    due = [
        one
        for (one,) in database.execute("SELECT table_id FROM discarded WHERE erase_at <= ?", (time.time(),))
    ]
    if not due:
        return
    # Zeroing the freed pages would take as much room again, and they are about to leave the file.
    database.execute("PRAGMA secure_delete = FAST")
    try:
        _erase(database, folder / DATABASE, due)
    finally:
        database.execute("PRAGMA secure_delete = ON")
    for path in folder.glob(f"{OLD_FORMAT_BACKUP}*.backup"):
        with closing(sqlite3.connect(path, isolation_level=None)) as backup:
            if held := [one for one in due if _holds(backup, one)]:
                backup.execute("PRAGMA secure_delete = ON")
                _erase(backup, path, held)
                commit(backup, [("DELETE FROM tables WHERE id = ?", (one,)) for one in held])
    commit(database, [statement for one in due for statement in keeping(one)])
    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _holds(database: sqlite3.Connection, table_id: str) -> bool:
    return database.execute("SELECT 1 FROM tables WHERE id = ?", (table_id,)).fetchone() is not None


def _erase(database: sqlite3.Connection, path: Path, table_ids: list[str]) -> None:
    parts = database.execute(
        "SELECT part.name FROM sqlite_master part, pragma_table_info(part.name) field "
        "WHERE field.name = 'table_id' AND part.name != 'discarded'"
    ).fetchall()
    for (part,) in parts:
        some = f"DELETE FROM {part} WHERE rowid IN (SELECT rowid FROM {part} WHERE table_id = ? LIMIT ?)"
        for table_id in table_ids:
            while database.execute(some, (table_id, _rows_that_fit(path))).rowcount:
                _shrink(database, path)
    # Only a rebuild is sure to clear the stray copies that SQLite leaves when it moves rows between pages.
    if shutil.disk_usage(path.parent).free > 2 * _bytes_in_use(database):
        database.execute("PRAGMA auto_vacuum = INCREMENTAL")
        database.execute("VACUUM")


def _shrink(database: sqlite3.Connection, path: Path) -> None:
    while True:
        before = _pragma(database, "page_count")
        # `execute` would stop after the first page.
        database.executescript(
            f"PRAGMA incremental_vacuum({_rows_that_fit(path)}); PRAGMA wal_checkpoint(TRUNCATE)"
        )
        if _pragma(database, "page_count") == before:
            return


def _rows_that_fit(path: Path) -> int:
    return max(1, shutil.disk_usage(path.parent).free // (PAGES_WRITTEN_A_ROW * PAGE_BYTES))


def _bytes_in_use(database: sqlite3.Connection) -> int:
    return (_pragma(database, "page_count") - _pragma(database, "freelist_count")) * PAGE_BYTES


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])
