"""The GM's panels that need more than the view: the shelf, and the check and simulation of the adventure."""

from typing import Annotated

from anyio import to_thread
from msgspec import Meta

from oddtable.host import simulations
from oddtable.host.live_table import LiveTable
from oddtable.table.adventure_faults import faults_of
from oddtable.table.adventure_saving import adventure_file
from oddtable.table.simulation import PLAYER_LIMIT
from oddtable.web.api.shelf import shelved_source
from oddtable.web.rendering import macro
from oddtable.web.requests import Requester
from oddtable.web.routing import route

TEMPLATE = "table/preparing.html"


@route("GET /t/{id}/shelf")
async def shelf(organiser: Requester) -> str:
    game, host = organiser.live.game, organiser.has_host_seat
    listed = [one for one in organiser.host.shelf.listings(game) if one.shipped or host]
    if organiser.live.table.party.no_gm:
        return macro(game, TEMPLATE, "next_adventure")(listed)
    return macro(game, TEMPLATE, "shelf")(listed, host)


@route("GET /t/{id}/shelf/{adventure}")
async def shelved(gm: Requester, adventure: str) -> str:
    source = await shelved_source(gm, adventure)
    return macro(gm.live.game, TEMPLATE, "shelved")(adventure, source.adventure)


@route("GET /t/{id}/check")
async def check(gm: Requester, live: LiveTable) -> str:
    faults = await to_thread.run_sync(lambda: faults_of(live.game, adventure_file(live.game, live.table)))
    return macro(live.game, TEMPLATE, "check")(faults, PLAYER_LIMIT)


@route("GET /t/{id}/simulation")
async def simulation(gm: Requester, *, players: Annotated[int, Meta(ge=1, le=PLAYER_LIMIT)]) -> str:
    return macro(gm.live.game, TEMPLATE, "figures")(await simulations.simulate(gm.host, gm.live, players))
