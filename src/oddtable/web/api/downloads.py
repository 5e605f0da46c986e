"""Files that a seat can take away from a table."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from itertools import islice
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from oddtable.core.messages import _, translated
from oddtable.core.refusal import NotFound
from oddtable.core.state import Character, Sheet
from oddtable.core.toml_files import write_toml
from oddtable.core.values import Value, find
from oddtable.host import shelf
from oddtable.store import adventure_bundles
from oddtable.table.game_files import sheet_file
from oddtable.table.moves import check_sender
from oddtable.web.api.operations import Operation
from oddtable.web.pages.recap import whole_log
from oddtable.web.pages.transcripts import Format, transcript_pieces
from oddtable.web.requests import Requester, query_of

PIECES_AT_A_TIME = 200
TRANSCRIPT_TYPES = {"markdown": ("md", "text/markdown"), "html": ("html", "text/html")}


class TranscriptQuery(Value):
    format: Format = "markdown"


class AdventureQuery(Value):
    pictures: bool = False


def attachment(name: str, extension: str) -> dict[str, str]:
    return {
        "content-disposition": f"attachment; filename*=UTF-8''{quote(translated(name), safe='')}.{extension}"
    }


def seen_character(requester: Requester, character_id: str) -> Character[Sheet]:
    found = find(requester.live.view(requester.viewer).cast, character_id)
    if found is None:
        raise NotFound(_("There is no such character at this table."))
    return found


@Operation(gives="application/toml")
async def character(request: Request) -> Response:
    """The file of a character that this seat may see. The GM's file of a GM's character has their notes."""
    requester = Requester(request)
    found = seen_character(requester, request.path_params["character"])
    # The file of a player's character is likely to be passed to that player.
    file = write_toml(sheet_file(requester.live.game, found.sheet, "" if found.seat else found.notes))
    return Response(file, headers=attachment(found.name, "toml"), media_type="application/toml")


@Operation(gives="*/*", query=AdventureQuery)
async def adventure(request: Request) -> Response:
    """The TOML file of all that the GM has prepared, or with `pictures=true` a ZIP if there are any."""
    requester = Requester(request)
    check_sender(requester.live.game, requester.viewed_seat, "gm")
    saved, file = await shelf.saved(
        requester.live, with_its_pictures=query_of(request, AdventureQuery).pictures
    )
    return adventure_response(saved.title, file)


def adventure_response(title: str, file: bytes) -> Response:
    extension = adventure_bundles.extension(file)
    return Response(file, headers=attachment(title, extension), media_type=f"application/{extension}")


@Operation(gives="text/*", query=TranscriptQuery)
async def transcript(request: Request) -> Response:
    """The story as this seat saw it, as Markdown or with `format=html` as a web page."""
    requester, kind = Requester(request), query_of(request, TranscriptQuery).format
    live, (extension, media_type) = requester.live, TRANSCRIPT_TYPES[kind]
    pieces = transcript_pieces(live.game, live.table.title, await whole_log(live, requester.viewer), kind)
    return StreamingResponse(
        in_batches(pieces), headers=attachment(live.table.title, extension), media_type=media_type
    )


async def in_batches(pieces: Iterator[str]) -> AsyncIterator[str]:
    """Gives way to the event loop after each batch, so that every table plays on meanwhile."""
    while some := list(islice(pieces, PIECES_AT_A_TIME)):
        yield "".join(some)
        await asyncio.sleep(0)


FILES = [
    ("/characters/{character}", "GET", character),
    ("/adventure", "GET", adventure),
    ("/transcript", "GET", transcript),
]
