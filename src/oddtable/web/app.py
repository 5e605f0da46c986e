"""Every address that the server answers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount, Route, Router, WebSocketRoute

from oddtable.core.refusal import Refusal
from oddtable.host import garbage_collection, keep_awake
from oddtable.host.host import Host
from oddtable.host.network import Network
from oddtable.web import assets
from oddtable.web.api import downloads, openapi, seats, shelf, transfers
from oddtable.web.api import routes as api
from oddtable.web.guard import Guard
from oddtable.web.languages import InReadersLanguage
from oddtable.web.live import connection as live
from oddtable.web.pages import art, hosting
from oddtable.web.pages import routes as pages
from oddtable.web.problems import explain
from oddtable.web.request_queue import QueuedDownloads


def _by_seat(table: str) -> list[Route]:
    """Scripts reach these under /api/tables/{id} with a token, and pages under /t/{id} with a cookie."""
    return [
        Route(f"{table}/commands", api.send_command, methods=["POST"]),
        Route(f"{table}/pictures", api.upload_picture, methods=["POST"]),
        Route(f"{table}/pictures/{{picture}}", api.show_picture),
        *shelf.by_seat(table),
        *(
            Route(table + path, endpoint, methods=[method], middleware=[Middleware(QueuedDownloads)])
            for path, method, endpoint in downloads.FILES
        ),
    ]


API = [
    Route("/api/tables/{id}/questions", api.ask_question, methods=["POST"]),
    Route("/api/tables/{id}/log", api.read_log),
    Route("/api/tables/{id}/seats", api.take_seat, methods=["POST"]),
    Route("/api/tables/{id}/claims", seats.claim_seat, methods=["POST"]),
    Route("/api/tables/{id}/resume", api.resume_table, methods=["POST"]),
    *transfers.API,
    *shelf.API,
    Route("/api/tables/{id}", api.show_table),
    Route("/api/tables/{id}", api.delete_table, methods=["DELETE"]),
    Route("/api/tables", api.list_tables),
    Route("/api/tables", api.open_table, methods=["POST"]),
    Route("/api/health", api.health),
    Route("/api/openapi.json", openapi.show_document),
    *_by_seat("/api/tables/{id}"),
]
TABLE_PAGES: list[BaseRoute] = [
    *pages.TABLE_ROUTES,
    *art.ROUTES,
    WebSocketRoute("/t/{id}/live", live.connect),
    *_by_seat("/t/{id}"),
]
PAGES = [
    Route("/", pages.home),
    *TABLE_PAGES,
    # Cookies ignore ports. The host's stay under a path that only their browser knows: see static/unlock.js.
    Mount(
        "/host/{private}",
        Router([*pages.HOST_ROUTES, *hosting.ROUTES, *TABLE_PAGES, *API], redirect_slashes=False),
    ),
]


def create_app(host: Host, network: Network, *, share: bool = False) -> Starlette:
    def remote_play() -> set[tuple[str, int]]:
        return host.activity() if network.reach.urls else set()

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        chores = (
            host.unload_idle_tables(),
            network.run(share=share),
            keep_awake.while_playing(remote_play),
            garbage_collection.collect_in_steps(),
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
