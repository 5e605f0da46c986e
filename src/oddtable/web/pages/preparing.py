"""The GM's panels that need more than the view: the shelf, and the check and simulation of the adventure."""

from typing import Annotated

from anyio import to_thread
from msgspec import Meta
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from oddtable.core.values import Value
from oddtable.host import simulations
from oddtable.table.adventure_faults import faults_of
from oddtable.table.adventure_saving import adventure_file
from oddtable.table.simulation import PLAYER_LIMIT
from oddtable.web.api.shelf import has_host_seat, sent_by, shelved_source
from oddtable.web.rendering import macro
from oddtable.web.requests import host_of, query_of

TEMPLATE = "table/preparing.html"


class SimulationQuery(Value):
    players: Annotated[int, Meta(ge=1, le=PLAYER_LIMIT)]


async def shelf(request: Request) -> Response:
    requester = sent_by(request, "organiser")
    game, host = requester.live.game, has_host_seat(requester)
    listed = [one for one in host_of(request).shelf.listings(game) if one.shipped or host]
    if requester.live.table.party.no_gm:
        return HTMLResponse(macro(game, TEMPLATE, "next_adventure")(listed))
    return HTMLResponse(macro(game, TEMPLATE, "shelf")(listed, host))


async def shelved(request: Request) -> Response:
    requester = sent_by(request, "gm")
    source = await shelved_source(request, requester)
    draw = macro(requester.live.game, TEMPLATE, "shelved")
    return HTMLResponse(draw(request.path_params["adventure"], source.adventure))


async def check(request: Request) -> Response:
    live = sent_by(request, "gm").live
    faults = await to_thread.run_sync(lambda: faults_of(live.game, adventure_file(live.game, live.table)))
    return HTMLResponse(macro(live.game, TEMPLATE, "check")(faults, PLAYER_LIMIT))


async def simulation(request: Request) -> Response:
    live, players = sent_by(request, "gm").live, query_of(request, SimulationQuery).players
    figures = await simulations.simulate(host_of(request), live, players)
    return HTMLResponse(macro(live.game, TEMPLATE, "figures")(figures))


ROUTES = [
    Route("/t/{id}/shelf", shelf),
    Route("/t/{id}/shelf/{adventure}", shelved),
    Route("/t/{id}/check", check),
    Route("/t/{id}/simulation", simulation),
]
