"""Opening one stored table, or saying why it cannot be opened."""

import logging
import sqlite3

from oddtable import games
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.store import tables
from oddtable.store.upgrades import refuse_newer
from oddtable.table.table import AnyTable

DAMAGED = _(
    "This table is damaged and cannot be opened. The host can restore it from a backup, or delete it."
)

logger = logging.getLogger(__name__)


def known_game(name: str) -> AnyGame:
    if name not in games.PACKAGES:
        raise Refusal(_("That table is for a game that this Oddtable does not have: “{name}”.", name=name))
    return games.load(name)


def game_at(database: sqlite3.Connection, table_id: str) -> AnyGame:
    """The game of a table whose events this version can read."""
    name = tables.game_of(database, table_id)
    (found,) = database.execute("SELECT event_format FROM tables WHERE id = ?", (table_id,)).fetchone()
    refuse_newer(_("This table"), "event", found)
    return known_game(name)


def opened(database: sqlite3.Connection, table_id: str) -> tuple[AnyGame, AnyTable]:
    game = game_at(database, table_id)
    try:
        table = tables.load(database, table_id, game)
        if not any(seat.is_gm for seat in table.party.present):
            raise ValueError("It has no GM.")
    except Exception as error:  # Replay trusts its events, so a damaged one can fail in any way.
        logger.warning("Table %s is damaged: %r", table_id, error)
        raise Refusal(DAMAGED) from error
    return game, table
