"""What the links on a page begin with. That can change while the page is open."""

from starlette.requests import HTTPConnection

from oddtable.core.values import Value
from oddtable.host.addresses import is_loopback
from oddtable.host.network import Reach
from oddtable.web.requests import is_host_browser, network_of, origin_of


class BaseUrl(Value):
    """A `local` one works on this computer alone. Only a page of the host's is told the `reach`."""

    url: str
    local: bool = False
    reach: Reach | None = None

    @property
    def pending(self) -> bool:
        """A link that others can use is on its way, so this one should not be handed out."""
        return self.local and self.reach is not None and self.reach.tunnel.on


class BaseUrls:
    """Gives one page's base URL as it is now."""

    def __init__(self, request: HTTPConnection) -> None:
        self._network = network_of(request)
        self._origin = origin_of(request)
        self._on_loopback = is_loopback(request.url.hostname or "")
        self._hosting = is_host_browser(request)

    @property
    def current(self) -> BaseUrl:
        reach = self._network.reach
        url = reach.public_url or reach.tunnel.url or (reach.lan_url if self._on_loopback else self._origin)
        return BaseUrl(url or self._origin, url is None, reach if self._hosting else None)
