"""A game's own drawings. They are the same at every table, so a browser keeps them."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddtable.core.messages import _
from oddtable.core.refusal import NotFound
from oddtable.table import art
from oddtable.web.requests import table_of


async def face(request: Request) -> Response:
    return _drawing(art.face(table_of(request).game, request.path_params["key"]))


async def backdrop(request: Request) -> Response:
    return _drawing(art.backdrop(table_of(request).game, request.path_params["key"]))


def _drawing(svg: str | None) -> Response:
    if svg is None:
        raise NotFound(_("There is no such picture."))
    return Response(svg, headers={"cache-control": "private, max-age=86400"}, media_type="image/svg+xml")


ROUTES = [Route("/t/{id}/faces/{key}", face), Route("/t/{id}/backdrops/{key}", backdrop)]
