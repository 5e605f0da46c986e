"""The shelf of adventures, and adventures with their pictures to and from a table."""

from io import BytesIO
from typing import Annotated

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response

from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden
from oddtable.core.toml_files import SAVED_SCENE_LIMIT
from oddtable.core.values import Value, by_id
from oddtable.host import shelf
from oddtable.host.host import Host
from oddtable.host.shelf import Source
from oddtable.store import adventure_bundles
from oddtable.store.shelf import Shelved
from oddtable.table import content
from oddtable.table.adventures import AddAdventure
from oddtable.table.excerpts import excerpt
from oddtable.web.api.downloads import adventure_response
from oddtable.web.api.routes import Accepted
from oddtable.web.requests import Requester, body_of
from oddtable.web.routing import route

Positions = Annotated[tuple[int, ...], Meta(max_length=SAVED_SCENE_LIMIT)]


class Shelf(Value):
    adventures: list[Shelved]


class Parts(Value):
    """Positions in the adventure's file, counting from 0. With neither list, the whole adventure."""

    scenes: Positions | None = None
    characters: Positions | None = None


@route("GET /api/adventures")
async def list_shelf(host: Host) -> Shelf:
    """Lists the shipped adventures and the host's own."""
    return Shelf(host.shelf.listings(*shelf.every_game()))


@route("POST /api/adventures", 201, takes="application/octet-stream")
async def shelve_file(request: Request, host: Host) -> Shelved:
    """Puts an adventure's file, TOML or ZIP, on the shelf."""
    return await host.shelf.add(await _file_in(request))


@route("GET /api/adventures/{adventure}", gives="*/*")
async def download_shelved(host: Host, adventure: str) -> Response:
    """The file of one of the host's own adventures."""
    file = host.shelf.file(adventure)
    return adventure_response(by_id(host.shelf.listings(*shelf.every_game()), adventure).title, file)


@route("DELETE /api/adventures/{adventure}", 204)
async def unshelve(host: Host, adventure: str) -> None:
    """Deletes one of the host's own adventures. Tables that began with it keep their copy."""
    await host.shelf.remove(adventure)


@route("POST /api/tables/{id}/adventure", takes="application/octet-stream", for_pages=True)
async def load_file(request: Request, gm: Requester) -> Accepted:
    """Loads an adventure's file, TOML or ZIP, with its pictures."""
    return await _add(gm, await shelf.source_in(BytesIO(await _file_in(request)), gm.live.game), whole=True)


@route("POST /api/tables/{id}/shelf/{adventure}", for_pages=True)
async def take_from_shelf(organiser: Requester, adventure: str, body: Parts) -> Accepted:
    """Adds an adventure from the shelf, or some of its scenes and characters.

    With no GM, the host can add a whole one once the story has ended.
    """
    source, whole = await shelved_source(organiser, adventure), body == Parts()
    if not whole:
        part = excerpt(source.adventure, set(body.scenes or ()), set(body.characters or ()))
        source = Source(part, source.picture)
    return await _add(organiser, source, whole=whole)


@route("POST /api/tables/{id}/shelf", 201, for_pages=True)
async def shelve_table(gm: Requester) -> Shelved:
    """Puts all that is prepared at this table on the shelf."""
    _must_be_host(gm)
    _adventure, file = await shelf.saved(gm.live, with_its_pictures=True)
    return await gm.host.shelf.add(file)


async def shelved_source(requester: Requester, adventure: str) -> Source:
    if adventure not in content.shipped_adventures(requester.live.game):
        _must_be_host(requester)
    return await requester.host.shelf.source(requester.live.game, adventure)


def _must_be_host(requester: Requester) -> None:
    if not requester.has_host_seat:
        raise Forbidden(_("The host's own adventures are for the host's seat alone."))


async def _file_in(request: Request) -> bytes:
    return await body_of(request, adventure_bundles.BYTE_LIMIT, _("An adventure"))


async def _add(requester: Requester, source: Source, *, whole: bool) -> Accepted:
    host, live = requester.host, requester.live
    async with host.rates.one_at_a_time("picture", live.id):
        adventure, pictures = await host.shelf.illustrated(source)
    await live.add_pictures(pictures)
    return Accepted(await live.submit(requester.holder, AddAdventure(adventure, whole)))
