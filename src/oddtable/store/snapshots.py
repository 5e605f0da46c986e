"""Snapshots spare replaying a table from its first move. They are only a cache, and no part of the format."""

import sqlite3
from contextlib import suppress

from msgspec.structs import replace

from oddtable.core.game import AnyGame
from oddtable.core.messages import encode_stored
from oddtable.store import stored_json
from oddtable.store.database import Statement
from oddtable.table.codec import codec_of
from oddtable.table.moves import AnyMove
from oddtable.table.table import AnyTable, bare_table

EVERY = 128


def nearest(database: sqlite3.Connection, table_id: str, game: AnyGame, version: int) -> AnyTable:
    """The latest one up to `version` that is undamaged and has exactly the fields of today's state."""
    for number, stored in database.execute(
        "SELECT number, snapshot FROM snapshots WHERE table_id = ? AND number <= ? ORDER BY number DESC",
        (table_id, version),
    ):
        with suppress(*stored_json.UNREADABLE):
            table = stored_json.decode(stored, codec_of(game).tables)
            if table.version == number and encode_stored(table) == stored:
                return table
    return bare_table(game)


def updating(table_id: str, move: AnyMove, after: AnyTable, latest: int) -> list[Statement]:
    """Keeps the snapshots in step with a move, at a table whose last move is `latest`.

    An undo or a redo drops those taken since its step, so a replay from any other has all that it needs.
    """
    statements: list[Statement] = []
    if step := move.undoes or move.redoes:
        statements.append(("DELETE FROM snapshots WHERE table_id = ? AND number >= ?", (table_id, step)))
    # Old snapshots thin out. If 2**k is the largest power of 2 that divides a snapshot's number,
    # it is kept for 2 * 2**k moves.
    if move.number % EVERY == 0 and latest - move.number <= 2 * (move.number & -move.number):
        stale = "DELETE FROM snapshots WHERE table_id = ? AND ? - number > 2 * (number & -number)"
        snapshot = encode_stored(replace(after, notebooks=()))
        statements += [
            (stale, (table_id, latest)),
            ("INSERT INTO snapshots VALUES (?, ?, ?)", (table_id, move.number, snapshot)),
        ]
    return statements
