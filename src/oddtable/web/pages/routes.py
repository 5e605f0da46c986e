"""The host's page, the way in to a table, and the table's own page."""

import secrets
from contextlib import suppress
from typing import Annotated

from msgspec import Meta
from starlette.datastructures import URL
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from oddtable import games
from oddtable.core.messages import _, translated
from oddtable.core.refusal import NotFound, Unrecognised
from oddtable.core.values import Value
from oddtable.host.committer import DATA_LOST
from oddtable.store import tables
from oddtable.table import content
from oddtable.web.base_url import BaseUrls
from oddtable.web.live.marks import all_marks
from oddtable.web.live.regions import draw_log, own_regions, shared_regions
from oddtable.web.live.sent import SentRegions, assembled, checksums
from oddtable.web.pages import joining, preparing, printable, recap
from oddtable.web.rendering import page
from oddtable.web.request_queue import queued
from oddtable.web.requests import (
    HOST_COOKIE,
    SEAT_COOKIE,
    Requester,
    as_host,
    host_cookie,
    query_of,
    remember,
    table_of,
)
from oddtable.web.tunnel_limits import wait_for_turn_to_load

LOG_PAGE = 30
RESUMED_COOKIE = "oddtable_resumed"
# Version 0.1 left the host key in this cookie, which a browser sends to every server on the computer.
LEAKY_COOKIE = "oddtable_host"


class OlderLogQuery(Value):
    before: Annotated[int, Meta(ge=0, le=2**53)]


class InspirationQuery(Value):
    """`unlike` is the idea that is showing already."""

    unlike: str = ""


async def home(request: Request) -> Response:
    try:
        host = as_host(request)
    except Unrecognised:
        response = page(request, "locked.html")
        if LEAKY_COOKIE in request.cookies:
            response.set_cookie(LEAKY_COOKIE, max_age=0, path=None)
        return response
    every_game = {name: games.load(name) for name in games.PACKAGES}
    shelf = host.shelf.listings(*every_game.values())
    alarm = DATA_LOST if host.data_lost else None
    saved = await host.overviews.of(tables.listings(host.database))
    return page(request, "home.html", games=every_game, tables=saved, shelf=shelf, alarm=alarm)


async def unlock(request: Request) -> Response:
    return remember(request, Response(status_code=204), HOST_COOKIE, host_cookie(as_host(request)))


async def resume(request: Request) -> Response:
    live, response = as_host(request).table(request.path_params["id"]), Response(status_code=204)
    # The page that opens next greets the GM with a recap, however short the break was.
    response.set_cookie(RESUMED_COOKIE, "1", max_age=10, path=None, httponly=True)
    with suppress(Unrecognised):
        if Requester(request).seat == live.table.party.host:
            return response
    _seat, token = await live.seat_host()
    return remember(request, response, SEAT_COOKIE, token)


async def table(request: Request) -> Response:
    live = table_of(request)
    await wait_for_turn_to_load(request)
    try:
        requester = Requester(request)
    except Unrecognised:
        return joining.join_page(request, live)
    view, base = live.view(requester.viewer), BaseUrls(request).current
    entries = live.log.latest(requester.viewer, limit=LOG_PAGE)
    resumed = RESUMED_COOKIE in request.cookies
    break_at = live.now() if resumed else recap.start_of_break(live, requester.viewer)
    greet = break_at and live.table.play.last_step and not (live.table.lesson and view.introducing)
    regions = own_regions(live, view, base, requester.seat) | shared_regions(live, view.you)
    drawings = SentRegions().changes(regions)
    response = page(
        request,
        "table.html",
        live.game,
        view=view,
        own_seat=requester.seat,
        hosting=base.reach is not None,
        regions=assembled(drawings),
        checksums="-".join(checksums(drawings).values()),
        marks=all_marks(live.game, view),
        log=draw_log(live, entries, view.cast),
        older=len(entries) == LOG_PAGE,
        recap=recap.recap_of(live, requester.viewer) if greet else None,
        break_at=break_at,
    )
    if resumed:
        response.set_cookie(RESUMED_COOKIE, max_age=0, path=None)
    return response


async def add_slash(request: Request) -> Response:
    """The new address is relative, and so stays under any proxy's prefix."""
    return RedirectResponse(str(URL(f"{table_of(request).id}/").replace(query=request.url.query)))


async def older_log(request: Request) -> Response:
    async with queued(request, "read") as requester:
        entries = requester.live.log.latest(
            requester.viewer, limit=LOG_PAGE, before=query_of(request, OlderLogQuery).before
        )
        return HTMLResponse(draw_log(requester.live, entries, requester.live.view(requester.viewer).cast))


async def inspire(request: Request) -> Response:
    ideas = content.inspiration(table_of(request).game).get(request.path_params["kind"])
    if not ideas:
        raise NotFound(_("There are no ideas of that kind."))
    showing = query_of(request, InspirationQuery).unlike
    worded = [translated(idea) for idea in ideas]
    return PlainTextResponse(secrets.choice([idea for idea in worded if idea != showing] or worded))


HOST_ROUTES = [
    Route("/", home),
    Route("/unlock", unlock, methods=["POST"]),
    Route("/t/{id}/resume", resume, methods=["POST"]),
]
TABLE_ROUTES = [
    Route("/t/{id}", add_slash),
    Route("/t/{id}/", table),
    *joining.ROUTES,
    Route("/t/{id}/log", older_log),
    Route("/t/{id}/inspiration/{kind}", inspire),
    *preparing.ROUTES,
    *recap.ROUTES,
    *printable.ROUTES,
]
