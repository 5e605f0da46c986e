"""What strangers can and cannot do through the tunnel."""

import httpx
import pytest

from oddtable import Refusal
from oddtable.host.rates import Allowance, Rates
from tests.api.wire import refused
from tests.hosting.surroundings import Surroundings, change_network, printed


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    surroundings = Surroundings(tmp_path_factory.mktemp("internet"))
    with surroundings.server("--share") as server:
        printed(server, "https://")
        yield server, surroundings.visitor


def test_nothing_is_trusted_for_coming_from_loopback(shared):
    server, visitor = shared
    gm = server.open_table("frankengame")
    with visitor() as tunnelled, httpx.Client(base_url=server.url, trust_env=False) as local:
        for stranger in (tunnelled, local):
            for path in ("/host/any/network", "/host/any/stop", f"/host/any/t/{gm.table}/resume"):
                refused(stranger.post(path, json={"share": False}), 401)
            refused(stranger.get("/api/tables"), 401)
            assert gm.table not in stranger.get("/").text + stranger.get("/host/any/").text
            as_gm = stranger.get(f"/host/any/t/{gm.table}/", headers={"authorization": f"Bearer {gm.token}"})
            assert gm.invite in as_gm.text
            assert "data-network" not in as_gm.text


@pytest.mark.parametrize(("address", "header"), [("127.0.0.2", "authorization"), ("127.0.0.3", "cookie")])
def test_a_guesser_of_host_keys_is_stopped_and_the_host_is_not(shared, address, header):
    server, visitor = shared
    wrong = {header: "Bearer wrong" if header == "authorization" else "oddtable_hosting=wrong"}
    right = {"authorization": f"Bearer {server.key}"}
    with visitor(address) as guesser, visitor("127.0.0.4") as host:

        def statuses(headers):
            for number in range(200):
                claim = {"x-forwarded-for": f"127.0.1.{number}"}
                yield guesser.get("/api/tables", headers=headers | claim).status_code

        assert 429 in statuses(wrong)
        assert host.get("/api/tables", headers=right).status_code == 200


def test_a_long_poll_ends_before_the_tunnel_would_drop_it(shared):
    server, visitor = shared
    gm = server.open_table("frankengame")
    with visitor() as bot:
        asked = {"params": {"after": 99, "wait": 300}, "headers": {"authorization": f"Bearer {gm.token}"}}
        assert bot.get(f"/api/tables/{gm.table}/log", **asked).json()["entries"] == []


def test_sharing_can_be_stopped_while_the_server_goes_on(shared):
    server, visitor = shared
    with visitor() as friend:
        change_network(server, share=False).raise_for_status()
        with pytest.raises(httpx.ConnectError):
            friend.get("/api/health")
    server.http.get("/api/health").raise_for_status()
    change_network(server, share=True).raise_for_status()
    printed(server, "https://")


def test_past_the_limit_the_right_host_key_is_refused_too_unless_it_has_come_from_there_before(monkeypatch):
    monkeypatch.setattr("oddtable.host.rates.WRONG_HOST_KEYS", Allowance(2, 3600))
    rates = Rates(enforced=True)
    rates.count_host_key("2001:db8::1", right=True)
    rates.count_host_key("2001:db8::2", right=False)
    with pytest.raises(Refusal, match="wrong host keys"):
        rates.count_host_key("2001:db8::3", right=True)
    rates.count_host_key("2001:db8::1", right=True)
