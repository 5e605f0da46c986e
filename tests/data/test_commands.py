"""`oddtable tables`, `export`, `import`, `backup` and `transcript`."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from oddtable import Refusal
from tests.data.keeping import oddtable, refusal_from, run, show_picture, sql, stored_moves
from tests.server import ApiSeat, Server

UNRULY = "Ирина 雪女 🧟 \x1b[2J\x9b31m\x07\r\u202e"


def test_tables_are_listed_for_people_and_for_scripts(server):
    gm = server.open_table("frankengame", title="Friday's")
    as_json = json.loads(oddtable("tables", "--json", "--data", server.data))
    assert as_json == server.as_host("GET", "/api/tables").json()
    row = next(row for row in oddtable("tables", "--data", server.data).splitlines() if gm.table in row)
    assert (row.split()[1], row.split()[-1]) == ("frankengame", "Friday's")


def test_looking_or_failing_to_import_makes_no_data_folder(tmp_path):
    data = ("--data", tmp_path / "data")
    assert json.loads(oddtable("tables", "--json", *data)) == {"tables": []}
    assert "no tables" in oddtable("tables", *data)
    for verb in (["export", "any"], ["transcript", "any"], ["backup", tmp_path / "backup"]):
        with pytest.raises(Refusal, match="No tables are kept in"):
            oddtable(*verb, *data)
    with pytest.raises(Refusal, match="not a table"):
        oddtable("import", __file__, *data)
    with pytest.raises(Refusal, match="cannot be read"):
        oddtable("import", tmp_path / "absent", *data)
    assert not list(tmp_path.iterdir())


def test_a_table_is_named_by_its_id_or_by_a_title_that_no_other_has(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gm = server.open_table("frankengame", title="The Old Mill")
    oddtable("export", "the old mill", "--data", server.data)
    assert Path(f"frankengame-{gm.table}.oddtable").exists()
    server.open_table("frankengame", title="The Old Mill")
    with pytest.raises(Refusal, match=f"Several tables .*{gm.table}"):
        oddtable("transcript", "The Old Mill", "--data", server.data)
    with pytest.raises(Refusal, match="There is no table “The New Mill”"):
        oddtable("transcript", "The New Mill", "--data", server.data)


def test_a_file_is_replaced_only_by_force_and_the_database_never(server, tmp_path):
    gm, file = server.open_table("frankengame"), tmp_path / "precious"
    for verb in (["backup"], ["export", gm.table]):
        file.write_text("A novel")
        with pytest.raises(Refusal, match="already exists"):
            oddtable(*verb, file, "--data", server.data)
        assert file.read_text() == "A novel"
        oddtable(*verb, file, "--force", "--data", server.data)
        assert file.read_bytes().startswith((b"PK", b"SQLite"))
        for place, cause in [
            (server.data / "oddtable.sqlite-wal", "the tables themselves"),
            (tmp_path, "not a file"),
            (tmp_path / "absent" / "file", "could not be written"),
        ]:
            with pytest.raises(Refusal, match=cause):
                oddtable(*verb, place, "--force", "--data", server.data)
    assert list(tmp_path.iterdir()) == [file]


def test_a_transcript_is_public_unless_the_gm_asks(server):
    gm = server.open_table("frankengame")
    ada, bo = gm.seat("Ada"), gm.seat("Bo")
    ada.send("say", text="Good evening")
    ada.send("say", text="ForTheGM", to=gm.id)
    ada.send("say", text="ForBo", to=bo.id)

    def told(*options):
        story = oddtable("transcript", gm.table, *options, "--data", server.data)
        return [words for words in ("<html", "Good evening", "ForTheGM", "ForBo") if words in story]

    assert told() == ["Good evening"]
    assert told("--gm") == ["Good evening", "ForTheGM"]
    assert told("--format", "html") == ["<html", "Good evening"]


def test_what_was_typed_is_printed_as_text_in_a_locale_that_knows_only_ascii(server):
    gm = server.open_table("frankengame", title=UNRULY)
    gm.send("say", text=UNRULY)
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for verb in (["transcript", gm.table], ["tables"], ["tables", "--json"]):
        printed = run(*verb, "--data", server.data, env=ascii_only, check=True).stdout.decode()
        assert "Ирина 雪女 🧟" in printed
        assert not set(printed.replace(os.linesep, "")) & set("\x1b\x9b\x07\r\u202e")
    assert gm.view["title"] in [table["title"] for table in json.loads(printed)["tables"]]
    refused = refusal_from(run("export", f"No {UNRULY}", "--data", server.data, env=ascii_only))
    assert "\x1b" not in refused


def test_a_backup_taken_during_play_restores_as_the_manual_says(tmp_path):
    backup, restored, enough = tmp_path / "friday.backup", tmp_path / "restored", Event()
    with (
        Server(tmp_path / "data", env={"ODDTABLE_RATE_LIMIT": "off"}) as server,
        ThreadPoolExecutor() as pool,
    ):
        gm = server.open_table("frankengame")
        ada, shown = gm.seat("Ada"), show_picture(gm)

        def chatter():
            while not enough.is_set():
                ada.send("roll", dice="2d6")

        talking = pool.submit(chatter)
        acknowledged = gm.send("say", text="Before the backup")
        try:
            oddtable("backup", backup, "--data", server.data)
        finally:
            enough.set()
        talking.result()
        whole_log = ada.log

    restored.mkdir()
    shutil.copy(backup, restored / "oddtable.sqlite")
    assert sql(restored, "PRAGMA integrity_check") == [("ok",)]
    with Server(restored) as again:
        ada = ApiSeat(again, ada.table, ada.invite, ada.id, ada.token)
        assert again.key == server.key
        assert ada.view["version"] >= acknowledged
        assert ada.log == whole_log[: len(ada.log)]
        assert ada.request("GET", f"/pictures/{shown}").status_code == 200
        ada.send("say", text="After the restore")
    with pytest.raises(Refusal, match="is a backup"):
        oddtable("import", backup, "--data", restored)


def test_a_deleted_table_leaves_no_trace_in_a_backup(server, tmp_path):
    gm = server.open_table("frankengame")
    gm.send("say", text="Best forgotten. " * 600)
    *_, move = stored_moves(server.data, gm.table)
    server.as_host("DELETE", f"/api/tables/{gm.table}").raise_for_status()
    oddtable("backup", tmp_path / "backup", "--data", server.data)
    assert move not in (tmp_path / "backup").read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="Windows has no permission bits.")
def test_data_and_its_copies_are_for_their_owner_alone(tmp_path):
    def modes(*paths):
        return {path.stat().st_mode & 0o777 for path in paths}

    data, shared = tmp_path / "data", tmp_path / "shared"
    for folder in (data, shared):
        folder.mkdir()
        folder.chmod(0o755)
    (data / "oddtable.sqlite").touch(0o644)
    with Server(data, umask=0) as server:
        oddtable("export", server.open_table("frankengame").table, shared / "export", "--data", data)
        oddtable("backup", shared / "backup", "--data", data)
        assert (modes(data), modes(*data.iterdir())) == ({0o700}, {0o600})
    oddtable("import", shared / "export", "--data", shared)
    assert (modes(shared), modes(*shared.iterdir())) == ({0o755}, {0o600})
