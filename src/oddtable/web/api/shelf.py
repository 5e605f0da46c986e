"""The shelf of adventures, and adventures with their pictures to and from a table."""

from io import BytesIO
from typing import Annotated

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddtable.core.commands import Sender
from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden
from oddtable.core.toml_files import SAVED_SCENE_LIMIT
from oddtable.core.values import Value
from oddtable.host import shelf
from oddtable.host.shelf import Source
from oddtable.store import adventure_bundles
from oddtable.store.shelf import Shelved
from oddtable.table import content
from oddtable.table.adventures import AddAdventure
from oddtable.table.excerpts import excerpt
from oddtable.table.moves import check_sender
from oddtable.web.api.downloads import adventure_response
from oddtable.web.api.operations import Operation
from oddtable.web.api.routes import Accepted, answer, counted_requester
from oddtable.web.requests import Requester, as_host, body_of, host_of, json_of

Positions = Annotated[tuple[int, ...], Meta(max_length=SAVED_SCENE_LIMIT)]


class Shelf(Value):
    adventures: list[Shelved]


class Parts(Value):
    """Positions in the adventure's file, counting from 0. With neither list, the whole adventure."""

    scenes: Positions | None = None
    characters: Positions | None = None


@Operation("host key", gives=Shelf)
async def list_shelf(request: Request) -> Response:
    """Lists the shipped adventures and the host's own."""
    return answer(Shelf(as_host(request).shelf.listings(*shelf.every_game())))


@Operation("host key", takes="application/octet-stream", gives=Shelved, status=201)
async def shelve_file(request: Request) -> Response:
    """Puts an adventure's file, TOML or ZIP, on the shelf."""
    return answer(await as_host(request).shelf.add(await _file_in(request)), 201)


@Operation("host key", gives="*/*")
async def download_shelved(request: Request) -> Response:
    """The file of one of the host's own adventures."""
    own, wanted = as_host(request).shelf, request.path_params["adventure"]
    file = own.file(wanted)
    return adventure_response(
        next(one.title for one in own.listings(*shelf.every_game()) if one.id == wanted), file
    )


@Operation("host key", status=204)
async def unshelve(request: Request) -> Response:
    """Deletes one of the host's own adventures. Tables that began with it keep their copy."""
    await as_host(request).shelf.remove(request.path_params["adventure"])
    return Response(status_code=204)


@Operation(takes="application/octet-stream", gives=Accepted)
async def load_file(request: Request) -> Response:
    """Loads an adventure's file, TOML or ZIP, with its pictures."""
    requester = sent_by(request, "gm")
    source = await shelf.source_in(BytesIO(await _file_in(request)), requester.live.game)
    return await _add(request, requester, source, whole=True)


@Operation(takes=Parts, gives=Accepted)
async def take_from_shelf(request: Request) -> Response:
    """Adds an adventure from the shelf, or some of its scenes and characters.

    With no GM, the host can add a whole one once the story has ended.
    """
    requester, parts = sent_by(request, "organiser"), await json_of(request, Parts)
    source, whole = await shelved_source(request, requester), parts == Parts()
    if not whole:
        source = Source(
            excerpt(source.adventure, set(parts.scenes or ()), set(parts.characters or ())), source.picture
        )
    return await _add(request, requester, source, whole=whole)


@Operation(gives=Shelved, status=201)
async def shelve_table(request: Request) -> Response:
    """Puts all that is prepared at this table on the shelf."""
    requester = sent_by(request, "gm")
    _must_be_host(requester)
    _adventure, file = await shelf.saved(requester.live, with_its_pictures=True)
    return answer(await host_of(request).shelf.add(file), 201)


def sent_by(request: Request, sender: Sender) -> Requester:
    requester = counted_requester(request)
    check_sender(requester.live.game, requester.viewed_seat, sender)
    return requester


def has_host_seat(requester: Requester) -> bool:
    return requester.seat == requester.live.table.party.host


async def shelved_source(request: Request, requester: Requester) -> Source:
    game, wanted = requester.live.game, request.path_params["adventure"]
    if wanted not in content.shipped_adventures(game):
        _must_be_host(requester)
    return await host_of(request).shelf.source(game, wanted)


def _must_be_host(requester: Requester) -> None:
    if not has_host_seat(requester):
        raise Forbidden(_("The host's own adventures are for the host's seat alone."))


async def _file_in(request: Request) -> bytes:
    return await body_of(request, adventure_bundles.BYTE_LIMIT, _("An adventure"))


async def _add(request: Request, requester: Requester, source: Source, *, whole: bool) -> Response:
    host, live = host_of(request), requester.live
    async with host.rates.one_at_a_time("picture", live.id):
        adventure, pictures = await host.shelf.illustrated(source)
    await live.add_pictures(pictures)
    return answer(Accepted(await live.submit(requester.holder, AddAdventure(adventure, whole))))


API = [
    Route("/api/adventures", list_shelf),
    Route("/api/adventures", shelve_file, methods=["POST"]),
    Route("/api/adventures/{adventure}", download_shelved),
    Route("/api/adventures/{adventure}", unshelve, methods=["DELETE"]),
]


def by_seat(table: str) -> list[Route]:
    return [
        Route(f"{table}/adventure", load_file, methods=["POST"]),
        Route(f"{table}/shelf", shelve_table, methods=["POST"]),
        Route(f"{table}/shelf/{{adventure}}", take_from_shelf, methods=["POST"]),
    ]
