"""`oddtable serve`."""

import os
import re
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, urlsplit

from cyclopts import Parameter

from oddtable.cli import running_server
from oddtable.cli.folders import Data, data_folder
from oddtable.cli.options import Flag
from oddtable.cli.terminal import escape_controls
from oddtable.core.refusal import Refusal
from oddtable.host import cloudflared, tunnel
from oddtable.host.addresses import EVERY_IPV4, EVERY_IPV6, url_of
from oddtable.host.host import Host
from oddtable.host.network import Network, Reach
from oddtable.store.folder import AlreadyRunning, only_server_on
from oddtable.store.keys import kept_host_key
from oddtable.store.read_only import reading
from oddtable.web import server
from oddtable.web.app import create_app
from oddtable.web.pages.hosting import NetworkChange

HIGHEST_PORT = 65535


def serve(
    *,
    host: Annotated[str | None, Parameter(metavar="ADDRESS")] = None,
    port: Annotated[int, Parameter(metavar="N")] = 8640,
    lan: Flag = False,
    share: Flag = False,
    data: Data = None,
    public_url: Annotated[str | None, Parameter(metavar="URL")] = None,
    proxy: Annotated[str | None, Parameter(metavar="ADDRESS")] = None,
    no_browser: Flag = False,
) -> None:
    """Run the table, and open the host's page. If it is already running, open that one.

    Parameters
    ----------
    host
        The address to listen on. By default 127.0.0.1, which is this computer alone.
    port
        The port to listen on. 0 picks a free one.
    lan
        Let phones on the same Wi-Fi join, by listening on every network.
    share
        Let friends join from anywhere, through a Cloudflare quick tunnel. It needs cloudflared.
    public_url
        The address that players use, when a proxy stands in front.
    proxy
        The address or network of that proxy, whose forwarded headers are believed. By default, this computer.
    no_browser
        Only print the host's link, without opening it.
    """
    if not 0 <= port <= HIGHEST_PORT:
        raise Refusal(f"--port must be from 1 to {HIGHEST_PORT}, or 0 to pick a free one.")
    if share and (public_url or proxy):
        raise Refusal("--share makes a public address of its own. Leave out --public-url and --proxy.")
    if share and not cloudflared.find():
        raise Refusal(f"--share needs cloudflared. Install it with: {cloudflared.install_command()}")
    host = host or (EVERY_IPV4 if lan else "127.0.0.1")
    public, trusted, folder = _public(public_url), _trusted(proxy), data_folder(data)
    key, rate_limit = _chosen_key(), os.environ.get("ODDTABLE_RATE_LIMIT") != "off"
    with ExitStack() as held:
        try:
            held.enter_context(only_server_on(folder))
        except AlreadyRunning:
            if no_browser or not (running := running_server.find(folder)):
                raise
            return _open_running(running, key or _kept_key(folder), NetworkChange(lan, share=share or None))
        listener = held.enter_context(server.listen(host, port))
        tables = held.enter_context(closing(Host(folder, key=key, rate_limit=rate_limit)))
        port = listener.getsockname()[1]
        own = url_of({EVERY_IPV4: "127.0.0.1", EVERY_IPV6: "::1"}.get(host, host), port)
        held.enter_context(running_server.announced(folder, own))
        held.enter_context(suppress(KeyboardInterrupt))
        network = Network(host, port, server.listen_too, public_url=public, proxied=bool(proxy))
        network.watchers.append(_print_changes)
        app = create_app(tables, network, share=share)
        link = _hosts_link(own, tables.key)
        print(f"Oddtable is running. This is the host's link; keep it to yourself:\n\n  {link}\n")
        if public:
            print(f"From another computer, it is:\n\n  {_hosts_link(public, tables.key)}\n")
        if network.reach.lan or not share:
            print(_who_can_join(network.reach))
        print(f"Tables are kept in {folder}. Ctrl-C stops the server, and loses nothing.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run(app, listener, trusted)
    return None


def _open_running(url: str, key: str, change: NetworkChange) -> None:
    running_server.change_network(url, key, change)
    link = _hosts_link(url, key)
    print(
        f"Oddtable is already running. This is the host's link; keep it to yourself:\n\n  {link}\n",
        flush=True,
    )
    webbrowser.open(link)


def _hosts_link(url: str, key: str) -> str:
    return f"{url}/#key={quote(key, safe='')}"


def _kept_key(folder: Path) -> str:
    with reading(folder) as database:
        return kept_host_key(database) or ""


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


def _who_can_join(reach: Reach) -> str:
    if url := reach.public_url or reach.lan_url:
        return f"Players join at {url}, by a table's QR code."
    if reach.lan:
        return "This computer is on no network. Phones can join once it is."
    return "Only this computer can join. The buttons beside a table's invite let others in."


def _print_changes(before: Reach, after: Reach) -> None:
    was, now, lines = before.tunnel, after.tunnel, []
    if after.lan_url != before.lan_url:
        lines.append(_who_can_join(after))
    if now.on and not was.on:
        lines.append("Making a link through Cloudflare, which can read the game and promises no uptime.")
    if now.stage == "settling" and was.stage != "settling":
        lines.append(f"Connected. The link will be ready in {tunnel.SETTLE_SECONDS} seconds.")
    if now.url and now.url != was.url:
        lines.append(f"Players anywhere join at {now.url}, by a table's invite.")
    if was.url and not now.url:
        lines.append("That link has ended. Making a new one." if now.on else "Sharing has stopped.")
    if now.problem and not was.problem:
        lines.append(f"There is no link yet, and Oddtable keeps trying. cloudflared said: {now.problem}")
    with suppress(OSError):  # The terminal may have been closed.
        for line in lines:
            print(escape_controls(line), flush=True)
