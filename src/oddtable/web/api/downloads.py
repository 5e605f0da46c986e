"""Files that a seat can take away from a table."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from itertools import islice
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

from oddtable.core.messages import _, translated
from oddtable.core.refusal import NotFound
from oddtable.core.state import Character, Sheet
from oddtable.core.toml_files import write_toml
from oddtable.core.values import find
from oddtable.host import shelf
from oddtable.store import adventure_bundles
from oddtable.table.game_files import sheet_file
from oddtable.table.moves import check_sender
from oddtable.web.pages.recap import whole_log
from oddtable.web.pages.transcripts import Format, transcript_pieces
from oddtable.web.requests import Requester
from oddtable.web.routing import route

PIECES_AT_A_TIME = 200
TRANSCRIPT_TYPES = {"markdown": ("md", "text/markdown"), "html": ("html", "text/html")}


def attachment(name: str, extension: str) -> dict[str, str]:
    return {
        "content-disposition": f"attachment; filename*=UTF-8''{quote(translated(name), safe='')}.{extension}"
    }


def seen_character(requester: Requester, character_id: str) -> Character[Sheet]:
    found = find(requester.view.cast, character_id)
    if found is None:
        raise NotFound(_("There is no such character at this table."))
    return found


@route("GET /api/tables/{id}/characters/{character}", gives="application/toml", for_pages=True, download=True)
async def character(requester: Requester, character: str) -> Response:
    """The file of a character that this seat may see. The GM's file of a GM's character has their notes."""
    found = seen_character(requester, character)
    # The file of a player's character is likely to be passed to that player.
    file = write_toml(sheet_file(requester.live.game, found.sheet, "" if found.seat else found.notes))
    return Response(file, headers=attachment(found.name, "toml"), media_type="application/toml")


@route("GET /api/tables/{id}/adventure", gives="*/*", for_pages=True, download=True)
async def adventure(requester: Requester, *, pictures: bool = False) -> Response:
    """The TOML file of all that the GM has prepared, or with `pictures=true` a ZIP if there are any."""
    check_sender(requester.live.game, requester.viewed_seat, "gm")
    saved, file = await shelf.saved(requester.live, with_its_pictures=pictures)
    return adventure_response(saved.title, file)


def adventure_response(title: str, file: bytes) -> Response:
    extension = adventure_bundles.extension(file)
    return Response(file, headers=attachment(title, extension), media_type=f"application/{extension}")


@route("GET /api/tables/{id}/transcript", gives="text/*", for_pages=True, download=True)
async def transcript(requester: Requester, *, format: Format = "markdown") -> Response:  # noqa: A002
    """The story as this seat saw it, as Markdown or with `format=html` as a web page."""
    table, (extension, media_type) = requester.live.table, TRANSCRIPT_TYPES[format]
    pieces = transcript_pieces(requester.live.game, table, await whole_log(requester), format)
    headers = attachment(table.title, extension)
    return StreamingResponse(in_batches(pieces), headers=headers, media_type=media_type)


async def in_batches(pieces: Iterator[str]) -> AsyncIterator[str]:
    """Gives way to the event loop after each batch, so that every table plays on meanwhile."""
    while some := list(islice(pieces, PIECES_AT_A_TIME)):
        yield "".join(some)
        await asyncio.sleep(0)
