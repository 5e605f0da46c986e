"""Each seat's private notes. They are kept outside the moves, so that only the current text is stored."""

import sqlite3
from collections.abc import Mapping

from oddtable.store.database import Statement


def of(database: sqlite3.Connection, table_id: str) -> dict[str, str]:
    return dict(
        database.execute("SELECT seat, text FROM notes WHERE table_id = ? ORDER BY rowid", (table_id,))
    )


def writing(table_id: str, by_seat: Mapping[str, str]) -> list[Statement]:
    sql = "INSERT INTO notes VALUES (?, ?, ?) ON CONFLICT (table_id, seat) DO UPDATE SET text = excluded.text"
    return [(sql, (table_id, seat, text)) for seat, text in by_seat.items()]
