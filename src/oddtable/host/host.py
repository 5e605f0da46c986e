"""All the tables of one data folder, loaded when they are wanted and unloaded when they are idle."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO
from weakref import WeakValueDictionary

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process, to_thread
from msgspec.structs import replace

from oddtable import games
from oddtable.core.commands import Question
from oddtable.core.messages import _
from oddtable.core.refusal import NotFound, NotSaved, Refusal
from oddtable.core.seats import Seat
from oddtable.core.values import Value
from oddtable.host import keys, pictures, transfers
from oddtable.host.committer import Committer
from oddtable.host.live_table import LiveTable
from oddtable.host.network import Reach
from oddtable.host.overviews import Overviews
from oddtable.host.pictures import Sizes
from oddtable.host.rates import Rates
from oddtable.host.shelf import Shelf
from oddtable.store import keys as stored_keys
from oddtable.store.database import connect
from oddtable.store.keys import Keys
from oddtable.store.loading import opened
from oddtable.store.migrations import migrate
from oddtable.table.adventure_faults import refuse_faults
from oddtable.table.creation import OpenTable
from oddtable.table.table import bare_table
from oddtable.table.view import calculation

IDLE_SECONDS = 60
ODDS_WORKERS = 2


class Host:
    def __init__(self, folder: Path, *, key: str | None = None, rate_limit: bool = True) -> None:
        migrate(folder)
        self.database = connect(folder)
        # Opened now, so that tables can still be exported if their file is deleted.
        self._exporting = connect(folder)
        self.key = key or stored_keys.host_key(self.database, keys.new_secret())
        self.rates = Rates(enforced=rate_limit)
        self.overviews = Overviews(self.database)
        self._committer = Committer(folder)
        self.shelf = Shelf(self.database, self._committer, self._read_picture)
        # A table stays loaded while anything holds it, so there are never two of one.
        self._loaded: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._used_lately: set[LiveTable] = set()
        self._odds_workers = CapacityLimiter(ODDS_WORKERS)
        self._picture_reader = CapacityLimiter(1)  # One at a time, so that the memory limit holds overall.
        self._transfers = asyncio.Lock()

    @property
    def data_lost(self) -> bool:
        return self._committer.watch.lost()

    def table(self, table_id: str) -> LiveTable:
        live = self._loaded.get(table_id)
        if live is None or live.deleted:
            game, table = opened(self.database, table_id)
            table_keys = stored_keys.load(self.database, table_id)
            live = LiveTable(table_id, game, table, table_keys, self.database, self._committer)
            self._loaded[table_id] = live
        self._used_lately.add(live)
        return live

    async def open_table(
        self, game_name: str, opening: OpenTable, key: str | None = None, adventure: str | None = None
    ) -> tuple[LiveTable, str, str]:
        """A new table, and the host's seat and token. One `key` makes one table, however often it is sent."""
        game = games.load(game_name)
        table_id = keys.id_for(f"{self.key} {key}") if key else keys.new_id()
        async with self.rates.one_at_a_time("opening", table_id):
            with suppress(NotFound):
                live = self.table(table_id)
                return live, *await live.seat_host()
            its_pictures: dict[str, Sizes] = {}
            if adventure:
                shelved, its_pictures = await self.shelf.illustrated(await self.shelf.source(game, adventure))
                if opening.start == "no_gm":  # Nobody would be there to get the story past a fault.
                    await to_thread.run_sync(refuse_faults, game, shelved)
                opening = replace(opening, adventure=shelved)
            live = LiveTable(
                table_id, game, bare_table(game), Keys(keys.new_code()), self.database, self._committer
            )
            self._loaded[table_id] = live
            self._used_lately.add(live)
            try:
                return live, *await live.open(opening, its_pictures)
            except Refusal:
                del self._loaded[table_id]
                raise

    async def delete_table(self, table_id: str) -> None:
        async with self._transfers:  # An export that is under way would keep the table in the -wal file.
            try:
                live = self.table(table_id)
            except NotFound:
                raise
            except Refusal:  # It cannot be opened, so nobody is at it.
                await self._committer.discard(table_id)
            else:
                await live.delete()
            await self._committer.erase()

    async def export_table(self, table_id: str, file: IO[bytes]) -> None:
        def export() -> None:
            with self._exporting:
                self._exporting.execute("BEGIN")
                transfers.export(self._exporting, table_id, file)

        async with self._transfers:
            await to_thread.run_sync(export)

    async def import_table(self, file: IO[bytes]) -> transfers.Import:
        async with self._transfers:
            checked = await to_thread.run_sync(transfers.Import, file)
            batches = checked.batches()
            try:
                while batch := await to_thread.run_sync(next, batches, None):
                    await self._committer.commit(batch)
            except NotSaved:
                with suppress(NotSaved):
                    await self._committer.discard(checked.id)
                    await self._committer.erase()
                raise
        return checked

    async def answer(self, live: LiveTable, seat: Seat, question: Question) -> Value:
        work = calculation(live.game, live.table, seat, question)
        return question.quick_answer(work.sight) or await self.in_worker(live, work)

    async def in_worker(self, live: LiveTable, work: Callable[[], Value]) -> Value:
        """Does slow work in another process, one piece at a time for each table."""
        async with self.rates.one_at_a_time("odds", live.id):
            # Every idle worker may have been killed, so the last try is sure of a new one.
            for _attempt in range(ODDS_WORKERS + 1):
                with suppress(BrokenWorkerProcess, OSError):
                    return await to_process.run_sync(work, cancellable=True, limiter=self._odds_workers)
        raise Refusal(
            _("The host's computer stopped working out those odds, maybe for lack of memory. Try again.")
        )

    async def add_picture(self, live: LiveTable, upload: IO[bytes], *, large: bool) -> str:
        async with self.rates.one_at_a_time("picture", live.id):
            sizes = await self._read_picture(upload, large=large)
        picture_id = keys.new_code()
        await live.add_pictures({picture_id: sizes})
        return picture_id

    async def _read_picture(self, upload: IO[bytes], *, large: bool = True) -> Sizes:
        return await to_thread.run_sync(pictures.in_sizes, upload, large, limiter=self._picture_reader)

    def network_changed(self, before: Reach, after: Reach) -> None:
        """Any open page may be showing an invite, and anyone may be at an address that has gone."""
        for live in self._loaded.values():
            if before.urls - after.urls:
                live.arrived, live.address_changed = set(), True
            for follower in live.followers:
                follower.wake()

    def activity(self) -> set[tuple[str, int]]:
        """The id and version of each table that has a page open."""
        attended = (live for live in self._loaded.values() if any(one.present for one in live.followers))
        return {(live.id, live.table.version) for live in attended}

    async def unload_idle_tables(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS)
            self._used_lately.clear()

    def close(self) -> None:
        self.database.close()
        self._exporting.close()
        self._committer.close()
