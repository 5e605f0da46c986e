"""The host's page, the way in to a table, and the table's own page."""

import secrets
from contextlib import suppress

from starlette.datastructures import URL
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from oddtable import games
from oddtable.core.messages import _, translated
from oddtable.core.refusal import NotFound, Unrecognised
from oddtable.host.committer import DATA_LOST
from oddtable.host.host import Host
from oddtable.host.live_table import LiveTable
from oddtable.store import tables
from oddtable.table import content
from oddtable.web.api.routes import MoveNumber
from oddtable.web.base_url import BaseUrls
from oddtable.web.live.marks import all_marks
from oddtable.web.live.regions import draw_log, own_regions, shared_regions
from oddtable.web.live.sent import SentRegions, assembled, checksums
from oddtable.web.pages import joining, recap
from oddtable.web.rendering import page
from oddtable.web.requests import HOST_COOKIE, SEAT_COOKIE, Requester, as_host, host_cookie, remember
from oddtable.web.routing import queued, route
from oddtable.web.tunnel_limits import wait_for_turn_to_load

LOG_PAGE = 30
RESUMED_COOKIE = "oddtable_resumed"
# Version 0.1 left the host key in this cookie, which a browser sends to every server on the computer.
LEAKY_COOKIE = "oddtable_host"


@route("GET /")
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


@route("POST /unlock")
async def unlock(request: Request, host: Host) -> Response:
    return remember(request, HOST_COOKIE, host_cookie(host))


@route("POST /t/{id}/resume")
async def resume(request: Request, host: Host, live: LiveTable) -> Response:
    response = Response(status_code=204)
    # The page that opens next greets the GM with a recap, however short the break was.
    response.set_cookie(RESUMED_COOKIE, "1", max_age=10, path=None, httponly=True)
    with suppress(Unrecognised):
        if Requester(request).has_host_seat:
            return response
    _seat, token = await live.seat_host()
    return remember(request, SEAT_COOKIE, token, response)


@route("GET /t/{id}/")
async def table(request: Request, live: LiveTable) -> Response:
    await wait_for_turn_to_load(request)
    try:
        requester = Requester(request)
    except Unrecognised:
        return joining.join_page(request, live)
    view, base = requester.view, BaseUrls(request).current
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


@route("GET /t/{id}")
async def add_slash(request: Request, live: LiveTable) -> Response:
    """The new address is relative, and so stays under any proxy's prefix."""
    return RedirectResponse(str(URL(f"{live.id}/").replace(query=request.url.query)))


@route("GET /t/{id}/log")
async def older_log(requester: Requester, live: LiveTable, *, before: MoveNumber) -> str:
    async with queued(requester, "read"):
        entries = live.log.latest(requester.viewer, limit=LOG_PAGE, before=before)
        return draw_log(live, entries, requester.view.cast)


@route("GET /t/{id}/inspiration/{kind}")
async def inspire(live: LiveTable, kind: str, *, unlike: str = "") -> Response:
    """`unlike` is the idea that is showing already."""
    ideas = [translated(idea) for idea in content.inspiration(live.game).get(kind, ())]
    if not ideas:
        raise NotFound(_("There are no ideas of that kind."))
    return PlainTextResponse(secrets.choice([idea for idea in ideas if idea != unlike] or ideas))
