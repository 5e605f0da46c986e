"""The host's switches for the server itself: who can reach it, and stopping it."""

import signal

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddtable.core.values import Name, Value
from oddtable.web.requests import as_host, json_of, network_of


class NetworkChange(Value):
    """`lan` lets phones on the Wi-Fi join, at this computer's `address` if one is given."""

    lan: bool = False
    address: Name | None = None
    share: bool | None = None


async def change_network(request: Request) -> Response:
    as_host(request)
    change, network = await json_of(request, NetworkChange), network_of(request)
    if change.lan:
        await network.let_phones_join(change.address)
    if change.share is not None:
        await network.set_sharing(change.share)
    return Response(status_code=204)


async def stop(request: Request) -> Response:
    async def as_if_told_by_the_system() -> None:
        signal.raise_signal(signal.SIGTERM)

    as_host(request)
    return Response(status_code=204, background=BackgroundTask(as_if_told_by_the_system))


ROUTES = [Route("/network", change_network, methods=["POST"]), Route("/stop", stop, methods=["POST"])]
