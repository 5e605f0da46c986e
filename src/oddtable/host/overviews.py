"""Who played at each saved table, and how far they got."""

import asyncio
import sqlite3

from oddtable.core.refusal import Refusal
from oddtable.core.state import scenes_begun
from oddtable.core.values import Value
from oddtable.store.loading import opened
from oddtable.store.tables import Listing
from oddtable.table.table import AnyTable


class Overview(Value):
    """It holds nothing secret, since the host may be a player. `scene` is the title of the latest."""

    title: str
    players: tuple[str, ...]
    scenes_begun: int
    scene: str
    ended: bool


def overview_of(table: AnyTable) -> Overview:
    state = table.play.state
    begun = scenes_begun(state.scenes)
    latest = state.open_scene or (begun[-1] if begun else None)
    players = tuple(seat.name for seat in table.party.players if not (seat.stand_in and seat.held))
    return Overview(table.title, players, len(begun), latest.title if latest else "", state.ended)


class Overviews:
    """A table is read again only once it has been played."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._known: dict[Listing, Overview | None] = {}

    async def of(self, listings: list[Listing]) -> dict[Listing, Overview | None]:
        """None for a table that cannot be opened."""
        known = self._known
        self._known = {one: known[one] if one in known else await self._read(one) for one in listings}
        return self._known

    async def _read(self, listing: Listing) -> Overview | None:
        await asyncio.sleep(0)  # Live tables play on meanwhile.
        try:
            return overview_of(opened(self._database, listing.id)[1])
        except Refusal:
            return None
