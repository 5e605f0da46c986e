"""Behind Caddy, with the configuration that the manual shows."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.browser import LAPTOP, PHONE
from tests.hosting.surroundings import OUR_CERTIFICATE, open_hosts_page

MANUAL = Path(__file__).parents[2] / "docs" / "servers.md"
# It gets no certificate from anyone, and listens on one port of loopback.
KEEPING_TO_ITSELF = "{\n admin off\n auto_https off\n skip_install_trust\n ocsp_stapling off\n}\n"


@contextmanager
def caddy(folder, port, server):
    shown = re.search(r"```caddyfile\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    for theirs, ours in {
        "example.org {": f"https://example.test:{port} {{\n bind 127.0.0.1\n tls fullchain.pem privkey.pem",
        "127.0.0.1:8640": f"127.0.0.1:{server.port}",
    }.items():
        assert theirs in shown
        shown = shown.replace(theirs, ours)
    (folder / "Caddyfile").write_text(KEEPING_TO_ITSELF + shown)
    program = shutil.which("caddy")
    assert program, "This test needs Caddy, which scripts/test installs."
    with subprocess.Popen(
        [program, "run"], cwd=folder, env={"HOME": folder}, stderr=subprocess.PIPE
    ) as process:
        try:
            assert any(b"serving initial configuration" in line for line in process.stderr)
            yield
        finally:
            process.kill()


def test_a_player_joins_and_plays_through_caddy(surroundings, room_at):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://example.test:{port}"
    with surroundings.server("--public-url", url) as server, caddy(surroundings.folder, port, server):
        room = room_at(server)
        gm = room.person("GM", LAPTOP | OUR_CERTIFICATE)
        open_hosts_page(gm, f"{url}/#key={server.key}")
        gm.tap("Start now")
        room.invite = gm.page.get_by_label("Invite link").input_value()

        ada = room.join("Ada", PHONE | OUR_CERTIFICATE)

        gm.reads("Ada joins the table")
        assert ada.page.url.startswith(f"{url}/t/")
        assert [cookie["secure"] for cookie in ada.page.context.cookies()] == [True]
