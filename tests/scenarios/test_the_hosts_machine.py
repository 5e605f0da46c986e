"""The server is killed, the disk fills, or something else has the port or the data."""

import socket
import subprocess
from contextlib import contextmanager

import psutil
import pytest

from tests.data.keeping import export, listed, picture, refusal_from, run, show_picture, sql
from tests.scenarios.hard_kills import survive
from tests.server import Server

ROOM_LEFT = 40_000


def test_every_acknowledged_command_outlives_a_kill_once(tmp_path):
    assert survive(tmp_path / "data", kills=3).acknowledged > 0


class SmallDisk:
    """A file system of its own, which is then filled."""

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def nearly_full(self, server=None):
        filler = self.folder / "filler"
        filler.write_bytes(bytes(psutil.disk_usage(str(self.folder)).free - ROOM_LEFT))
        yield
        filler.unlink()

    def run_nearly_full(self, *arguments):
        with self.nearly_full():
            return run(*arguments)


class SizeLimit:
    """The system refuses to let a process's files grow. This needs no privileges."""

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def nearly_full(self, server):
        process = psutil.Process(server.process.pid)
        before = process.rlimit(psutil.RLIMIT_FSIZE)
        largest = max(path.stat().st_size for path in server.data.glob("oddtable.sqlite*"))
        process.rlimit(psutil.RLIMIT_FSIZE, (largest + ROOM_LEFT, before[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, before)

    def run_nearly_full(self, *arguments):
        limit = (ROOM_LEFT, ROOM_LEFT)
        return run(*arguments, preexec_fn=lambda: psutil.Process().rlimit(psutil.RLIMIT_FSIZE, limit))


@pytest.fixture(params=["a small disk", "a size limit"])
def disk(request, tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if not psutil.LINUX:
        pytest.skip("Only Linux has tmpfs, and limits that can be changed from outside.")
    if request.param == "a size limit":
        yield SizeLimit(folder)
        return
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder], capture_output=True
    ).returncode:
        pytest.skip("This user cannot mount a file system.")
    yield SmallDisk(folder)
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_refuses_commands_and_play_goes_on_once_there_is_room(disk):
    with Server(disk.folder / "data") as server:
        gm = server.open_table("frankengame", start="now")
        gm.send("roll", dice="2d6")
        file, heard = export(gm), len(gm.log)
        with disk.nearly_full(server):
            for attempt in range(100):
                refused = gm.attempt("say", f"key-{attempt}", text="Aaa" * 1000)
                if refused.status_code != 200:
                    break
            assert refused.status_code == 507
            assert "room" in refused.json()["detail"]
            assert "Nothing has changed" in refused.json()["detail"]
            assert gm.request("POST", "/pictures", content=picture(400)).status_code == 507
            assert server.as_host("POST", "/api/imports", content=file).status_code == 507
            assert len(gm.log) == heard + attempt
            assert gm.view["version"] == gm.log[-1]["number"]
        gm.send("say", f"key-{attempt}", text="Aaa" * 1000)
        gm.send("undo")
        log = gm.log
        assert len(log) == heard + attempt + 2
        server.restart()
        assert (gm.log, listed(server)) == (log, [gm.table])
        assert sql(server.data, "PRAGMA integrity_check") == [("ok",)]
        assert "Traceback" not in server.errors.read_text()


@pytest.mark.parametrize("verb", ["backup", "export"])
def test_a_copy_that_does_not_fit_leaves_no_half_file_and_spares_the_old_one(server, disk, verb):
    gm, file = server.open_table("frankengame"), disk.folder / "copy"
    show_picture(gm, side=500)
    file.write_text("Last week's")
    what = [gm.table, file] if verb == "export" else [file]
    finished = disk.run_nearly_full(verb, *what, "--force", "--data", server.data)
    assert f"{file} could not be written" in refusal_from(finished)
    assert (list(disk.folder.iterdir()), file.read_text()) == ([file], "Last week's")
    gm.send("say", text="Play goes on")


def test_a_taken_port_is_named_with_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        said = refusal_from(run("serve", "--no-browser", "--port", port, "--data", tmp_path / "data"))
    assert f"Port {port} is taken" in said
    assert "--port" in said


def test_a_second_server_on_the_same_data_gives_way_to_the_first(server):
    gm = server.open_table("frankengame")
    for port in (0, server.port):
        said = refusal_from(run("serve", "--no-browser", "--port", port, "--data", server.data))
        assert f"already running on {server.data}" in said
    gm.send("say", text="Still here")
    assert gm.log[-1]["text"].endswith("Still here")


def test_data_that_is_not_a_folder_or_not_a_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "oddtable.sqlite"
    file.write_text("A novel, by the host. " * 100)
    assert "it is a file" in refusal_from(run("serve", "--no-browser", "--port", 0, "--data", file))
    assert "backup" in refusal_from(run("serve", "--no-browser", "--port", 0, "--data", tmp_path))
    assert file.read_text() == "A novel, by the host. " * 100
