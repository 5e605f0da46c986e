"""The host's switches for the server itself: who can reach it, and stopping it."""

import signal

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response

from oddtable.core.values import Name, Value
from oddtable.host.host import Host
from oddtable.web.requests import network_of
from oddtable.web.routing import route


class NetworkChange(Value):
    """`lan` lets phones on the Wi-Fi join, at this computer's `address` if one is given."""

    lan: bool = False
    address: Name | None = None
    share: bool | None = None


@route("POST /network", 204)
async def change_network(request: Request, host: Host, body: NetworkChange) -> None:
    if body.lan:
        await network_of(request).let_phones_join(body.address)
    if body.share is not None:
        await network_of(request).set_sharing(body.share)


@route("POST /stop")
async def stop(host: Host) -> Response:
    async def as_if_told_by_the_system() -> None:
        signal.raise_signal(signal.SIGTERM)

    return Response(status_code=204, background=BackgroundTask(as_if_told_by_the_system))
