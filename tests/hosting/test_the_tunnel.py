"""`--share`, with a stand-in for cloudflared."""

import asyncio
import platform
import re
import shutil
import socket
import tempfile
from contextlib import suppress
from types import SimpleNamespace

import pytest

from oddtable import Refusal
from oddtable.host import cloudflared, tunnel
from oddtable.host.network import Network
from oddtable.host.rates import Rates
from oddtable.host.tunnel import TunnelStatus
from oddtable.web import tunnel_limits
from tests.data.keeping import oddtable
from tests.hosting.surroundings import eventually, has_ended, printed, run_async
from tests.server import STAND_INS


def test_no_test_can_find_a_real_cloudflared():
    assert shutil.which("cloudflared") == str(STAND_INS / "cloudflared")


@pytest.fixture
def follow(surroundings, monkeypatch):
    """Keeps a tunnel open until `react`, which is given the statuses so far, says that it has seen enough."""
    for name, value in surroundings.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(tunnel, "SECOND", 0.01)
    monkeypatch.setattr(tunnel, "RECONNECT_SECONDS", 10_000)

    async def run(react):
        seen, task = [], asyncio.current_task()

        def report(status):
            if status not in seen[-1:]:
                seen.append(status)
                if react(seen):
                    task.cancel()

        with suppress(asyncio.CancelledError):
            await tunnel.keep_open(cloudflared.find(), 1, report)
        return seen

    return lambda react: run_async(run(react))


def test_the_link_is_held_back_for_twelve_seconds_and_its_name_is_never_looked_up(
    surroundings, follow, monkeypatch
):
    asked, look_up = set(), socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *more: asked.add(host) or look_up("127.0.0.1", *more)
    )
    monkeypatch.setenv("TUNNEL_NAME", "the host's own")

    *waiting, opened = follow(lambda seen: seen[-1].url)

    assert waiting == [TunnelStatus("settling", seconds_left=left) for left in range(12, 0, -1)]
    assert opened == TunnelStatus("open", surroundings.url)
    assert asked == {"127.0.0.1"}
    [run] = surroundings.runs
    assert {"no_autoupdate": True, "protocol": "http2", "grace_period": "1s"}.items() <= run[
        "options"
    ].items()
    assert (run["config"], run["inherited"]) == ("no-autoupdate: true\n", [])
    assert has_ended(run["pid"])


def test_a_short_outage_keeps_the_link_and_a_long_one_makes_another(surroundings, follow, monkeypatch):
    monkeypatch.setattr(tunnel, "SETTLE_SECONDS", 0)

    def react(seen):
        match len(seen):
            case 1:
                surroundings.make("disconnected")
            case 2:
                surroundings.mend("disconnected")
            case 3:
                surroundings.make("disconnected")
                monkeypatch.setattr(tunnel, "RECONNECT_SECONDS", 3)
            case 5:
                surroundings.mend("disconnected")
                monkeypatch.setattr(tunnel, "RECONNECT_SECONDS", 10_000)
        return len(seen) == 6

    seen = follow(react)

    first, second = (f"https://{run['hostname']}" for run in surroundings.runs)
    assert [(one.stage, one.url) for one in seen] == [
        *[("open", first), ("interrupted", first)] * 2,
        ("connecting", None),
        ("open", second),
    ]


def test_with_no_internet_it_says_why_and_keeps_trying(surroundings, follow):
    surroundings.make("offline")

    def react(seen):
        if seen[-1].problem:
            surroundings.mend("offline")
        return seen[-1].url

    assert follow(react)[0] == TunnelStatus(
        "connecting", problem="failed to request quick Tunnel: no such host"
    )


def test_a_tunnel_that_cannot_be_started_is_tried_again(follow, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "not yet"))

    def react(seen):
        (tmp_path / "not yet").mkdir(exist_ok=True)
        return seen[-1].stage == "settling"

    assert follow(react)[0] == TunnelStatus("connecting", problem="No such file or directory")


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_dead_tunnel_is_started_again_and_none_outlives_the_server(surroundings, ending):
    with surroundings.server("--share") as server:
        assert "can read the game and promises no uptime" in printed(server, "Cloudflare")
        assert printed(server, "https://").count(first := surroundings.url) == 1

        surroundings.kill_the_tunnel()

        assert re.search(r"https://[^,]+", printed(server, "https://"))[0] == surroundings.url != first
        with surroundings.visitor() as visitor:
            visitor.get("/api/health").raise_for_status()
        getattr(server.process, ending)()
        server.process.wait()
        eventually(lambda: has_ended(surroundings.runs[-1]["pid"]))


@pytest.mark.parametrize(
    ("system", "machine", "command"),
    [
        ("Darwin", "arm64", "brew install cloudflared"),
        ("Windows", "AMD64", "winget install --id Cloudflare.cloudflared"),
        ("Linux", "x86_64", "/cloudflared-linux-amd64 && sudo chmod +x /usr/local/bin/cloudflared"),
        ("Linux", "aarch64", "/cloudflared-linux-arm64 && sudo chmod +x /usr/local/bin/cloudflared"),
    ],
)
def test_with_no_cloudflared_one_line_says_how_to_install_it(system, machine, command, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    with pytest.raises(Refusal, match=rf"\A--share needs cloudflared\. .*{re.escape(command)}\Z"):
        oddtable("serve", "--share", "--no-browser", "--port", 0, "--data", tmp_path / "data")


def test_a_server_behind_a_proxy_is_not_shared_as_well(tmp_path):
    with pytest.raises(Refusal, match="Leave out --public-url"):
        oddtable("serve", "--share", "--public-url", "https://example.test", "--data", tmp_path)
    with pytest.raises(Refusal, match="behind a proxy"):
        run_async(Network("127.0.0.1", 1, None, proxied=True).set_sharing(True))


def test_pages_that_are_asked_for_together_are_sent_in_turn(monkeypatch):
    monkeypatch.setattr(tunnel_limits, "PAGE_GAP_SECONDS", 3600)
    monkeypatch.setattr(tunnel_limits, "through_tunnel", lambda request: request.remote)
    app = SimpleNamespace(state=SimpleNamespace(host=SimpleNamespace(rates=Rates(enforced=True))))

    async def sent_at_once():
        requests = (SimpleNamespace(app=app, remote=remote) for remote in (True, True, False, True))
        pages = [asyncio.create_task(tunnel_limits.wait_for_turn_to_load(one)) for one in requests]
        await pages[2]
        return [page.done() for page in pages]

    assert run_async(sent_at_once()) == [True, False, True, False]
