"""Stands in for `cloudflared` and for Cloudflare's edge, on loopback alone.

It takes the options that Oddtable passes, answers /ready and /quicktunnel, and is a TLS proxy that keeps the
public Host and appends to X-Forwarded-For. It is steered by files in the folder that STAND_IN_FOLDER names.
"""

import argparse
import asyncio
import json
import os
import secrets
import ssl
import sys
from contextlib import suppress
from pathlib import Path

FOLDER = Path(os.environ["STAND_IN_FOLDER"])


def options():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true")
    for name in ("config", "protocol", "grace-period", "metrics", "url"):
        parser.add_argument(f"--{name}", required=True)
    return parser.parse_args()


def on_loopback(address):
    host, _, port = address.removeprefix("http://").rpartition(":")
    assert host == "127.0.0.1", address
    return host, int(port)


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


def forwarded(head, client):
    first, *lines = head.decode("latin-1").strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    headers["x-forwarded-for"] = ", ".join(filter(None, [headers.get("x-forwarded-for"), client]))
    headers["x-forwarded-proto"] = "https"
    if "upgrade" not in headers:
        headers["connection"] = "close"  # So that every request's head comes through here.
    return "\r\n".join([first, *(f"{name}: {value}" for name, value in headers.items()), "\r\n"]).encode(
        "latin-1"
    )


async def main():
    given = options()
    if (FOLDER / "offline").exists():
        sys.exit("failed to request quick Tunnel: no such host")

    async def proxy(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            answers, origin = await asyncio.open_connection(*on_loopback(given.url))
            origin.write(forwarded(head, writer.get_extra_info("peername")[0]))
            await asyncio.gather(pipe(reader, origin), pipe(answers, writer))
        writer.close()

    async def metrics(reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
        status = 503 if path == b"/ready" and (FOLDER / "disconnected").exists() else 200
        body = {"hostname": hostname} if path == b"/quicktunnel" else {"status": status}
        writer.write(f"HTTP/1.0 {status} -\r\n\r\n{json.dumps(body)}".encode())
        writer.close()

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(FOLDER / "fullchain.pem", FOLDER / "privkey.pem")
    edge = await asyncio.start_server(proxy, "127.0.0.1", 0, ssl=tls)
    hostname = f"odd-{secrets.token_hex(4)}.test:{edge.sockets[0].getsockname()[1]}"
    run = {
        "pid": os.getpid(),
        "hostname": hostname,
        "options": vars(given),
        "config": Path(given.config).read_text(),
        "inherited": [name for name in os.environ if name.startswith("TUNNEL_")],
    }
    with (FOLDER / "runs.jsonl").open("a") as runs:
        print(json.dumps(run), file=runs)
    await (await asyncio.start_server(metrics, *on_loopback(given.metrics))).serve_forever()


asyncio.run(main())
