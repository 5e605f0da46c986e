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
from oddtable.core.values import Id, Name, Value, encode_json, encode_translated
from oddtable.host.pictures import BYTE_LIMIT
from oddtable.store import pictures, tables
from oddtable.store.tables import Listing
from oddtable.table.codec import codec_of
from oddtable.table.creation import OpenTable, Start
from oddtable.table.log import Entry, translated_entry
from oddtable.table.moves import check_sender
from oddtable.table.view import View
from oddtable.web.api.operations import Operation
from oddtable.web.api.polling import wait_for_entries
from oddtable.web.request_queue import queued
from oddtable.web.requests import (
    KEY_LIMIT,
    Requester,
    as_host,
    body_of,
    counting_wrong_invites,
    host_of,
    json_of,
    query_of,
    spooled_body,
    table_of,
)
from oddtable.web.tunnel_limits import longest_wait

LOG_LIMIT = 1000
WAIT_LIMIT = 300
# Room for the largest adventure, which JSON's escapes can make three times as long.
GM_COMMAND_LIMIT = 3 * FILE_BYTE_LIMIT + 1_000_000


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


class NewSeat(Value):
    """`invite` is the table's, which needs a name, or the code in a seat's own link."""

    invite: Annotated[str, Meta(max_length=KEY_LIMIT)]
    name: Name | None = None


class Seated(Value):
    seat: str
    token: str


class Accepted(Value):
    version: int


class PictureQuery(Value):
    size: Literal["small", "large"] = "small"


class LogQuery(Value):
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0
    limit: Annotated[int, Meta(ge=1, description=f"No answer has over {LOG_LIMIT} entries.")] = 200
    wait: Annotated[float, Meta(ge=0, le=WAIT_LIMIT, description="In seconds.")] = 0


class Log(Value):
    entries: list[Entry]
    more: bool


class Uploaded(Value):
    picture: str


def answer(value: object, status: int = 200) -> Response:
    encode = encode_json if reading.get() is ENGLISH else encode_translated
    return Response(encode(value), status, media_type="application/json")


def idempotency_key(request: Request) -> str | None:
    key = request.headers.get("idempotency-key")
    if key and len(key) > KEY_LIMIT:
        raise Refusal(_("An Idempotency-Key can have at most {limit} characters.", limit=KEY_LIMIT))
    return key


@Operation("nothing", gives=Value)
async def health(request: Request) -> Response:
    """Answers while the server is up."""
    return answer({"status": "ok"})


@Operation("host key", gives=Tables)
async def list_tables(request: Request) -> Response:
    """Lists the tables, the latest played first."""
    return answer(Tables(tables.listings(as_host(request).database)))


@Operation("host key", NewTable, TableOpened, 201, idempotent=True)
async def open_table(request: Request) -> Response:
    """Starts a table, and gives the host's seat. The same Idempotency-Key again gives the same table."""
    host = as_host(request)
    new = await json_of(request, NewTable)
    opening = OpenTable(new.title, new.rules, new.start)
    live, seat, token = await host.open_table(new.game, opening, idempotency_key(request), new.adventure)
    return answer(TableOpened(live.id, live.keys.invite, seat, token), 201)


@Operation("host key", status=204)
async def delete_table(request: Request) -> Response:
    """Deletes a table for good."""
    await as_host(request).delete_table(request.path_params["id"])
    return Response(status_code=204)


@Operation("host key", gives=Seated, status=201)
async def resume_table(request: Request) -> Response:
    """Gives the host a new token for the GM's seat."""
    return answer(Seated(*await as_host(request).table(request.path_params["id"]).seat_host()), 201)


async def seated_by_invite(request: Request, new: NewSeat) -> Seated:
    with counting_wrong_invites(request):
        return Seated(*await table_of(request).join(new.invite, new.name))


@Operation("nothing", NewSeat, Seated, 201)
async def take_seat(request: Request) -> Response:
    """Takes a seat with an invite."""
    return answer(await seated_by_invite(request, await json_of(request, NewSeat)), 201)


def counted_requester(request: Request) -> Requester:
    requester = Requester(request)
    host_of(request).rates.count_command(requester.live.id, requester.holder.seat)
    return requester


@Operation(takes=Command, gives=Accepted, idempotent=True)
async def send_command(request: Request) -> Response:
    """Sends a command, and answers once it is on disk. The same Idempotency-Key again changes nothing."""
    requester, key = counted_requester(request), idempotency_key(request)
    body = await (body_of(request, GM_COMMAND_LIMIT) if requester.seat.is_gm else body_of(request))
    return answer(Accepted(await requester.submit(body, key)))


@Operation(takes=Question, gives=Value)
async def ask_question(request: Request) -> Response:
    """Asks for exact odds, worked out from what this seat may see."""
    requester = counted_requester(request)
    question = codec_of(requester.live.game).question(await body_of(request))
    return answer(await host_of(request).answer(requester.live, requester.viewed_seat, question))


@Operation(gives=View)
async def show_table(request: Request) -> Response:
    """The table as this seat may see it."""
    async with queued(request, "read") as requester:
        return answer(requester.live.view(requester.viewer))


@Operation(gives=Log, query=LogQuery)
async def read_log(request: Request) -> Response:
    """The log as this seat may read it, oldest first. `wait` holds an empty answer for so many seconds."""
    async with queued(request, "read") as requester:
        query = query_of(request, LogQuery)
        limit = min(query.limit, LOG_LIMIT)

        def read() -> list[Entry]:
            return list(islice(requester.live.log.entries(requester.viewer, query.after), limit + 1))

        entries = read()
    if query.wait and not entries:
        entries = await wait_for_entries(request, requester, read, longest_wait(request, query.wait))
    if reading.get() is not ENGLISH:
        entries = list(map(translated_entry, entries))
    return answer(Log(entries[:limit], len(entries) > limit))


@Operation(takes="application/octet-stream", gives=Uploaded, status=201)
async def upload_picture(request: Request) -> Response:
    """Uploads the bytes of a picture, for a scene, a handout or a portrait."""
    requester, host = counted_requester(request), host_of(request)
    check_sender(requester.live.game, requester.seat, "anyone")
    # The body is read before taking the lock, so a stalled upload does not hold up its own retry.
    with await spooled_body(request, BYTE_LIMIT, _("A picture")) as upload:
        async with host.rates.one_at_a_time("upload", requester.live.id, requester.holder.seat):
            # A player's picture can only be a portrait, which nobody zooms in on.
            return answer(
                Uploaded(await host.add_picture(requester.live, upload, large=requester.seat.is_gm)), 201
            )


@Operation(gives="image/webp", query=PictureQuery)
async def show_picture(request: Request) -> Response:
    """A picture that this seat may see, as WebP."""
    requester, wanted = Requester(request), request.path_params["picture"]
    view = requester.live.view(requester.viewer)
    shown = [*(one.picture for one in view.scenes), *(one.picture for one in view.handouts)]
    if wanted not in {*shown, *(one.portrait for one in view.cast)}:
        raise NotFound(_("There is no such picture."))
    load = partial(pictures.load, requester.live.database, requester.live.id)
    large = load(pictures.large_id(wanted)) if query_of(request, PictureQuery).size == "large" else None
    picture = large or load(wanted)
    return Response(picture, headers={"cache-control": "private, max-age=86400"}, media_type="image/webp")
