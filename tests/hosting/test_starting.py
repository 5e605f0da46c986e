"""Starting and stopping, for a GM who is no programmer."""

import configparser
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from oddtable import Refusal
from tests.data.keeping import oddtable, refusal_from, run
from tests.hosting.surroundings import open_hosts_page, printed

ROOT = Path(__file__).parents[2]
AWKWARD = "Zoë's $HOME 100% `games`"


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.fixture
def serve_with(tmp_path):
    """Runs scripts/serve on a computer whose python3 is too old, and whose other programs only echo."""

    def serve(*programs):
        shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
        script(tmp_path / ".venv/bin/oddtable", 'echo oddtable "$@"')
        script(tmp_path / "bin/python3", "exit 1")
        for name in programs:
            script(tmp_path / "bin" / name, f'[ "$1" = -c ] || echo {name} "$@"')
        (tmp_path / "bin/dirname").symlink_to(shutil.which("dirname"))
        only_these = {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path)}
        return subprocess.run([tmp_path / "scripts/serve", "--lan"], env=only_these, capture_output=True)

    return serve


@pytest.mark.parametrize(
    ("programs", "installer"),
    [
        (["python3.12", "uv"], "python3.12"),
        (["uv"], "uv run --quiet --no-project --managed-python --python >=3.11,<3.15 python"),
    ],
)
def test_the_script_passes_over_an_old_python(serve_with, tmp_path, programs, installer):
    ran = serve_with(*programs).stdout.decode().splitlines()
    assert ran == [f"{installer} {tmp_path}/scripts/install.py", "oddtable serve --lan"]


def test_with_neither_python_nor_uv_the_script_says_how_to_get_uv(serve_with):
    assert "To install uv, run: curl" in refusal_from(serve_with())


@pytest.fixture
def launcher_for(tmp_path, monkeypatch):
    def make(system):
        script(tmp_path / AWKWARD / "python", 'printf "%s\\n" "$@"')
        monkeypatch.setattr(sys, "executable", str(tmp_path / AWKWARD / "python"))
        monkeypatch.setattr(platform, "system", lambda: system)
        monkeypatch.setenv("HOME", str(tmp_path))
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            monkeypatch.delenv(name)
        (tmp_path / "Desktop").mkdir(exist_ok=True)
        oddtable("shortcut", "--lan", "--data", tmp_path / AWKWARD)
        [launcher] = (tmp_path / "Desktop").iterdir()
        return launcher

    return make


def arguments_from(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()


def test_the_launcher_for_macos_starts_the_server(launcher_for, tmp_path):
    launcher = launcher_for("Darwin")
    assert launcher.name == "Oddtable.command"
    assert arguments_from(launcher) == ["-m", "oddtable", "serve", "--lan", "--data", str(tmp_path / AWKWARD)]


def test_the_launcher_for_linux_starts_the_server_and_is_in_the_menu(launcher_for, tmp_path):
    launcher, entries = launcher_for("Linux"), configparser.ConfigParser(interpolation=None)
    entries.read(launcher, "utf-8")
    entry = entries["Desktop Entry"]
    # With its two escapes undone, the line is quoted as a shell would quote it.
    line = entry["Exec"].replace("\\\\", "\\").replace("%%", "%")
    assert arguments_from("sh", "-c", line)[2:] == ["serve", "--lan", "--data", str(tmp_path / AWKWARD)]
    assert Path(entry["Icon"]).is_file()
    assert (tmp_path / ".local/share/applications/oddtable.desktop").read_bytes() == launcher.read_bytes()


def test_the_launcher_for_windows_quotes_its_paths(launcher_for, tmp_path):
    launcher, folder = launcher_for("Windows"), f"{tmp_path}/Zoë's $HOME 100%% `games`"
    *_, line, end = launcher.read_bytes().decode().split("\r\n")
    assert (launcher.name, end) == ("Oddtable.cmd", "")
    assert line == f'"{folder}/python" "-m" "oddtable" "serve" "--lan" "--data" "{folder}" || pause'


def test_a_launcher_replaces_only_an_earlier_one(launcher_for):
    launcher_for("Darwin")
    launcher_for("Darwin").write_text("The host's own script")
    with pytest.raises(Refusal, match="already exists"):
        launcher_for("Darwin")


def test_starting_it_again_opens_the_one_that_is_running(surroundings, tmp_path, monkeypatch):
    script(tmp_path / "browser", f'echo "$1" > {tmp_path}/opened')
    monkeypatch.setenv("BROWSER", str(tmp_path / "browser"))
    with surroundings.server() as server:
        again = run("serve", "--share", "--data", server.data)

        assert (again.returncode, (tmp_path / "opened").read_text().strip()) == (0, server.host_link)
        assert "https://odd-" in printed(server, "Players anywhere")


def test_the_hosts_page_shows_how_far_each_table_got_and_stops_the_server(surroundings, room_at):
    with surroundings.server() as server:
        played, ended, empty = (server.open_table("frankengame", start="now") for _ in range(3))
        for name in ("Ada", "<b>Bo</b>"):
            played.seat(name)
        for scene in played.view["scenes"][:2]:
            played.send("open_scene", scene=scene["id"])
        ended.seat("Cy")
        ended.send("end_story")
        room = room_at(server)
        host = room.person("Host")
        open_hosts_page(host, server.host_link)

        host.sees(
            f"With Ada and <b>Bo</b>. Up to scene 2, “{scene['title']}”.", f"[data-table='{played.table}']"
        )
        host.sees("With Cy. The story has ended.", f"[data-table='{ended.table}']")
        host.sees("Nobody has joined yet.", f"[data-table='{empty.table}']")
        room.review("saved-tables", host)

        host.page.get_by_role("button", name="Stop Oddtable").click()
        host.sees("Oddtable has stopped")
        assert server.process.wait(60) == 0
        assert not list(server.data.glob("*-wal"))


def test_a_lost_reply_to_start_now_makes_no_second_table(room):
    def tables():
        return [one["id"] for one in room.server.as_host("GET", "/api/tables").json()["tables"]]

    host, before = room.person("Host"), tables()
    open_hosts_page(host, room.server.host_link)
    host.page.route("**/api/tables", lambda route: route.fetch() and route.abort(), times=1)
    host.page.get_by_role("button", name="Start now").first.click()
    host.sees("cannot be reached", ".toast")

    host.tap("Start now")

    [made] = set(tables()) - set(before)
    assert f"/t/{made}/" in host.page.url
