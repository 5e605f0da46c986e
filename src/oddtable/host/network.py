"""How other devices reach this server: on the Wi-Fi, through a tunnel, or at a public address."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress

from msgspec.structs import replace

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value
from oddtable.host import addresses, cloudflared, tunnel
from oddtable.host.addresses import EVERY_IPV4, EVERY_IPV6, Adapter, is_loopback, url_of
from oddtable.host.tunnel import TunnelStatus

ADAPTER_CHECK_SECONDS = 3.0

Listen = Callable[[str, int], AbstractContextManager[socket.socket]]
"""Has the running server accept connections at one more address and port."""


class Reach(Value):
    """`lan` says that phones on the Wi-Fi are let in. They are invited to the first of the `adapters`."""

    port: int
    public_url: str | None = None
    may_share: bool = True
    lan: bool = False
    adapters: tuple[Adapter, ...] = ()
    tunnel: TunnelStatus = TunnelStatus()

    @property
    def lan_url(self) -> str | None:
        return url_of(self.adapters[0].address, self.port) if self.adapters else None

    @property
    def urls(self) -> set[str]:
        """The addresses that an invite can begin with."""
        return set(filter(None, (self.public_url, self.tunnel.url, self.lan_url)))


class Network:
    """Each of the `watchers` is called with the reach before and after any change."""

    def __init__(
        self, host: str, port: int, listen: Listen, *, public_url: str | None = None, proxied: bool = False
    ) -> None:
        self.reach = Reach(port, public_url, not (public_url or proxied), lan=not is_loopback(host))
        self.watchers: list[Callable[[Reach, Reach], None]] = []
        self._host = host
        self._listen = listen
        self._listeners: dict[str, ExitStack] = {}
        self._preferred: str | None = None
        self._tunnel: asyncio.Task[None] | None = None
        self._switching = asyncio.Lock()
        if self.reach.lan:
            self._change(adapters=tuple(self._adapters()))

    async def run(self, *, share: bool = False) -> None:
        """Follows this computer's address until it is cancelled, and then closes all that it has opened."""
        try:
            await self.set_sharing(share)
            while True:
                if self.reach.lan:
                    with suppress(Refusal):  # An address that is still being set up may refuse at first.
                        self._invite_to(await asyncio.to_thread(self._adapters))
                await asyncio.sleep(ADAPTER_CHECK_SECONDS)
        finally:
            self._stop_listening_except(set())
            await self.set_sharing(False)

    async def let_phones_join(self, preferred: str | None = None) -> None:
        adapters = await asyncio.to_thread(self._adapters)
        if preferred and preferred not in (one.address for one in adapters):
            raise Refusal(_("This computer no longer has that address."), "address")
        self._invite_to(adapters, preferred)

    async def set_sharing(self, wanted: bool) -> None:
        if wanted and not self.reach.may_share:
            raise Refusal(_("Oddtable is behind a proxy, so it cannot be shared through a tunnel as well."))
        async with self._switching:
            if not wanted:
                await self._stop_sharing()
            elif not self._tunnel:
                self._start_sharing()

    def _start_sharing(self) -> None:
        if program := cloudflared.find():
            self._tunnel = asyncio.create_task(self._share(program))
            self._change(tunnel=TunnelStatus("connecting"))
        else:
            self._change(tunnel=TunnelStatus("missing", install=cloudflared.install_command()))

    async def _stop_sharing(self) -> None:
        if self._tunnel:
            self._tunnel.cancel()
            await asyncio.wait([self._tunnel])
        self._tunnel = None
        self._change(tunnel=TunnelStatus())

    async def _share(self, program: str) -> None:
        # A port of its own, so that a stray tunnel could never lead to the next server on the usual one.
        with self._listen(cloudflared.LOOPBACK, 0) as origin:
            await tunnel.keep_open(
                program, origin.getsockname()[1], lambda status: self._change(tunnel=status)
            )

    def _adapters(self) -> list[Adapter]:
        if self._host in (EVERY_IPV4, EVERY_IPV6) or is_loopback(self._host):
            return addresses.adapters()
        return [Adapter("", self._host)]

    def _invite_to(self, adapters: list[Adapter], preferred: str | None = None) -> None:
        """An address that was in the invite is still listened on for as long as this computer has it."""
        preferred = preferred or self._preferred
        adapters.sort(key=lambda one: one.address != preferred)
        self._stop_listening_except({one.address for one in adapters})
        if adapters:
            self._listen_on(adapters[0].address)
        self._preferred = preferred
        self._change(lan=True, adapters=tuple(adapters))

    def _listen_on(self, address: str) -> None:
        if self._host not in (EVERY_IPV4, address) and address not in self._listeners:
            listener = ExitStack()
            listener.enter_context(self._listen(address, self.reach.port))
            self._listeners[address] = listener

    def _stop_listening_except(self, kept: set[str]) -> None:
        for address in self._listeners.keys() - kept:
            self._listeners.pop(address).close()

    def _change(self, **changes: object) -> None:
        before, after = self.reach, replace(self.reach, **changes)
        if after != before:
            self.reach = after
            for watcher in self.watchers:
                watcher(before, after)
