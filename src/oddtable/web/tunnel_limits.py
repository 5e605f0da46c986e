"""A quick tunnel drops a request after 100 seconds, and refuses any beyond 200 at once."""

import asyncio

from starlette.requests import Request

from oddtable.web.requests import host_of, network_of, origin_of

LONGEST_WAIT_SECONDS = 90
PAGE_GAP_SECONDS = 0.4


def through_tunnel(request: Request) -> bool:
    return origin_of(request) == network_of(request).reach.tunnel.url


def longest_wait(request: Request, wanted: float) -> float:
    return min(wanted, LONGEST_WAIT_SECONDS) if through_tunnel(request) else wanted


async def wait_for_turn_to_load(request: Request) -> None:
    """A table's page asks for about fifty files, so pages that are asked for together are sent in turn."""
    if through_tunnel(request):
        turn = host_of(request).rates.one_at_a_time("page through the tunnel")  # not a sentence
        await turn.acquire()
        asyncio.get_running_loop().call_later(PAGE_GAP_SECONDS, turn.release)
