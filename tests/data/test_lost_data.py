"""The data is deleted under a running server."""

import shutil

import pytest

from tests.data.keeping import export, imported, listed, show_picture
from tests.server import Server

LOSSES = {
    "the database": lambda data: (data / "oddtable.sqlite").unlink(),
    "the folder": shutil.rmtree,
    "the folder, moved": lambda data: data.rename(data.with_name("trash")),
    "the database, replaced": lambda data: shutil.move(
        shutil.copy(data / "oddtable.sqlite", data / "copy"), data / "oddtable.sqlite"
    ),
}


@pytest.mark.parametrize("lost", LOSSES)
def test_nothing_more_is_acknowledged_and_the_host_can_still_save_the_tables(tmp_path, lost):
    with Server(tmp_path / "data") as server:
        gm = server.open_table("frankengame", start="now")
        shown = show_picture(gm)
        log = gm.log
        LOSSES[lost](server.data)

        new_table = server.as_host("POST", "/api/tables", json={"game": "freaks"})
        for refused in (gm.attempt("roll", dice="2d6"), new_table):
            assert refused.status_code == 507
            assert "export each table" in refused.json()["detail"]
        assert "export each table" in server.as_host("GET", "/").text
        assert server.errors.read_text().count("export each table") == 1
        file = export(gm)

    with Server(tmp_path / "again") as server:
        gm = imported(server, file)
        assert gm.log == log
        assert gm.request("GET", f"/pictures/{shown}").status_code == 200


def test_what_a_deleted_wal_file_held_is_saved_into_the_database(tmp_path):
    with Server(tmp_path / "data") as server:
        gm = server.open_table("frankengame")
        gm.send("say", text="Acknowledged")
        (server.data / "oddtable.sqlite-wal").unlink()
        assert gm.attempt("say", text="Refused").status_code == 507
        server.restart()
        assert listed(server) == [gm.table]
        assert [entry["text"] for entry in gm.log] == ["GM says: Acknowledged"]
