"""A game's own drawings. They are the same at every table, so a browser keeps them."""

from starlette.responses import Response

from oddtable.core.messages import _
from oddtable.core.refusal import NotFound
from oddtable.host.live_table import LiveTable
from oddtable.table import art
from oddtable.web.api.routes import KEPT_A_DAY
from oddtable.web.routing import route


@route("GET /t/{id}/faces/{key}")
async def face(live: LiveTable, key: str) -> Response:
    return _drawing(art.face(live.game, key))


@route("GET /t/{id}/backdrops/{key}")
async def backdrop(live: LiveTable, key: str) -> Response:
    return _drawing(art.backdrop(live.game, key))


def _drawing(svg: str | None) -> Response:
    if svg is None:
        raise NotFound(_("There is no such picture."))
    return Response(svg, headers=KEPT_A_DAY, media_type="image/svg+xml")
