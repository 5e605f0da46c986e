"""Every address that the server answers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount, Router, WebSocketRoute

from oddtable.core.refusal import Refusal
from oddtable.host import garbage_collection, keep_awake
from oddtable.host.host import Host
from oddtable.host.network import Network
from oddtable.web import assets
from oddtable.web.guard import Guard
from oddtable.web.languages import InReadersLanguage
from oddtable.web.live import connection as live
from oddtable.web.problems import explain
from oddtable.web.routing import endpoints_in

FOR_SCRIPTS, FOR_BROWSERS = endpoints_in("oddtable.web.api"), endpoints_in("oddtable.web.pages")
API = [one.at(one.path) for one in FOR_SCRIPTS]
TABLE_PAGES: list[BaseRoute] = [
    *(one.at(one.path) for one in FOR_BROWSERS if "host" not in one.parameters),
    *(one.at(one.path.replace("/api/tables/", "/t/")) for one in FOR_SCRIPTS if one.for_pages),
    WebSocketRoute("/t/{id}/live", live.connect),
]
HOST_PAGES = [one.at(one.path) for one in FOR_BROWSERS if "host" in one.parameters]
# Cookies ignore ports. The host's stay under a path that only their browser knows: see static/unlock.js.
PRIVATE = Mount("/host/{private}", Router([*HOST_PAGES, *TABLE_PAGES, *API], redirect_slashes=False))
PAGES = [*TABLE_PAGES, PRIVATE]


def create_app(host: Host, network: Network, *, share: bool = False) -> Starlette:
    def remote_play() -> set[tuple[str, int]]:
        return host.activity() if network.reach.urls else set()

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        chores = (
            host.unload_idle_tables(),
            network.run(share=share),
            keep_awake.while_playing(remote_play),
            garbage_collection.collect_on_growth(),
        )
        tasks = [asyncio.create_task(chore) for chore in chores]
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    network.watchers.append(host.network_changed)
    app = Starlette(
        routes=[*API, *PAGES, *assets.ROUTES],
        middleware=[Middleware(GZipMiddleware, compresslevel=5)],
        exception_handlers={Refusal: explain, HTTPException: explain, Exception: explain},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # Its redirects would leave a proxy's prefix.
    # Around Starlette's own handler of faults, whose answers are locked down too.
    app.middleware_stack = InReadersLanguage(Guard(app.build_middleware_stack(), network.reach.public_url))
    app.state.host, app.state.network = host, network
    return app
