"""A deleted table is gone from every file, and its space comes back."""

import subprocess
import zlib
from random import Random

import psutil
import pytest

from oddtable.store.folder import SPARE_ROOM
from tests.data.keeping import listed, show_picture, sql, stored_moves
from tests.data.old_tables import EVERY_EVENT, unpack_database
from tests.server import Server

UNLIMITED = {"ODDTABLE_RATE_LIMIT": "off"}
WHISPER = "The miller did it"


def files_holding(data, text):
    return [path.name for path in data.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def traces(data, moves):
    """The files that hold the whisper in plain words, or the middle of a stored move that has it."""
    whispers = [move for move in moves if WHISPER.encode() in zlib.decompress(move)]
    middles = [WHISPER.encode(), *(move[len(move) // 2 :][:40] for move in whispers[-50:])]
    files = {path.name: path.read_bytes() for path in data.rglob("*") if path.is_file()}
    return [name for name, held in files.items() if any(middle in held for middle in middles)]


def size_of(data):
    return sum(path.stat().st_size for path in data.iterdir() if path.name != SPARE_ROOM)


def two_tables_played_in_turn(server, rounds):
    """Their moves share pages of the database."""
    doomed, other, random = server.open_table("frankengame"), server.open_table("frankengame"), Random(0)
    ada = doomed.seat("Ada")
    ada.send("write_notes", text=WHISPER)
    for _ in range(rounds):
        ada.send("say", text=WHISPER + random.randbytes(random.choice([20, 400, 4900])).hex(), to=doomed.id)
        other.send("say", text="All is well. " * random.randint(1, 20))
    show_picture(doomed, side=700)
    return doomed, other


def delete(server, table):
    response = server.as_host("DELETE", f"/api/tables/{table}")
    assert response.status_code == 204, response.text


def test_a_whisper_leaves_every_file_and_the_space_comes_back(tmp_path):
    with Server(tmp_path / "data", env=UNLIMITED) as server:
        doomed, other = two_tables_played_in_turn(server, 200)
        log, moves = other.log, stored_moves(server.data, doomed.table)
        assert traces(server.data, moves)
        assert size_of(server.data) > 2_000_000
        delete(server, doomed.table)
        assert traces(server.data, moves) == []
        assert size_of(server.data) < 400_000
        assert other.log == log


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if (
        not psutil.LINUX
        or subprocess.run(["mount", "-t", "tmpfs", "-o", "size=20m", "tmpfs", disk]).returncode
    ):
        pytest.skip("This user cannot mount a file system.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_deleting_a_table_makes_room_on_a_full_disk(small_disk):
    with Server(small_disk / "data", env=UNLIMITED) as server:
        doomed, other = two_tables_played_in_turn(server, 1000)
        (small_disk / "filler").write_bytes(bytes(psutil.disk_usage(str(small_disk)).free))
        while (refused := other.attempt("say", text=Random(0).randbytes(4900).hex())).is_success:
            pass
        assert refused.status_code == 507
        log, before, moves = other.log, size_of(server.data), stored_moves(server.data, doomed.table)

        delete(server, doomed.table)

        assert traces(server.data, moves) == []
        assert size_of(server.data) < before - 2_000_000
        other.send("say", text="There is.")
        server.restart()
        assert (listed(server), other.log[:-1]) == ([other.table], log)
        assert sql(server.data, "PRAGMA integrity_check") == [("ok",)]


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(tmp_path):
    with Server(tmp_path / "data", env=UNLIMITED) as server:
        doomed, other = two_tables_played_in_turn(server, 5)
        server.kill()
        moves = stored_moves(server.data, doomed.table)
        sql(server.data, "DELETE FROM tables WHERE id = ?", doomed.table)
        sql(server.data, "INSERT INTO discarded VALUES (?, 0)", doomed.table)
        server.start()
        assert (listed(server), traces(server.data, moves)) == ([other.table], [])


def test_a_table_also_leaves_the_backup_that_an_upgrade_made(tmp_path):
    with Server(unpack_database(EVERY_EVENT, tmp_path / "data")) as server:
        [backup] = server.data.glob("*.backup")
        tables = server.as_host("GET", "/api/tables").json()["tables"]
        for table in tables:
            if table["game"] == "freaks":
                delete(server, table["id"])
                assert files_holding(server.data, table["id"]) == []
        assert files_holding(server.data, "black_stones") == []
        assert backup.name in files_holding(server.data, "struggle_rolled")
