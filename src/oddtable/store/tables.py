"""Each table's moves, and the table that they add up to. A change is a list of statements."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from oddtable.core.events import Line
from oddtable.core.game import AnyGame
from oddtable.core.messages import _, encode_stored
from oddtable.core.refusal import NotFound
from oddtable.core.values import Value, encode_json
from oddtable.store import notes, pictures, snapshots, stored_json
from oddtable.store.database import Statement
from oddtable.store.upgrades import current_format
from oddtable.table.chat import NotesWritten
from oddtable.table.codec import codec_of, stored_decoder
from oddtable.table.log import Entry, Viewer, entry_for
from oddtable.table.moves import AnyMove, Move, replay
from oddtable.table.seat_events import TableTitled
from oddtable.table.table import AnyTable, LineVersions, Notebook

LATEST = 2**62
# A move's `undone` is 0 until it is first undone. A replay must know that it ever was.
UNDONE, REDONE = 1, 2
NO_SUCH_TABLE = _("There is no such table here. It may have been deleted.")

_decode_for_log: Callable[[bytes], Move[Any]] = stored_decoder(Move[msgspec.Raw]).decode


class Listing(Value):
    """`played` is the time of the latest move, in seconds since 1970."""

    id: str
    game: str
    title: str
    version: int
    played: int
    imported: bool


def listings(database: sqlite3.Connection) -> list[Listing]:
    """The latest played first. SQLite would need a temporary file to sort long moves, so Python does."""
    rows = database.execute(
        """SELECT id, game, title, coalesce(number, 0), move, imported, coalesce(moves.rowid, 0)
           FROM tables LEFT JOIN moves ON table_id = id
            AND number = (SELECT max(number) FROM moves WHERE table_id = id)"""
    )
    stored_at = {
        Listing(table_id, game, title, number, _as_logged(number, move).at, bool(imported)): row
        for table_id, game, title, number, move, imported, row in rows
    }
    return sorted(stored_at, key=lambda listing: (listing.played, stored_at[listing]), reverse=True)


def game_of(database: sqlite3.Connection, table_id: str) -> str:
    row = database.execute("SELECT game FROM tables WHERE id = ?", (table_id,)).fetchone()
    if row is None:
        raise NotFound(NO_SUCH_TABLE)
    return str(row[0])


def load(database: sqlite3.Connection, table_id: str, game: AnyGame, version: int = LATEST) -> AnyTable:
    """The table as it was at `version`, but for its notes, which are always the current ones."""
    table = snapshots.nearest(database, table_id, game, version)
    for _move, after in replayed(database, table_id, game, table, version):
        table = after
    return replace(table, notebooks=tuple(Notebook(*one) for one in notes.of(database, table_id).items()))


def replayed(
    database: sqlite3.Connection, table_id: str, game: AnyGame, start: AnyTable, version: int = LATEST
) -> Iterator[tuple[AnyMove, AnyTable]]:
    undone = set()

    def moves() -> Iterator[AnyMove]:
        for number, stored, was_undone in database.execute(
            "SELECT number, move, undone FROM moves "
            "WHERE table_id = ? AND number > ? AND number <= ? ORDER BY number",
            (table_id, start.version, version),
        ):
            if was_undone:
                undone.add(number)
            yield stored_json.decode(zlib.decompress(stored), codec_of(game).moves)

    return replay(start, moves(), undone)


def entries(
    database: sqlite3.Connection,
    table_id: str,
    viewer: Viewer,
    *,
    after: int = 0,
    before: int = LATEST,
    newest_first: bool = False,
) -> Iterator[Entry]:
    rows = database.execute(
        "SELECT number, move, undone FROM moves WHERE table_id = ? AND number > ? AND number < ? "
        f"ORDER BY number {'DESC' if newest_first else ''}",
        (table_id, after, before),
    )
    for number, stored, undone in rows:
        if entry := entry_for(viewer, _as_logged(number, stored), undone=undone == UNDONE):
            yield entry


def _as_logged(number: int, stored: bytes) -> Move[Any]:
    try:
        return _decode_for_log(zlib.decompress(stored))
    except stored_json.UNREADABLE:
        return Move(number, 0, "damaged", (), (LineVersions(Line(_("This entry is damaged."))),))


def number_with_key(database: sqlite3.Connection, table_id: str, key: str) -> int | None:
    row = database.execute(
        "SELECT number FROM moves WHERE table_id = ? AND key = ?", (table_id, key)
    ).fetchone()
    return row[0] if row else None


def creating(
    table_id: str, game: AnyGame, invite: str, title: str = "", *, imported: bool = False
) -> list[Statement]:
    sql = "INSERT INTO tables (id, game, title, invite, event_format, imported) VALUES (?, ?, ?, ?, ?, ?)"
    return [(sql, (table_id, game.name, title, invite, current_format(), imported))]


def recording(
    table_id: str, game: AnyGame, move: AnyMove, after: AnyTable, key: str | None = None, latest: int = 0
) -> list[Statement]:
    """`latest` is the number of the table's last move, where that is known to be a later one."""
    statements = snapshots.updating(table_id, move, after, max(latest, move.number))
    statements += pictures.using(table_id, move)
    for event in move.events:
        if isinstance(event, TableTitled):
            statements.append(("UPDATE tables SET title = ? WHERE id = ?", (event.title, table_id)))
        elif isinstance(event, NotesWritten):
            statements += notes.writing(table_id, {event.seat: event.text})
            move = replace(move, events=tuple(other for other in move.events if other is not event))
    if step := move.undoes or move.redoes:
        sql = "UPDATE moves SET undone = ? WHERE table_id = ? AND number = ?"
        statements.append((sql, (UNDONE if move.undoes else REDONE, table_id, step)))
    # Read back first, or a fault in a game could leave the table unopenable. As plain words, it is quicker.
    stored_json.decode(encode_json(move.events), codec_of(game).events)
    stored = _compressed(encode_stored(move))
    return [("INSERT INTO moves VALUES (?, ?, ?, 0, ?)", (table_id, move.number, key, stored)), *statements]


def _compressed(move: bytes) -> bytes:
    """With zlib's usual settings, clearing its 256 KB of tables takes three times as long as the work."""
    compressor = zlib.compressobj(wbits=12, memLevel=4)
    return compressor.compress(move) + compressor.flush()
