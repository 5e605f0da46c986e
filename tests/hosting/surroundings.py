"""A server whose Cloudflare and whose network adapters are stand-ins, and whose waits are short."""

import asyncio
import json
import os
import signal
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil

from tests.server import Server

OUR_CERTIFICATE = {"ignore_https_errors": True}
HURRIED = """
import json, os, pathlib
from oddtable.cli.main import main
from oddtable.host import addresses, keep_awake, network, tunnel
from oddtable.web import tunnel_limits

listed = pathlib.Path(os.environ["STAND_IN_FOLDER"], "adapters.json")
addresses.adapters = lambda: [addresses.Adapter(*one) for one in json.loads(listed.read_text()).items()]
keep_awake._stay_awake_until = lambda release: print("Staying awake", flush=True)
keep_awake.CHECK_SECONDS = network.ADAPTER_CHECK_SECONDS = tunnel_limits.LONGEST_WAIT_SECONDS = 0.1
tunnel.SECOND, tunnel.RECONNECT_SECONDS = 0.03, 10_000
main()
"""


def eventually(condition):
    """Gives the first true value. The deadline only ends a test that would hang."""
    deadline = time.monotonic() + 90
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return value


def run_async(coroutine):
    """On a thread of its own, since Playwright keeps a loop running on this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


def certify(folder):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=example.test "
        "-keyout privkey.pem -out fullchain.pem -addext subjectAltName=IP:127.0.0.1,DNS:example.test"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def change_network(server, **change):
    return server.as_host("POST", "/host/any/network", json=change)


def printed(server, words):
    """The next line of its output that has these words."""
    return next(line for line in map(bytes.decode, server.process.stdout) if words in line)


def open_hosts_page(person, link):
    """Its buttons show before the script that works them has loaded."""
    person.page.goto(link)
    person.page.wait_for_url("**/host/*/")


class Surroundings:
    def __init__(self, folder):
        self.folder = folder
        self.env = {"STAND_IN_FOLDER": str(folder), "STAND_IN_PYTHON": sys.executable}
        (folder / "runs.jsonl").touch()
        self.has_adapters({})
        certify(folder)

    def server(self, *options, **env):
        command = sys.executable, "-c", HURRIED
        return Server(self.folder / "data", *options, env=self.env | env, command=command)

    def has_adapters(self, addresses):
        (self.folder / "draft").write_text(json.dumps(addresses))
        (self.folder / "draft").replace(self.folder / "adapters.json")

    def make(self, trouble):
        """Cloudflare is "offline" for a new tunnel, or "disconnected" from one that is running."""
        (self.folder / trouble).touch()

    def mend(self, trouble):
        (self.folder / trouble).unlink()

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs.jsonl").read_text().splitlines()]

    @property
    def url(self):
        return f"https://{self.runs[-1]['hostname']}"

    def kill_the_tunnel(self):
        os.kill(self.runs[-1]["pid"], signal.SIGKILL)

    def visitor(self, address="127.0.0.1"):
        """Someone on the internet. The tunnel's name is only a header, and is never looked up."""
        hostname = self.runs[-1]["hostname"]
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        return httpx.Client(
            base_url=f"https://127.0.0.1:{hostname.rpartition(':')[2]}",
            headers={"host": hostname},
            transport=httpx.HTTPTransport(verify=trust, local_address=address),
            timeout=60,
        )
