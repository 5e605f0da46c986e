"""Under /games/ and over TLS, behind nginx with the configuration that the manual shows."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from pathlib import Path

import httpx
import pytest
import segno
from playwright.sync_api import expect

from oddtable import Refusal
from tests.browser import LAPTOP, PHONE, Room
from tests.data.keeping import oddtable, picture
from tests.server import Server

MANUAL = Path(__file__).parents[2] / "docs" / "servers.md"
NAME = "example.test"
OUR_CERTIFICATE = {"ignore_https_errors": True}
# What a system's own nginx.conf would say, for one process that keeps to its folder.
AROUND = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path a; uwsgi_temp_path b; scgi_temp_path c;
    {}
}}"""


class Nginx:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"https://{NAME}:{self.port}/games/"

    def start(self, server):
        self.server = server
        certify = (
            "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem "
            f"-subj /CN={NAME} -addext subjectAltName=IP:127.0.0.1"
        )
        subprocess.run(certify.split(), cwd=self.folder, check=True, capture_output=True)
        shown = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
        for theirs, ours in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/example.org": str(self.folder),
            "example.org": NAME,
            "127.0.0.1:8640": f"127.0.0.1:{server.port}",
        }.items():
            assert theirs in shown
            shown = shown.replace(theirs, ours)
        (self.folder / "nginx.conf").write_text(AROUND.format(shown))
        program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        assert program, "This test needs nginx, which scripts/test installs."
        self.process = subprocess.Popen([program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        while not (self.folder / "nginx.pid").exists():
            assert self.process.poll() is None, "nginx did not start."
            time.sleep(0.01)

    def client(self, address="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        return httpx.Client(base_url=f"https://127.0.0.1:{self.port}/games/", transport=transport, timeout=60)


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    nginx = Nginx(tmp_path_factory.mktemp("nginx"))
    with Server(nginx.folder / "data", "--public-url", nginx.url) as server:
        nginx.start(server)
        yield nginx
        nginx.process.kill()
        nginx.process.wait()


def join_by_the_invite(nginx, gm, ada):
    """Gives the table's id and the invite's code."""
    invite = gm.page.get_by_label("Invite link").first.input_value()
    table, code = re.fullmatch(rf"{re.escape(nginx.url)}t/(\w+)/#invite=(.+)", invite).groups()
    drawn = gm.page.locator("svg.qr path[stroke]").first.get_attribute("d")
    assert drawn in segno.make_qr(invite, error="m").svg_inline(light="#fff")
    ada.page.goto(invite.replace("/#", "#"))
    ada.page.get_by_label("Your name").fill("Ada")
    ada.tap("Take a seat")
    gm.reads("Ada joins the table")
    return table, code


def show_a_large_picture(gm, ada):
    gm.open("Handouts")
    gm.fill("Title", "The map", within=gm.panel)
    larger_than_nginx_allows_by_default = {"name": "map.png", "mimeType": "image/png", "buffer": picture(700)}
    gm.panel.locator("[type=file]").set_input_files(larger_than_nginx_allows_by_default)
    gm.press(gm.panel.locator("[data-command=add_handout] button.primary"))
    gm.tap("Show to everyone", within=gm.panel.locator(".handout", has_text="The map"))
    ada.reads("The map")
    expect(gm.panel.locator("img[src*=pictures]").first).to_have_js_property("naturalWidth", 700)


def test_invites_codes_assets_and_live_updates_work_under_the_prefix(nginx, chromium):
    room, answers = Room(chromium, nginx.server), []
    gm, ada = (
        room.person(name, {**device, **OUR_CERTIFICATE}) for name, device in (("GM", LAPTOP), ("Ada", PHONE))
    )
    for person in (gm, ada):
        person.page.on("response", lambda response: answers.append((response.url, response.status)))
    gm.page.goto(f"{nginx.url.rstrip('/')}#key={nginx.server.key}")
    gm.tap("Start now", within=gm.page.get_by_role("article", name="Frankengame"))
    table, code = join_by_the_invite(nginx, gm, ada)
    show_a_large_picture(gm, ada)

    hosts = re.search(r"/games/host/\w+", gm.page.url)[0]
    cookies = [cookie for context in room.contexts for cookie in context.cookies()]
    room.close()
    assert not room.errors
    assert not [url for url, _ in answers if not url.startswith(nginx.url.rstrip("/"))]
    # The way in first asks whether this browser already has a seat, and is told 401.
    assert not [url for url, status in answers if status >= 400 and status != 401]
    assert {cookie["path"] for cookie in cookies} == {hosts, f"{hosts}/t/{table}", f"/games/t/{table}"}
    assert all(cookie["secure"] and cookie["httpOnly"] for cookie in cookies)
    logged = (nginx.folder / "access.log").read_text()
    assert table in logged
    assert not [secret for secret in (code, *(cookie["value"] for cookie in cookies)) if secret in logged]


def test_a_tables_address_without_its_slash_stays_under_the_prefix(nginx):
    gm = nginx.server.open_table("frankengame")
    with nginx.client() as client:
        page = client.get(f"t/{gm.table}?as=screen", follow_redirects=True).raise_for_status()
    assert page.url.raw_path.decode() == f"/games/t/{gm.table}/?as=screen"


def test_the_openapi_document_gives_the_public_address(nginx):
    with nginx.client() as client:
        assert client.get("api/openapi.json").json()["servers"] == [{"url": nginx.url.removesuffix("/")}]


def test_wrong_invites_count_against_their_sender_whoever_they_claim_to_be(nginx):
    gm = nginx.server.open_table("frankengame")

    def join(client, invite, claim):
        seat = {"invite": invite, "name": "Ada"}
        return client.post(f"api/tables/{gm.table}/seats", json=seat, headers={"x-forwarded-for": claim})

    with nginx.client("127.0.0.2") as guesser, nginx.client("127.0.0.3") as friend:
        assert 429 in (join(guesser, "wrong", f"127.0.1.{guess}").status_code for guess in range(100))
        assert join(friend, gm.invite, "127.0.0.2").status_code == 201


def believes_tls_from(server, address):
    headers = {"authorization": f"Bearer {server.key}", "x-forwarded-proto": "https"}
    with httpx.Client(transport=httpx.HTTPTransport(local_address=address)) as client:
        return (
            "; Secure" in client.post(f"{server.url}/host/any/unlock", headers=headers).headers["set-cookie"]
        )


def test_forwarded_headers_are_believed_from_the_proxy_alone(nginx, tmp_path):
    assert believes_tls_from(nginx.server, "127.0.0.1")
    assert not believes_tls_from(nginx.server, "127.0.0.2")
    with Server(tmp_path / "data", "--proxy", "127.0.0.2") as server:
        assert believes_tls_from(server, "127.0.0.2")
        assert not believes_tls_from(server, "127.0.0.1")
    with pytest.raises(Refusal, match="--proxy must be an address"):
        oddtable("serve", "--proxy", "*", "--no-browser", "--port", 0, "--data", tmp_path / "data")
