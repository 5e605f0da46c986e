"""Keys, tokens and cookies: who is let in, and where they never show up."""

import zlib

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.api.wire import line_of, refused
from tests.data.keeping import stored_moves
from tests.server import Server


def test_only_the_host_key_lists_starts_resumes_or_deletes_tables(server, gm):
    table = f"/api/tables/{gm.table}"
    for method, path in [
        ("GET", "/api/tables"),
        ("POST", "/api/tables"),
        ("POST", f"{table}/resume"),
        ("DELETE", table),
        ("POST", "/host/any/unlock"),
        ("POST", f"/host/any/t/{gm.table}/resume"),
    ]:
        for key in (b"", b"Bearer", b"Bearer \xff", f"Bearer {gm.token}", f"Basic {server.key}"):
            response = server.http.request(method, path, headers={"authorization": key})
            assert "host key" in refused(response, 401)
            assert response.headers["www-authenticate"] == "Bearer"
    assert gm.table not in server.http.get("/").text + server.http.get("/host/any/").text


def test_neither_an_invite_nor_the_host_key_is_a_seat(server, gm):
    for secret in (gm.invite, server.key, gm.token[:-1]):
        refused(gm.request("GET", headers={"authorization": f"Bearer {secret}"}), 401)


def test_a_renewed_invite_stops_working_and_unseats_nobody(gm, ada):
    gm.send("renew_invite")
    refused(gm.request("POST", "/seats", json={"invite": gm.invite, "name": "Bo"}), 401)
    assert ada.view["invite"] is None
    gm.invite = gm.view["invite"]
    assert gm.seat("Bo").view["you"]["name"] == "Bo"


def test_the_host_key_is_kept_with_the_data_unless_the_environment_gives_one(tmp_path):
    with Server(tmp_path / "data") as first:
        pass
    with Server(tmp_path / "data", env={"ODDTABLE_HOST_KEY": "correct-horse"}) as second:
        assert second.key == "correct-horse"
        assert second.as_host("GET", "/api/tables").status_code == 200
        refused(second.http.get("/api/tables", headers={"authorization": f"Bearer {first.key}"}), 401)
    with Server(tmp_path / "data") as third:
        assert third.key == first.key


def test_no_token_is_stored_and_no_key_is_logged(tmp_path):
    with Server(tmp_path / "data") as server:
        gm = server.open_table("frankengame")
        ada = gm.seat("Ada")
        ada.attempt("undo")
        ada.request("GET", f"/log?token={ada.token}")
        with line_of(ada) as line:
            line.request(command={"type": "roll", "dice": "d6"})
        stored = b"".join(file.read_bytes() for file in server.data.rglob("*") if file.is_file())
        stored += b"".join(map(zlib.decompress, stored_moves(server.data, gm.table)))
        server.process.terminate()
        printed = server.process.stdout.read().decode() + server.errors.read_text()
    assert b"Ada" in stored
    assert not [token for token in (gm.token, ada.token) if token.encode() in stored]
    assert not [key for key in (server.key, gm.invite, gm.token, ada.token) if key in printed]


def test_cookies_are_hidden_from_scripts_and_other_sites(server, gm):
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        for response in (
            browser.post("/host/any/unlock", headers={"authorization": f"Bearer {server.key}"}),
            browser.post(f"/t/{gm.table}/join", json={"invite": gm.invite, "name": "Ada"}),
            browser.post(f"/host/any/t/{gm.table}/resume"),
        ):
            attributes = response.headers["set-cookie"].lower().split("; ")
            assert {"httponly", "samesite=lax"} <= set(attributes)
        paths = {cookie.path for cookie in browser.cookies.jar}
        assert paths == {"/host/any", f"/host/any/t/{gm.table}", f"/t/{gm.table}"}


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null", ""])
def test_another_sites_page_can_neither_command_nor_listen(gm, origin):
    before = gm.view["version"]
    for path, body in [
        ("/commands", {"type": "say", "text": "Boo"}),
        ("/seats", {"invite": gm.invite, "name": "Boo"}),
    ]:
        response = gm.request("POST", path, {"origin": origin}, json=body)
        assert "another site" in refused(response, 403)
        assert "access-control-allow-origin" not in response.headers
    with pytest.raises(InvalidStatus, match="403"), line_of(gm, origin=origin):
        pass
    with line_of(gm, origin=gm.server.url) as line:
        assert line.receive()["version"] == before


def test_every_answer_is_locked_down(server, gm):
    table = f"/t/{gm.table}/"
    for path in ("/", table, "/t/none/", "/static/base.css", "/api/health", f"/api/tables/{gm.table}"):
        headers = {"authorization": f"Bearer {gm.token}", "accept": "text/html"}
        response = server.http.get(path, headers=headers)
        policy = response.headers["content-security-policy"]
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(
            policy.split("; ")
        )
        assert "unsafe" not in policy
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["cache-control"] == ("no-cache" if "static" in path else "no-store")


def test_a_browser_keeps_keys_out_of_addresses_and_runs_no_inline_script(room):
    gm, ada, sent = room.person("GM"), room.person("Ada"), []
    for person in (gm, ada):
        person.page.on(
            "request", lambda request: sent.append(request.url + request.headers.get("referer", ""))
        )
    gm.page.goto(room.server.host_link)
    gm.page.get_by_role("article", name="Frankengame").wait_for()
    addresses = [gm.page.url]
    gm.tap("Make our own", within=gm.page.get_by_role("article", name="Frankengame"))
    invite = gm.page.get_by_label("Invite link").first.input_value()
    ada.page.goto(invite)
    ada.page.get_by_label("Your name").fill("Ada")
    ada.tap("Take a seat")
    gm.page.go_back()
    addresses += [ada.page.url, gm.page.url]

    keys = [room.server.key, invite.partition("#invite=")[2], ada.page.context.cookies()[0]["value"]]
    assert not [key for key in keys for address in sent + addresses if key in address]
    assert ada.page.evaluate("document.cookie") == ""

    with ada.page.expect_console_message(lambda said: "Content Security Policy" in said.text):
        ada.page.evaluate(
            "document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
        )
    assert ada.page.evaluate("window.ran") is None
    room.errors.pop()
