"""Letting phones in, at the right address, on a computer that stays awake. Traffic stays on loopback."""

import asyncio
import queue
import re
import socket
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from oddtable.host import addresses, keep_awake
from oddtable.host.addresses import Adapter
from oddtable.host.network import Network
from tests.api.wire import refused
from tests.browser import LAPTOP
from tests.hosting.surroundings import change_network, eventually, open_hosts_page, printed, run_async

REAL = "3c-22-fb-00-00-01"
COMPUTERS = {
    "Windows with virtual machines": {
        "VMware Network Adapter VMnet8": ("192.168.10.1", "00-50-56-C0-00-08"),
        "Ethernet 2": ("192.168.56.2", "0A-00-27-00-00-0C"),
        "vEthernet (WSL)": ("172.20.16.1", "00-15-5D-00-00-01"),
        "Ethernet": ("10.0.0.23", REAL),
    },
    "Windows with VPNs": {
        "NordLynx": ("10.5.0.2", None),
        "Office": ("192.168.0.7", None),
        "Local Area Connection": ("192.168.0.8", "00-FF-12-00-00-01"),
        "Wi-Fi": ("192.168.1.20", REAL),
    },
    "macOS": {
        "bridge100": ("192.168.64.1", "be:d0:74:00:00:64"),
        "utun4": ("10.8.0.2", None),
        "en0": ("172.20.10.2", REAL),
    },
    "Linux, wired too": {
        "docker0": ("172.17.0.1", "02:42:ac:00:00:01"),
        "vboxnet0": ("192.168.56.1", "0a:00:27:00:00:00"),
        "tailscale0": ("100.101.102.103", None),
        "enp3s0": ("192.168.0.4", REAL),
        "wlp2s0": ("192.168.1.20", REAL),
    },
}


@pytest.mark.parametrize("computer", COMPUTERS)
def test_the_real_adapter_comes_first_and_the_others_are_offered(computer, monkeypatch):
    usable = COMPUTERS[computer]
    every = {
        "lo": ("127.0.0.1", None),
        "unplugged": ("192.168.0.2", REAL),
        "lost": ("169.254.3.4", REAL),
    } | usable
    listed = {
        name: [
            SimpleNamespace(family=family, address=address)
            for family, address in ((socket.AF_INET, ip), (psutil.AF_LINK, hardware))
            if address
        ]
        for name, (ip, hardware) in every.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {one: SimpleNamespace(isup=one != "unplugged") for one in every}
    )

    names = [one.name for one in addresses.adapters()]

    assert (names[0], sorted(names)) == (list(usable)[-1], sorted(usable))


@pytest.mark.parametrize(
    ("host", "url", "more"),
    [
        ("::", "http://192.168.1.20:8640", ["192.168.1.20"]),
        ("0.0.0.0", "http://192.168.1.20:8640", []),
        ("fd00::5", "http://[fd00::5]:8640", []),
    ],
)
def test_the_address_in_the_invite_is_one_that_is_listened_on(host, url, more, monkeypatch):
    monkeypatch.setattr(addresses, "adapters", lambda: [Adapter("Wi-Fi", "192.168.1.20")])
    listening = []

    @contextmanager
    def listen(address, port):
        listening.append(address)
        yield

    async def start():
        network = Network(host, 8640, listen)
        running = asyncio.create_task(network.run())
        await asyncio.to_thread(eventually, lambda: listening == more)
        await network.let_phones_join()
        assert (network.reach.lan_url, listening) == (url, more)
        running.cancel()

    run_async(start())


def answers_at(server, address):
    try:
        return httpx.get(f"http://{address}:{server.port}/api/health", trust_env=False, timeout=60).is_success
    except httpx.ConnectError:
        return False


def test_phones_are_let_in_with_no_restart_and_the_invite_follows_the_address(surroundings, room_at):
    surroundings.has_adapters({"Wi-Fi": "127.0.0.2", "VPN": "127.0.0.3"})
    with surroundings.server() as server:
        room = room_at(server)
        gm = room.start("Frankengame")
        invite = gm.page.get_by_label("Invite link").locator("visible=true")
        gm.sees("Phones cannot join yet", "#invite")
        room.review("nobody-can-join", gm)
        assert not answers_at(server, "127.0.0.2")

        gm.tap("Let phones join")
        expect(invite).to_have_value(re.compile(f"^http://127.0.0.2:{server.port}/t/"))
        assert (answers_at(server, "127.0.0.2"), answers_at(server, "127.0.0.3")) == (True, False)
        assert printed(server, "Staying awake")

        surroundings.has_adapters({"Wi-Fi": "127.0.0.4", "VPN": "127.0.0.3"})
        expect(invite).to_have_value(re.compile("^http://127.0.0.4:"))
        assert (answers_at(server, "127.0.0.2"), answers_at(server, "127.0.0.4")) == (False, True)

        gm.open("Invite and seats")
        gm.unfold("This computer has other addresses")
        gm.tap("Use 127.0.0.3 (VPN)")
        expect(invite).to_have_value(re.compile("^http://127.0.0.3:"))
        assert "no longer has" in refused(change_network(server, lan=True, address="127.0.0.2"), 422)

        gm.tap("Share over the internet")
        expect(invite).to_have_value(re.compile("^https://odd-"))
        gm.unfold("The invite for this Wi-Fi alone")
        expect(gm.page.get_by_label("Wi-Fi link")).to_have_value(re.compile("^http://127.0.0.3:"))
        assert answers_at(server, "127.0.0.3")
        room.review("wifi-and-tunnel", gm)


def test_the_lobby_says_how_to_get_cloudflared_and_after_a_minute_why_nobody_has_come(surroundings, room_at):
    with surroundings.server(PATH=str(surroundings.folder)) as server:
        room = room_at(server)
        gm = room.person("GM", LAPTOP)
        gm.page.clock.install()
        open_hosts_page(gm, server.host_link)
        gm.tap("Start now")
        room.invite = gm.page.get_by_label("Invite link").input_value()
        gm.tap("Let phones join")
        gm.sees("This computer is on no network.", "#invite")
        surroundings.has_adapters({"Wi-Fi": "127.0.0.2", "VPN": "127.0.0.3"})
        assert "127.0.0.2" in printed(server, "Players join at")
        hint = gm.page.get_by_text("firewall must let Python")
        expect(hint).to_be_attached()
        expect(hint).to_be_hidden()

        gm.page.clock.fast_forward(60_000)

        expect(hint).to_be_visible()
        room.review("nobody-has-come", gm)
        room.join("Ada")
        expect(hint).to_be_hidden()
        gm.tap("Share over the internet")
        expect(gm.page.get_by_label("To install cloudflared")).to_have_value(re.compile("cloudflared"))
        room.review("no-cloudflared", gm)


def test_the_computer_stays_awake_while_anyone_plays_and_no_longer(monkeypatch):
    from wakepy import keep

    events, real = queue.Queue(), keep.running

    @contextmanager
    def running(**options):
        with real(**options) as mode:
            events.put("awake" if mode.active else "failed")
            yield mode
        events.put("may sleep")

    monkeypatch.setattr(keep, "running", running)
    monkeypatch.setattr(keep_awake, "CHECK_SECONDS", 0.001)

    async def evening():
        at_the_table = [set()]
        task = asyncio.create_task(keep_awake.while_playing(lambda: at_the_table[0]))
        for activity, idle_seconds, expected in [
            ({("table", 1)}, 3600, "awake"),
            (set(), 3600, "may sleep"),
            ({("table", 1)}, 3600, "awake"),
            ({("table", 1)}, 0, "may sleep"),
            ({("table", 2)}, 3600, "awake"),
        ]:
            at_the_table[0] = activity
            monkeypatch.setattr(keep_awake, "IDLE_SECONDS", idle_seconds)
            assert await asyncio.to_thread(events.get, timeout=60) == expected
        task.cancel()

    run_async(evening())
    assert events.get(timeout=60) == "may sleep"
