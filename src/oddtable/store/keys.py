"""The host key, and each table's invite, one-time links and hashed tokens."""

import sqlite3
from collections.abc import Mapping
from typing import Literal

from oddtable.core.values import Value
from oddtable.store.database import Statement, commit

Reason = Literal["removed", "new_link", "moved", "no_phone", "turned_away"]


class Keys(Value):
    """`links` gives the code for a seat, `tokens` the seat for a hash, and `revoked` why a hash has none."""

    invite: str
    links: Mapping[str, str] = {}
    tokens: Mapping[bytes, str] = {}
    revoked: Mapping[bytes, Reason] = {}


def kept_host_key(database: sqlite3.Connection) -> str | None:
    row = database.execute("SELECT value FROM settings WHERE name = 'host_key'").fetchone()
    return str(row[0]) if row else None


def host_key(database: sqlite3.Connection, if_none: str) -> str:
    if kept := kept_host_key(database):
        return kept
    commit(database, [("INSERT INTO settings VALUES ('host_key', ?)", (if_none,))])
    return if_none


def load(database: sqlite3.Connection, table_id: str) -> Keys:
    return Keys(
        database.execute("SELECT invite FROM tables WHERE id = ?", (table_id,)).fetchone()[0],
        dict(database.execute("SELECT seat, code FROM links WHERE table_id = ?", (table_id,))),
        dict(database.execute("SELECT hash, seat FROM tokens WHERE table_id = ?", (table_id,))),
        dict(
            database.execute(
                "SELECT hash, reason FROM revoked_tokens WHERE table_id = ? ORDER BY rowid", (table_id,)
            )
        ),
    )


def replacing(table_id: str, keys: Keys) -> list[Statement]:
    return [
        ("UPDATE tables SET invite = ? WHERE id = ?", (keys.invite, table_id)),
        ("DELETE FROM links WHERE table_id = ?", (table_id,)),
        ("DELETE FROM tokens WHERE table_id = ?", (table_id,)),
        ("DELETE FROM revoked_tokens WHERE table_id = ?", (table_id,)),
        *(("INSERT INTO revoked_tokens VALUES (?, ?, ?)", (table_id, *one)) for one in keys.revoked.items()),
        *(
            ("INSERT INTO links VALUES (?, ?, ?)", (table_id, seat, code))
            for seat, code in keys.links.items()
        ),
        *(
            ("INSERT INTO tokens VALUES (?, ?, ?)", (table_id, seat, hashed))
            for hashed, seat in keys.tokens.items()
        ),
    ]
