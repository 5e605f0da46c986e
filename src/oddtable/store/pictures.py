"""A table's pictures, all WebP. One that a move has used is kept for good, since undo can bring it back.

A big picture is stored twice: small, and under its `large_id` for zooming in.
"""

import sqlite3
from collections.abc import Iterator

from oddtable.core.cast import CharacterJoined
from oddtable.core.scenes import AdventureLoaded, SceneWritten
from oddtable.store.database import Statement
from oddtable.table.characters import PortraitSet
from oddtable.table.handouts import HandoutAdded
from oddtable.table.moves import AnyMove

UNUSED_SECONDS = 3600
LARGE_SUFFIX = "-large"


def large_id(picture_id: str) -> str:
    return picture_id + LARGE_SUFFIX


def load(database: sqlite3.Connection, table_id: str, picture_id: str) -> bytes | None:
    row = database.execute(
        "SELECT picture FROM pictures WHERE table_id = ? AND id = ?", (table_id, picture_id)
    ).fetchone()
    return row[0] if row else None


def largest(database: sqlite3.Connection, table_id: str, picture_id: str) -> bytes:
    return load(database, table_id, large_id(picture_id)) or load(database, table_id, picture_id) or b""


def of(database: sqlite3.Connection, table_id: str) -> Iterator[tuple[str, bytes]]:
    return database.execute("SELECT id, picture FROM pictures WHERE table_id = ?", (table_id,))


def count_unused(database: sqlite3.Connection, table_id: str, now: int) -> int:
    """The uploads that no move has used yet, and that have not expired."""
    sql = "SELECT count(*) FROM unused_pictures WHERE table_id = ? AND uploaded > ? AND id NOT GLOB ?"
    return int(database.execute(sql, (table_id, now - UNUSED_SECONDS, large_id("*"))).fetchone()[0])


def adding(table_id: str, picture_id: str, picture: bytes, now: int) -> list[Statement]:
    return [
        ("INSERT INTO pictures VALUES (?, ?, ?)", (table_id, picture_id, picture)),
        ("INSERT INTO unused_pictures VALUES (?, ?, ?)", (table_id, picture_id, now)),
    ]


def dropping_expired(table_id: str, now: int) -> list[Statement]:
    expired, values = "unused_pictures WHERE table_id = ? AND uploaded <= ?", (table_id, now - UNUSED_SECONDS)
    return [
        (
            f"DELETE FROM pictures WHERE table_id = ? AND id IN (SELECT id FROM {expired})",
            (table_id, *values),
        ),
        (f"DELETE FROM {expired}", values),
    ]


def using(table_id: str, move: AnyMove) -> list[Statement]:
    return [
        ("DELETE FROM unused_pictures WHERE table_id = ? AND id IN (?, ?)", (table_id, one, large_id(one)))
        for one in used_by(move)
    ]


def used_by(move: AnyMove) -> Iterator[str]:
    for event in move.events:
        if isinstance(event, PortraitSet) and event.picture:
            yield event.picture
        elif isinstance(event, HandoutAdded) and event.handout.picture:
            yield event.handout.picture
        elif isinstance(event, SceneWritten) and event.scene.picture:
            yield event.scene.picture
        elif isinstance(event, CharacterJoined) and event.character.portrait:
            yield event.character.portrait
        elif isinstance(event, AdventureLoaded):
            yield from filter(
                None, [*(one.picture for one in event.scenes), *(one.portrait for one in event.cast)]
            )
