"""Reading a request: its seat or host key, its table, and its body or query."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Self, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response

from oddtable.core.commands import Sender
from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden, Refusal, TooFast, TooLarge, Unrecognised
from oddtable.core.seats import Seat
from oddtable.core.validation import read
from oddtable.host import keys
from oddtable.host.host import Host
from oddtable.host.live_table import Credential, LiveTable
from oddtable.host.network import Network
from oddtable.store.database import saving
from oddtable.table.codec import codec_of
from oddtable.table.log import Viewer
from oddtable.table.moves import acting_seat, check_sender
from oddtable.table.view import View
from oddtable.web.languages import read_words_of

T = TypeVar("T")
REQUEST_LIMIT = 1_000_000
KEY_LIMIT = 255
HOST_COOKIE = "oddtable_hosting"
SEAT_COOKIE = "oddtable_seat"
COOKIE_SECONDS = 400 * 24 * 3600
SCREEN = Seat("screen", _("Screen"), "screen")
A_REQUEST = _("A request")


class Requester:
    """The seat that sent a request. With `?as=`, a GM sees what a player or the screen sees."""

    def __init__(self, request: HTTPConnection) -> None:
        self.live = table_of(request)
        token = bearer(request) or request.cookies.get(SEAT_COOKIE)
        if not token:
            raise Unrecognised(_("This needs a seat at the table. Open the invite to take one."))
        self.holder: Credential = self.live.recognise(token)
        self._as = request.query_params.get("as")
        self.host = host_of(request)

    def counted(self, by: Sender | None = None) -> Self:
        """Counts toward the seat's rate. With `by`, it is refused unless the viewed seat is such a sender."""
        self.host.rates.count_command(self.live.id, self.holder.seat)
        if by:
            check_sender(self.live.game, self.viewed_seat, by)
        return self

    async def submit(self, text: bytes | msgspec.Raw, key: str | None) -> int:
        """Reads a command and carries it out. Gives the version, once the move is on disk."""
        command = codec_of(self.live.game).command(text)
        if file := getattr(command, "file", None):
            self.host.rates.count_file(self.live.id, self.holder.seat, len(file))
        return await self.live.submit(self.holder, command, key)

    @property
    def seat(self) -> Seat:
        return self.live.seat(self.holder)

    @property
    def viewer(self) -> Viewer:
        own = self.seat
        if self._as is None:
            return Viewer(own)
        seat = SCREEN if self._as == SCREEN.id else acting_seat(self.live.table, own, self._as)
        if seat is SCREEN and not own.organises:
            raise Forbidden(_("Only whoever runs the game can open the screen."))
        return Viewer(seat, None if seat.is_gms_own or seat is own else own)

    @property
    def viewed_seat(self) -> Seat:
        """The seat that `?as=` names, or else the requester's own."""
        return self.viewer.seat or self.seat

    @property
    def has_host_seat(self) -> bool:
        return self.seat == self.live.table.party.host

    @property
    def view(self) -> View:
        return self.live.view(self.viewer)


def host_of(request: HTTPConnection) -> Host:
    host: Host = request.app.state.host
    return host


def table_of(request: HTTPConnection) -> LiveTable:
    live = host_of(request).table(request.path_params["id"])
    read_words_of(live.game.name)
    return live


def network_of(request: HTTPConnection) -> Network:
    network: Network = request.app.state.network
    return network


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def as_host(request: HTTPConnection) -> Host:
    host = host_of(request)
    key = bearer(request)
    if not (_proves_host(request, key, host.key) if key else _has_host_cookie(request)):
        raise Unrecognised(
            _("This needs the host key. It is in the link that Oddtable printed when it started.")
        )
    return host


def is_host_browser(request: HTTPConnection) -> bool:
    with suppress(TooFast):
        return _has_host_cookie(request)
    return False


def _has_host_cookie(request: HTTPConnection) -> bool:
    cookie = request.cookies.get(HOST_COOKIE)
    return cookie is not None and _proves_host(request, cookie, host_cookie(host_of(request)))


def _proves_host(request: HTTPConnection, given: str, expected: str) -> bool:
    right = keys.matches(given, expected)
    host_of(request).rates.count_host_key(address_of(request), right=right)
    return right


def host_cookie(host: Host) -> str:
    """Stands for the host key in a browser, so that the browser never holds the key itself."""
    return keys.hashed(f"{HOST_COOKIE} {host.key}").hex()


def bearer(request: HTTPConnection) -> str | None:
    scheme, _space, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def origin_of(request: HTTPConnection) -> str:
    return f"{'https' if request.url.is_secure else 'http'}://{request.url.netloc}"


def remember(request: Request, cookie: str, secret: str, response: Response | None = None) -> Response:
    """With no path, a cookie belongs to the folder of the address that set it, under any proxy's prefix."""
    response, secure = response or Response(status_code=204), request.url.is_secure
    response.set_cookie(cookie, secret, COOKIE_SECONDS, path=None, secure=secure, httponly=True)
    return response


async def chunks_of(request: Request, limit: int, what: str) -> AsyncIterator[bytes]:
    """The body as it arrives. It is refused once it is over the limit, or if it is cut off."""

    def check(size: int) -> None:
        if size > limit:
            raise TooLarge(_("{what} can be at most {limit:,} MB.", what=what, limit=limit // 1_000_000))

    check(int(request.headers.get("content-length", 0)))
    received = 0
    try:
        async for chunk in request.stream():
            received += len(chunk)
            check(received)
            yield chunk
    except ClientDisconnect:
        raise Refusal(_("{what} was cut off on its way here.", what=what)) from None


async def body_of(request: Request, limit: int = REQUEST_LIMIT, what: str = A_REQUEST) -> bytes:
    return b"".join([chunk async for chunk in chunks_of(request, limit, what)])


@asynccontextmanager
async def spooled_body(request: Request, limit: int, what: str) -> AsyncIterator[IO[bytes]]:
    """The whole body, in a temporary file."""
    with saving(), TemporaryFile() as file:
        async for chunk in chunks_of(request, limit, what):
            file.write(chunk)
        file.seek(0)
        yield file


def query_of(request: HTTPConnection, kind: type[T]) -> T:
    asked = {name: value for name, value in request.query_params.items() if name != "as"}
    return read(asked, kind, forgiving=True, subject=_("The query"))
