"""One run of `cloudflared`, which holds a Cloudflare quick tunnel open.

The tunnel's name is never looked up here: a resolver that is asked too early remembers it as missing.
"""

import asyncio
import os
import platform
import shutil
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from subprocess import PIPE, STDOUT
from tempfile import TemporaryDirectory

import msgspec

from oddtable.host import tether

PROGRAM = "cloudflared"
LOOPBACK = "127.0.0.1"
METRICS_SECONDS = 2
RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"
LINUX_BUILDS = {"x86_64": "amd64", "aarch64": "arm64", "i686": "386", "armv7l": "armhf", "armv6l": "arm"}


def find() -> str | None:
    return shutil.which(PROGRAM)


def install_command() -> str:
    if platform.system() == "Darwin":  # not a sentence
        return f"brew install {PROGRAM}"  # not a sentence
    if platform.system() == "Windows":  # not a sentence
        return "winget install --id Cloudflare.cloudflared"  # not a sentence
    build, path = LINUX_BUILDS.get(platform.machine(), platform.machine()), f"/usr/local/bin/{PROGRAM}"
    return (
        f"sudo curl -fLo {path} {RELEASES}/{PROGRAM}-linux-{build} && sudo chmod +x {path}"  # not a sentence
    )


class QuickTunnel(msgspec.Struct):
    hostname: str


class Cloudflared:
    """`last_words` is the latest line that it printed, which says why once it has ended."""

    def __init__(self, process: asyncio.subprocess.Process, metrics_port: int) -> None:
        self._metrics_port = metrics_port
        self.last_words = ""
        self.ended = asyncio.create_task(self._read_to_the_end(process))

    async def hostname(self) -> str | None:
        """None while it is not connected."""
        with suppress(OSError, HTTPException, msgspec.DecodeError):
            await asyncio.to_thread(self._metric, "/ready")
            answer = await asyncio.to_thread(self._metric, "/quicktunnel")
            return msgspec.json.decode(answer, type=QuickTunnel).hostname or None
        return None

    def _metric(self, path: str) -> bytes:
        with closing(HTTPConnection(LOOPBACK, self._metrics_port, timeout=METRICS_SECONDS)) as metrics:
            metrics.request("GET", path)
            response = metrics.getresponse()
            if response.status != 200:
                raise HTTPException(response.status)
            return response.read()

    async def _read_to_the_end(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout
        async for line in process.stdout:
            self.last_words = line.decode(errors="replace").strip() or self.last_words
        await process.wait()


@asynccontextmanager
async def running(program: str, origin_port: int) -> AsyncIterator[Cloudflared]:
    """A tunnel to a port on loopback. It ends with this block, or with this process if that is killed."""
    with socket.create_server((LOOPBACK, 0)) as free:
        metrics_port = free.getsockname()[1]
    with TemporaryDirectory(prefix="oddtable-") as folder:
        # The user's own configuration, in a file or in the environment, would override these options.
        config = Path(folder, "config.yml")
        config.write_text("no-autoupdate: true\n", "utf-8")
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", "-S", tether.__file__),
            *(program, "tunnel", "--config", str(config), "--no-autoupdate"),
            *("--protocol", "http2", "--grace-period", "1s"),
            *("--metrics", f"{LOOPBACK}:{metrics_port}", "--url", f"http://{LOOPBACK}:{origin_port}"),
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the server, which would otherwise start it again.
        )
        assert process.stdin
        cloudflared = Cloudflared(process, metrics_port)
        try:
            yield cloudflared
        finally:
            process.stdin.close()
            await asyncio.wait([cloudflared.ended], timeout=2 * tether.PARTING_SECONDS)
