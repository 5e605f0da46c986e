"""`oddtable tables`, `export`, `import`, `backup` and `transcript`. All work beside a running server."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from oddtable import to_json
from oddtable.cli.folders import Data, data_folder
from oddtable.cli.options import Flag, Force, Json
from oddtable.cli.paths import check_writable, open_to_read
from oddtable.cli.terminal import echo, escape_controls
from oddtable.core.messages import any_of
from oddtable.core.refusal import NotFound, Refusal
from oddtable.core.terms import shorten
from oddtable.host import transfers
from oddtable.store import exports
from oddtable.store import tables as stored
from oddtable.store.atomic_files import whole_file
from oddtable.store.backups import back_up
from oddtable.store.database import commit, connect
from oddtable.store.folder import DATABASE
from oddtable.store.loading import opened
from oddtable.store.read_only import reading
from oddtable.table.log import Viewer

TableName = Annotated[str, Parameter(help="The table's id, as `oddtable tables` lists it, or its title.")]


def tables(*, data: Data = None, json: Json = False) -> None:
    """List the saved tables, the latest played first."""
    folder, listings = data_folder(data), []
    if folder.is_file():
        raise Refusal(f"{folder} is a file. Give --data the folder that holds the tables.")
    with suppress(NotFound), reading(folder) as database:
        listings = stored.listings(database)
    if json:
        echo(to_json({"tables": listings}))
    elif listings:
        echo(f"{'Id':<12}{'Game':<13}{'Moves':>7}  {'Last played':<18}Title")
        for one in listings:
            played = datetime.fromtimestamp(one.played).strftime("%Y-%m-%d %H:%M")
            echo(f"{one.id:<12}{one.game:<13}{one.version:>7,}  {played:<18}{_one_line(one.title)}")
    else:
        echo(f"There are no tables in {folder} yet.")


def export(table: TableName, file: Path | None = None, /, *, data: Data = None, force: Force = False) -> None:
    """Write one table to a file, with its pictures and secrets but none of its keys.

    Parameters
    ----------
    file
        Where to write it. By default, a file here that is named for the table.
    """
    folder = data_folder(data)
    with reading(folder) as database:
        found = _find(database, table)
        file = _writable(file or Path(f"{found.game}-{found.id}.{exports.EXTENSION}"), folder, force=force)
        with whole_file(file) as draft, draft.open("wb") as stream:
            transfers.export(database, found.id, stream)
    echo(f"Exported “{_one_line(found.title)}” to {file}")


def import_(file: Path, /, *, data: Data = None) -> None:
    """Add a table from a file, as a new table with a new invite.

    Parameters
    ----------
    file
        A file from `oddtable export`, or from Export on the host's page.
    """
    with open_to_read(file) as stream:
        checked = transfers.Import(stream)
        with closing(connect(data_folder(data))) as database:
            # Up to SQLite 3.51.2, a checkpoint that races another process's commit can corrupt the database.
            database.execute("PRAGMA wal_autocheckpoint = 0")
            for batch in checked.batches():
                commit(database, batch)
    echo(f"Imported “{_one_line(checked.title)}” as {checked.id}")
    echo("Resume it on the host's page, then give each player a new link under Invite and seats.")


def backup(file: Path, /, *, data: Data = None, force: Force = False) -> None:
    """Copy all the data to one file, keys included.

    Parameters
    ----------
    file
        Where to write it.
    """
    folder = data_folder(data)
    file = _writable(file, folder, force=force)
    with reading(folder) as database:
        back_up(database, file)
    echo(f"Backed up {folder} to {file}")
    echo(f"To restore it, copy it into an empty folder as {DATABASE}, and serve that folder with --data.")


def transcript(
    table: TableName,
    /,
    *,
    data: Data = None,
    gm: Flag = False,
    form: Annotated[Literal["markdown", "html"], Parameter(name="--format", metavar="FORMAT")] = "markdown",
) -> None:
    """Print the story of a table, as far as it was public.

    Parameters
    ----------
    gm
        Print what the GM could read, secrets included.
    form
        Markdown, or a page of HTML.
    """
    from oddtable.web.pages import transcripts  # The other verbs need no templates.

    with reading(data_folder(data)) as database:
        found = _find(database, table)
        game, latest = opened(database, found.id)
        viewer = Viewer(next(seat for seat in latest.party.present if seat.is_gm) if gm else None)
        entries = stored.entries(database, found.id, viewer)
        story = "".join(transcripts.transcript_pieces(game, latest, entries, form))
    echo(story.rstrip("\n"))


def _find(database: sqlite3.Connection, name: str) -> stored.Listing:
    listings, wanted = stored.listings(database), name.strip().casefold()
    found = [one for one in listings if one.id == wanted] or [
        one for one in listings if one.title.strip().casefold() == wanted
    ]
    if not found:
        raise NotFound(f"There is no table “{escape_controls(shorten(name))}”. `oddtable tables` lists them.")
    if len(found) > 1:
        raise Refusal(f"Several tables have that title. Give an id: {any_of(one.id for one in found)}.")
    return found[0]


def _writable(file: Path, folder: Path, *, force: bool) -> Path:
    if file.resolve().parent == folder.resolve() and file.name.startswith(DATABASE):
        raise Refusal(f"{file} is where the tables themselves are kept. Choose another name.")
    check_writable(file, force=force)
    return file


def _one_line(title: str) -> str:
    return " ".join(title.splitlines())
