"""Refusals as HTTP: RFC 9457 for scripts, and a page for people."""

from http import HTTPStatus
from itertools import chain

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddtable.core import refusal
from oddtable.core.faults import BrokenRule, Faults
from oddtable.core.messages import _, translated
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value, encode_json
from oddtable.web.rendering import page

FAULT = _(
    "Something went wrong in Oddtable itself. Nothing has changed, and the host's terminal has the details."
)
STATUSES: dict[type[Exception], int] = {
    refusal.Unrecognised: 401,
    refusal.Forbidden: 403,
    refusal.NotFound: 404,
    refusal.TooLate: 409,
    refusal.TooLarge: 413,
    refusal.Refusal: 422,
    refusal.TooFast: 429,
    refusal.NotSaved: 507,
}
ROUTING_ERRORS = {
    404: _("There is nothing at this address."),
    405: _("This address does not take that method."),
}
# uvicorn hangs up after a fault, and a client that is not told so loses its next request.
HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "5"}, 500: {"connection": "close"}}


class FieldError(Value):
    """`rule` finishes an English sentence that begins with the field's name.

    `sentence` is the whole of it, with `{field}` where that name goes.
    """

    field: str
    rule: str
    sentence: str


class Problem(Value, omit_defaults=True):
    """`detail` is written for a player. `field` is the path of the first input at fault.

    Where every fault is one field's, `errors` has them one by one.
    """

    status: int
    title: str
    detail: str
    field: str | None = None
    errors: tuple[FieldError, ...] = ()


def describe(error: Exception) -> Problem:
    if isinstance(error, Refusal):
        status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
        return Problem(
            status, HTTPStatus(status).phrase, translated(error.message), error.field, _errors(error)
        )
    if isinstance(error, HTTPException):
        detail = ROUTING_ERRORS.get(error.status_code, f"{error.detail}.")
        return Problem(error.status_code, error.detail, translated(detail))
    return Problem(500, HTTPStatus(500).phrase, translated(FAULT))


def _errors(error: Refusal) -> tuple[FieldError, ...]:
    faults = error.faults if isinstance(error, Faults) else ()
    errors = [
        FieldError(one.field, one.rule, translated(one.sentence))
        for one in faults
        if isinstance(one, BrokenRule) and one.field
    ]
    return tuple(errors) if len(errors) == len(faults) else ()


def problem(error: Exception) -> Response:
    described = describe(error)
    headers = error.headers if isinstance(error, HTTPException) else HEADERS.get(described.status)
    return Response(encode_json(described), described.status, headers, "application/problem+json")


async def explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == 405:
        # Starlette names the methods of one route, and an address can have several.
        routes = (route for route in request.app.routes if isinstance(route, Route))
        here = (route.methods or () for route in routes if route.path_regex.match(request.scope["path"]))
        error.headers = {"allow": ", ".join(sorted(set(chain(*here)))) or "GET, HEAD"}
    if request.scope["path"].startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return problem(error)
    described = describe(error)
    response = page(request, "problem.html", status=described.status, problem=described)
    response.headers.update(HEADERS.get(described.status, {}))
    return response
