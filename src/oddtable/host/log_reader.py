"""A running table's log: on disk, with its last moves at hand for the pages that follow it."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from itertools import islice

from oddtable.store import tables
from oddtable.table.log import Entry, Viewer, entry_for
from oddtable.table.moves import AnyMove

RECENT_MOVES = 2


class LogReader:
    """It ends at the last move that was added. The disk can be a move ahead, for a moment."""

    def __init__(self, database: sqlite3.Connection, table_id: str, version: int) -> None:
        self._database = database
        self._table_id = table_id
        self._version = version
        self._recent: deque[tuple[AnyMove, Entry | None]] = deque(maxlen=RECENT_MOVES)

    def add(self, move: AnyMove) -> None:
        self._version = move.number
        self._recent.append((move, None if move.has_secret else entry_for(Viewer(), move)))

    def entries(self, viewer: Viewer, after: int = 0) -> Iterator[Entry]:
        """Oldest first."""
        return tables.entries(self._database, self._table_id, viewer, after=after, before=self._version + 1)

    def latest(
        self, viewer: Viewer, *, limit: int, after: int = 0, before: int = tables.LATEST
    ) -> list[Entry]:
        """The newest entries between two numbers, oldest first."""
        before = min(before, self._version + 1)
        found = tables.entries(
            self._database, self._table_id, viewer, after=after, before=before, newest_first=True
        )
        return list(islice(found, limit))[::-1]

    def news(self, viewer: Viewer, after: int, limit: int) -> list[Entry]:
        """What a follower has missed, from memory if it is not far behind."""
        if self._version - after > len(self._recent):
            return self.latest(viewer, limit=limit, after=after)
        return [
            entry
            for move, for_everyone in self._recent
            if move.number > after and (entry := for_everyone or entry_for(viewer, move))
        ]
