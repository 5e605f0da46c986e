"""Writes to disk off the event loop. Changes that arrive during one commit share the next."""

import asyncio
import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from oddtable.core.messages import _
from oddtable.core.refusal import NotSaved
from oddtable.store import erasure
from oddtable.store.atomic_files import cause
from oddtable.store.database import Statement, commit, connect
from oddtable.store.watch import FileWatch

DATA_LOST = _(
    "Oddtable's data was deleted or moved on the host's computer, so nothing more can "
    "be saved. "
    "The host must export each table from the host's page before stopping Oddtable. "
    "They can be imported once it has been started again."
)

logger = logging.getLogger(__name__)


class Committer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database = connect(folder)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="commit")
        self._statements: list[Statement] = []
        self._waiting: list[asyncio.Future[None]] = []
        self._writer: asyncio.Task[None] | None = None
        self._host_told = False
        with suppress(NotSaved):  # Tables can still be played, and the next start tries again.
            self._erase()
        self.watch = FileWatch(folder)

    def commit(self, statements: list[Statement]) -> asyncio.Future[None]:
        """Done when the statements are on disk. If it fails, none of them is."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._statements += statements
        self._waiting.append(done)
        self._writer = self._writer or loop.create_task(self._write())
        return done

    async def discard(self, table_id: str) -> None:
        """Takes a table off the list, on a full disk too. Call `erase` next."""

        def discard() -> None:
            erasure.release_spare_room(self._folder)
            self._commit(erasure.discarding(table_id))

        await asyncio.wrap_future(self._thread.submit(discard))

    async def erase(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._erase))

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    async def _write(self) -> None:
        while self._waiting:
            statements, waiting = self._statements, self._waiting
            self._statements, self._waiting = [], []
            written = asyncio.wrap_future(self._thread.submit(self._commit, statements))
            await asyncio.wait([written])
            for done in waiting:
                if done.cancelled():
                    continue
                if error := written.exception():
                    done.set_exception(error)
                else:
                    done.set_result(None)
        self._writer = None

    def _commit(self, statements: list[Statement]) -> None:
        if not self.watch.lost():
            return commit(self._database, statements)
        if not self._host_told:
            self._host_told = True
            logger.error("%s: %s", self._folder, DATA_LOST)
            with suppress(sqlite3.Error):  # If only the -wal file is gone, this saves what it held.
                self._database.execute("PRAGMA wal_checkpoint")
        raise NotSaved(DATA_LOST)

    def _erase(self) -> None:
        try:
            erasure.erase_discarded(self._database, self._folder)
        except (sqlite3.DatabaseError, OSError) as error:
            raise NotSaved(
                _(
                    "The table is off the list, but could not be erased from the disk ({cause}). "
                    "Oddtable will try again when it next starts.",
                    cause=cause(error),
                )
            ) from error
        finally:
            erasure.keep_spare_room(self._folder)
