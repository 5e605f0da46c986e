"""Keeps a tunnel open, and says when its link may be shown."""

import asyncio
from collections.abc import Callable
from typing import Literal

from oddtable.core.terms import shorten
from oddtable.core.values import Value
from oddtable.host import cloudflared
from oddtable.host.cloudflared import Cloudflared
from oddtable.store.atomic_files import cause

# Every wait here is a multiple of this, so that a test can shorten them all.
SECOND = 1.0
# A new name takes this long to spread. A phone that asks sooner is told for half an hour that it is missing.
SETTLE_SECONDS = 12
# After a long outage Cloudflare has forgotten the tunnel, and cloudflared would go on asking for it.
RECONNECT_SECONDS = 90
LONGEST_PAUSE_SECONDS = 60
PROBLEM_LENGTH = 300


class TunnelStatus(Value):
    """`url` is set while it is "open", and while it is "interrupted" and may come back under that name.

    If cloudflared is "missing", `install` is the command that gets it. `problem` is what the last run said.
    """

    stage: Literal["off", "missing", "connecting", "settling", "open", "interrupted"] = "off"
    url: str | None = None
    seconds_left: int = 0
    problem: str = ""
    install: str = ""

    @property
    def progress(self) -> float:
        return 1 - self.seconds_left / SETTLE_SECONDS

    @property
    def on(self) -> bool:
        return self.stage not in ("off", "missing")


Report = Callable[[TunnelStatus], None]


async def keep_open(program: str, port: int, report: Report) -> None:
    """Runs until it is cancelled. Each new run of cloudflared has a new name."""
    pause = 1
    while True:
        opened = False
        try:
            async with cloudflared.running(program, port) as run:
                opened = await _follow(run, report)
                problem = "" if opened else shorten(run.last_words, PROBLEM_LENGTH)
                report(TunnelStatus("connecting", problem=problem))
        except OSError as error:  # The disk is full, or the computer can start no more programs.
            report(TunnelStatus("connecting", problem=cause(error)))
        pause = 1 if opened else min(2 * pause, LONGEST_PAUSE_SECONDS)
        await asyncio.sleep(pause * SECOND)


async def _follow(run: Cloudflared, report: Report) -> bool:
    """Returns once the run has ended or is past hope, with whether its link was ever shown."""
    url, settling, silent = None, SETTLE_SECONDS, 0
    while silent < RECONNECT_SECONDS and not run.ended.done():
        hostname = await run.hostname()
        silent = 0 if hostname else silent + 1
        if hostname and settling:
            report(TunnelStatus("settling", seconds_left=settling))
            settling -= 1
        elif hostname:
            url = f"https://{hostname}"
            report(TunnelStatus("open", url))
        elif url:
            report(TunnelStatus("interrupted", url))
        await asyncio.wait([run.ended], timeout=SECOND)
    return url is not None
