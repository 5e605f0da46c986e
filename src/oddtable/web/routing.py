"""A route is declared beside its function, whose signature says what it takes and gives.

A parameter is one of those in `READERS`, a part of the path, or the JSON `body`. They are read in order, so
the sender is known before the body is read. Keyword-only parameters come from the query.
"""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec import NODEFAULT, defstruct
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from oddtable.core.languages import ENGLISH, reading
from oddtable.core.validation import read_json
from oddtable.core.values import Value, encode_json, encode_translated
from oddtable.table.discovery import modules_in
from oddtable.web.requests import Requester, as_host, body_of, query_of, table_of

READERS: dict[str, Callable[[Request], object]] = {
    "request": lambda request: request,
    "live": table_of,
    "host": as_host,
    "requester": Requester,
    "sender": lambda request: Requester(request).counted(),
    "organiser": lambda request: Requester(request).counted("organiser"),
    "gm": lambda request: Requester(request).counted("gm"),
}


@dataclass
class Endpoint:
    """`takes` and `gives` are a type of JSON or a media type, where the signature cannot say.

    An `idempotent` one heeds the Idempotency-Key. One of the API's that is `for_pages` too is also under
    /t/{id}, where a seat's cookie reaches. A seat has one `download` at a time.
    """

    function: Callable[..., Awaitable[object]]
    method: str
    path: str
    status: int = 200
    takes: type | str | None = None
    gives: type | str | None = None
    idempotent: bool = False
    for_pages: bool = False
    download: bool = False

    def __post_init__(self) -> None:
        signature = inspect.signature(self.function)
        every, returns = signature.parameters.values(), signature.return_annotation
        self.parameters = {one.name: one.annotation for one in every if one.kind != one.KEYWORD_ONLY}
        fields = [
            (one.name, one.annotation, NODEFAULT if one.default is one.empty else one.default)
            for one in every
            if one.kind == one.KEYWORD_ONLY
        ]
        self.query = defstruct("query", fields, bases=(Value,)) if fields else None
        self.takes = self.takes or self.parameters.get("body")
        self.gives = self.gives or returns

    def at(self, path: str) -> Route:
        return Route(path, self, methods=[self.method], name=self.function.__name__)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        async with queued(Requester(request), "download") if self.download else nullcontext():
            arguments = [await self._argument(request, name) for name in self.parameters]
            query = asdict(query_of(request, self.query)) if self.query else {}
            await self._response(await self.function(*arguments, **query))(scope, receive, send)

    async def _argument(self, request: Request, name: str) -> object:
        if name == "body":
            return read_json(await body_of(request), self.parameters[name])
        return READERS[name](request) if name in READERS else request.path_params[name]

    def _response(self, result: object) -> Response:
        if isinstance(result, Response):
            return result
        if isinstance(result, str):
            return HTMLResponse(result)
        return Response(status_code=self.status) if result is None else answer(result, self.status)


def route(address: str, status: int = 200, **options: Any) -> Callable[[Any], Endpoint]:
    method, path = address.split()
    return partial(Endpoint, method=method, path=path, status=status, **options)


def endpoints_in(package: str) -> list[Endpoint]:
    return [
        one for module in modules_in(package) for one in vars(module).values() if isinstance(one, Endpoint)
    ]


def answer(value: object, status: int = 200) -> Response:
    encode = encode_json if reading.get() is ENGLISH else encode_translated
    return Response(encode(value), status, media_type="application/json")


@asynccontextmanager
async def queued(requester: Requester, queue: str) -> AsyncIterator[None]:
    """A seat's requests are answered one at a time, so that a pile of them leaves room for other tables."""
    async with requester.host.rates.one_at_a_time(queue, requester.live.id, requester.holder.seat):
        await asyncio.sleep(0)  # A read that never waits would otherwise never find the queue taken.
        yield
