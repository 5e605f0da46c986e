"""Opening the database, and changing it whole or not at all."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from oddtable.core.messages import _
from oddtable.core.refusal import NotSaved
from oddtable.store.atomic_files import cause
from oddtable.store.folder import DATABASE, prepare
from oddtable.store.read_only import refuse_older, stored_format
from oddtable.store.upgrades import current_format

WAIT_SECONDS = 60  # For another process to finish writing, as a large import may.
WAL_PAGES = 500
PAGE_BYTES = 4096
CACHE_KB = 768
Statement = tuple[str, tuple[object, ...]]

SCHEMA = """
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, title TEXT NOT NULL, invite TEXT NOT NULL,
    event_format INTEGER NOT NULL, imported INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS moves (
    table_id TEXT NOT NULL, number INTEGER NOT NULL, key TEXT, undone INTEGER NOT NULL DEFAULT 0,
    move BLOB NOT NULL, UNIQUE (table_id, number)
);
CREATE UNIQUE INDEX IF NOT EXISTS moves_by_key ON moves (table_id, key) WHERE key IS NOT NULL;
CREATE TABLE IF NOT EXISTS snapshots (
    table_id TEXT NOT NULL, number INTEGER NOT NULL, snapshot BLOB NOT NULL, UNIQUE (table_id, number)
);
CREATE TABLE IF NOT EXISTS pictures (
    table_id TEXT NOT NULL, id TEXT NOT NULL, picture BLOB NOT NULL, UNIQUE (table_id, id)
);
CREATE TABLE IF NOT EXISTS unused_pictures (
    table_id TEXT NOT NULL, id TEXT NOT NULL, uploaded INTEGER NOT NULL, UNIQUE (table_id, id)
);
CREATE TABLE IF NOT EXISTS notes (
    table_id TEXT NOT NULL, seat TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (table_id, seat)
);
CREATE TABLE IF NOT EXISTS discarded (table_id TEXT PRIMARY KEY, erase_at INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS shelf (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, title TEXT NOT NULL, scenes INTEGER NOT NULL, file BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS tokens (
    table_id TEXT NOT NULL, seat TEXT NOT NULL, hash BLOB NOT NULL, UNIQUE (table_id, hash)
);
CREATE TABLE IF NOT EXISTS revoked_tokens (
    table_id TEXT NOT NULL, hash BLOB NOT NULL, reason TEXT NOT NULL, UNIQUE (table_id, hash)
);
CREATE TABLE IF NOT EXISTS links (
    table_id TEXT NOT NULL, seat TEXT NOT NULL, code TEXT NOT NULL, UNIQUE (table_id, seat)
);
"""


def connect(folder: Path, *, to_migrate: bool = False) -> sqlite3.Connection:
    """A connection on which a commit is on disk when it returns. It makes the database if there is none."""
    found = stored_format(folder)
    if found and not to_migrate:
        refuse_older(folder, found)
    prepare(folder)
    with saving(), ExitStack() as on_failure:
        connection = sqlite3.connect(
            folder / DATABASE, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        on_failure.callback(connection.close)
        if not found:
            connection.execute("PRAGMA auto_vacuum = INCREMENTAL")  # To give space back in steps.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # Any less, and a commit may not outlive a power cut.
        connection.execute("PRAGMA fullfsync = ON")  # A plain fsync on macOS stops at the drive's cache.
        connection.execute("PRAGMA secure_delete = ON")  # Or erased notes would linger in free pages.
        connection.execute(f"PRAGMA cache_size = -{CACHE_KB}")
        connection.execute(f"PRAGMA wal_autocheckpoint = {WAL_PAGES}")
        connection.execute(f"PRAGMA journal_size_limit = {WAL_PAGES * PAGE_BYTES * 5 // 4}")
        if not found:
            connection.executescript(
                f"BEGIN IMMEDIATE; {SCHEMA} PRAGMA user_version = {current_format()}; COMMIT;"
            )
        on_failure.pop_all()
    return connection


def commit(connection: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    with saving(), connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, parameters in statements:
            connection.execute(sql, parameters)


@contextmanager
def saving() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        raise NotSaved(
            _(
                "The host's computer could not save that ({cause}). Nothing has changed. "
                "Check that its disk has room, then try again.",
                cause=cause(error),
            )
        ) from error
