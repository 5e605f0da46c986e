"""Brings an older database up to date, whole or not at all, by the steps in `upgrades`."""

import logging
import shutil
import sqlite3
import time
import zlib
from contextlib import closing, suppress
from pathlib import Path

from oddtable.core.messages import _
from oddtable.core.refusal import NotSaved
from oddtable.store import erasure, notes, snapshots, stored_json, tables, upgrades
from oddtable.store.atomic_files import DRAFTS
from oddtable.store.backups import back_up
from oddtable.store.database import Statement, connect
from oddtable.store.folder import OLD_FORMAT_BACKUP
from oddtable.store.loading import known_game
from oddtable.store.read_only import stored_format
from oddtable.table.table import bare_table

logger = logging.getLogger(__name__)


def migrate(folder: Path) -> None:
    """Backs older data up, then upgrades it in one transaction. Only a starting server may call this."""
    found, current = stored_format(folder), upgrades.current_format()
    if found in (0, current):
        return
    for drafts in folder.glob(f"{DRAFTS}*"):  # Half a backup, left by a kill during an earlier try.
        shutil.rmtree(drafts, ignore_errors=True)
    with closing(connect(folder, to_migrate=True)) as database:
        backup = folder / f"{OLD_FORMAT_BACKUP}{found}-{time.strftime('%Y%m%d-%H%M%S')}.backup"
        logger.warning("Bringing the tables up to date. A copy of them as they were is kept as %s", backup)
        back_up(database, backup)
        try:
            database.execute("PRAGMA secure_delete = FAST")  # The file is about to be rebuilt.
            with database:
                database.execute("BEGIN IMMEDIATE")
                _upgrade(database, found)
                database.execute(f"PRAGMA user_version = {current}")
        except sqlite3.DatabaseError as error:
            raise NotSaved(
                _(
                    "The data in {folder} could not be brought up to date ({cause}). Nothing has changed.",
                    folder=str(folder),
                    cause=str(error),
                )
            ) from error


def _upgrade(database: sqlite3.Connection, found: int) -> None:
    for upgrade in upgrades.UPGRADES[found - 1 :]:
        for sql in upgrade.sql:
            database.execute(sql)
    database.execute("DELETE FROM snapshots")
    for table_id, game in database.execute(
        "SELECT id, game FROM tables WHERE event_format = ?", (found,)
    ).fetchall():
        _upgrade_moves(database, table_id, game, found)
        _take_snapshots(database, table_id, game)
    database.execute(
        "UPDATE tables SET event_format = ? WHERE event_format = ?", (upgrades.current_format(), found)
    )
    _execute(database, erasure.rebuilding())


def _upgrade_moves(database: sqlite3.Connection, table_id: str, game: str, found: int) -> None:
    written = notes.of(database, table_id)
    for (row,) in database.execute(
        "SELECT rowid FROM moves WHERE table_id = ? ORDER BY number", (table_id,)
    ).fetchall():
        (stored,) = database.execute("SELECT move FROM moves WHERE rowid = ?", (row,)).fetchone()
        # A damaged move stays as it is, and harms only its own table.
        with suppress(*stored_json.UNREADABLE):
            text = zlib.decompress(stored) if found > 1 else stored  # Format 1 did not compress its moves.
            move = zlib.compress(upgrades.upgraded(text, found, game, written))
            database.execute("UPDATE moves SET move = ? WHERE rowid = ?", (move, row))
    _execute(database, notes.writing(table_id, written))


def _take_snapshots(database: sqlite3.Connection, table_id: str, name: str) -> None:
    (latest,) = database.execute("SELECT max(number) FROM moves WHERE table_id = ?", (table_id,)).fetchone()
    statements = []
    with suppress(Exception):  # A damaged table can fail in any way, and says so when it is opened.
        game = known_game(name)
        for move, table in tables.replayed(database, table_id, game, bare_table(game)):
            statements += snapshots.updating(table_id, move, table, latest)
    _execute(database, statements)


def _execute(database: sqlite3.Connection, statements: list[Statement]) -> None:
    for sql, parameters in statements:
        database.execute(sql, parameters)
