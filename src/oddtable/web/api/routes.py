"""The HTTP API. Each route's docstring is its entry in the OpenAPI document."""

from functools import partial
from itertools import islice
from typing import Annotated, Any, Literal

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response

from oddtable.core.commands import Command, Question
from oddtable.core.languages import ENGLISH, reading
from oddtable.core.messages import _
from oddtable.core.refusal import NotFound, Refusal
from oddtable.core.toml_files import FILE_BYTE_LIMIT
from oddtable.core.values import Id, Name, Value
from oddtable.host.host import Host
from oddtable.host.live_table import LiveTable
from oddtable.host.pictures import BYTE_LIMIT
from oddtable.store import pictures, tables
from oddtable.store.tables import Listing
from oddtable.table.codec import codec_of
from oddtable.table.creation import OpenTable, Start
from oddtable.table.log import Entry, translated_entry
from oddtable.table.moves import check_sender
from oddtable.table.view import View
from oddtable.web.api.polling import wait_for_entries
from oddtable.web.requests import KEY_LIMIT, REQUEST_LIMIT, Requester, body_of, spooled_body
from oddtable.web.routing import queued, route
from oddtable.web.tunnel_limits import longest_wait

KEPT_A_DAY = {"cache-control": "private, max-age=86400"}
LOG_LIMIT = 1000
WAIT_LIMIT = 300
# Room for the largest adventure, which JSON's escapes can make three times as long.
GM_COMMAND_LIMIT = 3 * FILE_BYTE_LIMIT + 1_000_000

MoveNumber = Annotated[int, Meta(ge=0, le=2**53)]


class NewTable(Value):
    game: Name
    title: Name | None = None
    rules: dict[str, Any] | None = None
    start: Start = "own"
    adventure: Annotated[Id | None, Meta(description="The id of an adventure on the shelf.")] = None


class TableOpened(Value):
    id: str
    invite: str
    seat: str
    token: str


class Tables(Value):
    tables: list[Listing]


class Seated(Value):
    seat: str
    token: str


class Accepted(Value):
    version: int


class Log(Value):
    entries: list[Entry]
    more: bool


class Uploaded(Value):
    picture: str


def idempotency_key(request: Request) -> str | None:
    key = request.headers.get("idempotency-key")
    if key and len(key) > KEY_LIMIT:
        raise Refusal(_("An Idempotency-Key can have at most {limit} characters.", limit=KEY_LIMIT))
    return key


@route("GET /api/health", gives=Value)
async def health() -> object:
    """Answers while the server is up."""
    return {"status": "ok"}


@route("GET /api/tables")
async def list_tables(host: Host) -> Tables:
    """Lists the tables, the latest played first."""
    return Tables(tables.listings(host.database))


@route("POST /api/tables", 201, idempotent=True)
async def open_table(request: Request, host: Host, body: NewTable) -> TableOpened:
    """Starts a table, and gives the host's seat. The same Idempotency-Key again gives the same table."""
    opening = OpenTable(body.title, body.rules, body.start)
    live, seat, token = await host.open_table(body.game, opening, idempotency_key(request), body.adventure)
    return TableOpened(live.id, live.keys.invite, seat, token)


@route("DELETE /api/tables/{id}", 204)
async def delete_table(request: Request, host: Host) -> None:
    """Deletes a table for good."""
    await host.delete_table(request.path_params["id"])


@route("POST /api/tables/{id}/resume", 201)
async def resume_table(host: Host, live: LiveTable) -> Seated:
    """Gives the host a new token for the GM's seat."""
    return Seated(*await live.seat_host())


@route("POST /api/tables/{id}/commands", takes=Command, idempotent=True, for_pages=True)
async def send_command(request: Request, sender: Requester) -> Accepted:
    """Sends a command, and answers once it is on disk. The same Idempotency-Key again changes nothing."""
    key, limit = idempotency_key(request), GM_COMMAND_LIMIT if sender.seat.is_gm else REQUEST_LIMIT
    return Accepted(await sender.submit(await body_of(request, limit), key))


@route("POST /api/tables/{id}/questions", takes=Question)
async def ask_question(request: Request, sender: Requester) -> Value:
    """Asks for exact odds, worked out from what this seat may see."""
    question = codec_of(sender.live.game).question(await body_of(request))
    return await sender.host.answer(sender.live, sender.viewed_seat, question)


@route("GET /api/tables/{id}")
async def show_table(requester: Requester) -> View:
    """The table as this seat may see it."""
    async with queued(requester, "read"):
        return requester.view


@route("GET /api/tables/{id}/log")
async def read_log(
    request: Request,
    requester: Requester,
    *,
    after: MoveNumber = 0,
    limit: Annotated[int, Meta(ge=1, description=f"No answer has over {LOG_LIMIT} entries.")] = 200,
    wait: Annotated[float, Meta(ge=0, le=WAIT_LIMIT, description="In seconds.")] = 0,
) -> Log:
    """The log as this seat may read it, oldest first. `wait` holds an empty answer for so many seconds."""
    limit = min(limit, LOG_LIMIT)

    def read() -> list[Entry]:
        return list(islice(requester.live.log.entries(requester.viewer, after), limit + 1))

    async with queued(requester, "read"):
        entries = read()
    if wait and not entries:
        entries = await wait_for_entries(request, requester, read, longest_wait(request, wait))
    if reading.get() is not ENGLISH:
        entries = list(map(translated_entry, entries))
    return Log(entries[:limit], len(entries) > limit)


@route("POST /api/tables/{id}/pictures", 201, takes="application/octet-stream", for_pages=True)
async def upload_picture(request: Request, sender: Requester) -> Uploaded:
    """Uploads the bytes of a picture, for a scene, a handout or a portrait."""
    check_sender(sender.live.game, sender.seat, "anyone")
    # The body is read before joining the queue, so a stalled upload does not hold up its own retry.
    async with spooled_body(request, BYTE_LIMIT, _("A picture")) as upload, queued(sender, "upload"):
        # A player's picture can only be a portrait, which nobody zooms in on.
        return Uploaded(await sender.host.add_picture(sender.live, upload, large=sender.seat.is_gm))


@route("GET /api/tables/{id}/pictures/{picture}", gives="image/webp", for_pages=True)
async def show_picture(
    requester: Requester, picture: str, *, size: Literal["small", "large"] = "small"
) -> Response:
    """A picture that this seat may see, as WebP."""
    view = requester.view
    shown = [*(one.picture for one in view.scenes), *(one.picture for one in view.handouts)]
    if picture not in {*shown, *(one.portrait for one in view.cast)}:
        raise NotFound(_("There is no such picture."))
    load = partial(pictures.load, requester.live.database, requester.live.id)
    large = load(pictures.large_id(picture)) if size == "large" else None
    return Response(large or load(picture), headers=KEPT_A_DAY, media_type="image/webp")
