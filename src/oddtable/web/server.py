"""Listening, and running the app on uvicorn."""

import asyncio
import errno
import gc
import signal
import socket
import sys

import uvicorn
from starlette.applications import Starlette

from oddtable.core.refusal import Refusal
from oddtable.web.outlet import Outlet
from oddtable.web.requests import REQUEST_LIMIT

PARTING_SECONDS = 0.2
OPEN_FILES = 10_000
YOUNG_OBJECTS = 10_000


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is taken. Stop what is using it, or choose another with --port."
            ) from None
        raise Refusal(f"Oddtable cannot listen on {host}, port {port}: {error}.") from None


class _Server(uvicorn.Server):
    """uvicorn would wait for every long poll to end, and for every page to read all that it was sent."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(PARTING_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _allow_many_connections() -> None:
    """Each page is an open file, and a process may start with as few as 256."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def run(app: Starlette, listener: socket.socket, proxy: str = "127.0.0.1") -> None:
    """Ends with KeyboardInterrupt on Ctrl-C or SIGTERM, so that the caller can tidy up after either."""
    config = uvicorn.Config(
        app,
        ws=Outlet,
        ws_max_size=REQUEST_LIMIT,
        ws_per_message_deflate=False,
        forwarded_allow_ips=proxy,
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    _allow_many_connections()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A command waits its turn dozens of times while another thread reads a file or writes an export.
    sys.setswitchinterval(0.0005)
    gc.collect()
    gc.freeze()  # What is loaded by now stays, so no later collection need look at it.
    gc.set_threshold(YOUNG_OBJECTS)  # Or full collections stall a server with thousands of pages.
    _Server(config).run([listener])
