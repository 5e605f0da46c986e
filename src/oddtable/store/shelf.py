"""The host's own adventures, each as its file. They are in the database, so a backup has them."""

import sqlite3

from oddtable.core.values import Value
from oddtable.store.database import Statement


class Shelved(Value):
    id: str
    game: str
    title: str
    scenes: int
    shipped: bool = False


def listings(database: sqlite3.Connection) -> list[Shelved]:
    return [
        Shelved(*row) for row in database.execute("SELECT id, game, title, scenes FROM shelf ORDER BY rowid")
    ]


def load(database: sqlite3.Connection, adventure_id: str) -> bytes | None:
    row = database.execute("SELECT file FROM shelf WHERE id = ?", (adventure_id,)).fetchone()
    return row[0] if row else None


def adding(one: Shelved, file: bytes) -> list[Statement]:
    return [
        (
            "INSERT OR IGNORE INTO shelf VALUES (?, ?, ?, ?, ?)",
            (one.id, one.game, one.title, one.scenes, file),
        )
    ]


def removing(adventure_id: str) -> list[Statement]:
    return [("DELETE FROM shelf WHERE id = ?", (adventure_id,))]
