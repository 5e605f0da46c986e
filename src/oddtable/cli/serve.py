"""`oddtable serve`."""

import os
import re
import threading
import webbrowser
from contextlib import closing, suppress
from ipaddress import ip_network
from typing import Annotated
from urllib.parse import quote, urlsplit

from cyclopts import Parameter

from oddtable.cli.folders import Data, data_folder
from oddtable.cli.options import Flag
from oddtable.core.refusal import Refusal
from oddtable.host.addresses import is_loopback, lan_addresses
from oddtable.host.host import Host
from oddtable.store.folder import only_server_on
from oddtable.web import server
from oddtable.web.app import create_app
from oddtable.web.requests import Address

EVERY_INTERFACE = ("0.0.0.0", "::")
HIGHEST_PORT = 65535


def serve(
    *,
    host: Annotated[str | None, Parameter(metavar="ADDRESS")] = None,
    port: Annotated[int, Parameter(metavar="N")] = 8640,
    lan: Flag = False,
    data: Data = None,
    public_url: Annotated[str | None, Parameter(metavar="URL")] = None,
    proxy: Annotated[str | None, Parameter(metavar="ADDRESS")] = None,
    no_browser: Flag = False,
) -> None:
    """Run the table, and open the host's page.

    Parameters
    ----------
    host
        The address to listen on. By default 127.0.0.1, which is this computer alone.
    port
        The port to listen on. 0 picks a free one.
    lan
        Let phones on the same Wi-Fi join, by listening on every network.
    public_url
        The address that players use, when a proxy stands in front.
    proxy
        The address or network of that proxy, whose forwarded headers are believed. By default, this computer.
    no_browser
        Only print the host's link, without opening it.
    """
    if not 0 <= port <= HIGHEST_PORT:
        raise Refusal(f"--port must be from 1 to {HIGHEST_PORT}, or 0 to pick a free one.")
    host = host or (EVERY_INTERFACE[0] if lan else "127.0.0.1")
    public, trusted, folder = _public(public_url), _trusted(proxy), data_folder(data)
    key, rate_limit = _chosen_key(), os.environ.get("ODDTABLE_RATE_LIMIT") != "off"
    with (
        only_server_on(folder),
        server.listen(host, port) as listener,
        closing(Host(folder, key=key, rate_limit=rate_limit)) as tables,
        suppress(KeyboardInterrupt),
    ):
        port = listener.getsockname()[1]
        reachable = lan_addresses() if host in EVERY_INTERFACE else [] if is_loopback(host) else [host]
        address = Address(public, _url(reachable[0], port) if reachable else None)
        own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        unlock = f"/#key={quote(tables.key, safe='')}"
        link = _url(own, port) + unlock
        app = create_app(tables, address)
        print(f"Oddtable is running. This is the host's link; keep it to yourself:\n\n  {link}\n")
        if public:
            print(f"From another computer, it is:\n\n  {public}{unlock}\n")
        print(_who_can_join(address, host))
        print(f"Tables are kept in {folder}. Ctrl-C stops the server, and loses nothing.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run(app, listener, trusted)


def _chosen_key() -> str | None:
    key = os.environ.get("ODDTABLE_HOST_KEY")
    if key and not re.fullmatch("[!-~]+", key):
        raise Refusal(
            "ODDTABLE_HOST_KEY can hold only ASCII letters, digits and punctuation, with no spaces."
        )
    return key


def _trusted(proxy: str | None) -> str:
    try:
        return str(ip_network(proxy, strict=False)) if proxy else "127.0.0.1,::1"
    except ValueError:
        raise Refusal(
            "--proxy must be an address such as 10.0.0.2, or a network such as 10.0.0.0/24."
        ) from None


def _public(public_url: str | None) -> str | None:
    if public_url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(public_url)
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment):
            return public_url.rstrip("/")
    raise Refusal("--public-url must be a whole address, such as https://example.org/games/.")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _who_can_join(address: Address, host: str) -> str:
    if address.public or address.lan:
        return f"Players join at {address.public or address.lan}, by a table's QR code."
    if is_loopback(host):
        return "Only this computer can join. To let phones in, start it with --lan."
    return "This computer is on no network, so phones cannot join yet. Connect it, then start again."
