"""Looking at the data, beside a server or with none, and changing nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from oddtable.core.messages import _
from oddtable.core.refusal import NotFound, NotSaved, Refusal
from oddtable.store.folder import DATABASE, using
from oddtable.store.upgrades import current_format, refuse_newer


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    found = stored_format(folder)
    if not found:
        raise NotFound(
            _("No tables are kept in {folder}. Name their folder with --data.", folder=str(folder))
        )
    refuse_older(folder, found)
    with _read_only(folder) as database:
        database.execute("BEGIN")  # All that is read is then of one moment, even while a server plays on.
        yield database


def stored_format(folder: Path) -> int:
    """0 if there is no data yet. Data in a newer format is refused."""
    with using(folder):
        if not (folder / DATABASE).exists():
            return 0
    with _read_only(folder) as database:
        found = int(database.execute("PRAGMA user_version").fetchone()[0])
    refuse_newer(_("The data in {folder}", folder=str(folder)), "database", found)
    return found


def refuse_older(folder: Path, found: int) -> None:
    """Only a starting server updates the data, since it alone knows that no older one is running."""
    if found < current_format():
        raise Refusal(
            _(
                "The data in {folder} is from an older Oddtable. `oddtable serve` brings it up to date.",
                folder=str(folder),
            )
        )


@contextmanager
def _read_only(folder: Path) -> Iterator[sqlite3.Connection]:
    address = f"{(folder / DATABASE).resolve().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as database:
            yield database
    except sqlite3.DatabaseError as error:
        raise NotSaved(
            _(
                "The data in {folder} cannot be read ({cause}). "
                "Check that it is yours and that its disk has room, or restore a backup.",
                folder=str(folder),
                cause=str(error),
            )
        ) from error
