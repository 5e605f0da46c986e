"""Listening, and running the app on uvicorn."""

import errno
import signal
import socket
import sys
from contextlib import AbstractContextManager

import uvicorn
from starlette.applications import Starlette

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.web.listener import accepting
from oddtable.web.requests import REQUEST_LIMIT

OPEN_FILES = 10_000


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                _("Port {port} is taken. Stop what is using it, or choose another with --port.", port=port)
            ) from None
        raise Refusal(
            _(
                "Oddtable cannot listen on {host}, port {port}: {cause}.",
                host=host,
                port=port,
                cause=str(error),
            )
        ) from None


def listen_too(host: str, port: int) -> AbstractContextManager[socket.socket]:
    """For a server that is already running."""
    return accepting(listen(host, port))


def _allow_many_connections() -> None:
    """Each page is an open file, and a process may start with as few as 256."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def _stop_with_the_terminal() -> None:
    if sys.platform != "win32":

        def stop(*_signal: object) -> None:
            # The shell and the terminal may each send one, and the second must not interrupt the tidying up.
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            signal.raise_signal(signal.SIGTERM)

        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As it is under nohup.
            signal.signal(signal.SIGHUP, stop)


def run(app: Starlette, listener: socket.socket, proxy: str = "127.0.0.1") -> None:
    """Ends with KeyboardInterrupt however it is told to stop, so that the caller can tidy up."""
    config = uvicorn.Config(
        app,
        loop="oddtable.web.listener:EventLoop",
        ws="websockets-sansio",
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
    _stop_with_the_terminal()
    # Hand the GIL over quickly: a command waits for it dozens of times while
    # another thread reads a file or writes an export.
    sys.setswitchinterval(0.0005)
    uvicorn.Server(config).run([listener])
