"""Damage to one table, and a fault in a game, cost as little as they can."""

import sys

import pytest

from oddtable import Refusal
from tests.data.keeping import evening_file, export, imported, listed, oddtable, sql
from tests.server import Server

DAMAGE = {
    "junk in a move": "UPDATE moves SET move = x'00ff00' WHERE table_id = ? AND number = 3",
    "an emptied last move": "UPDATE moves SET move = CAST('{}' AS BLOB) WHERE table_id = ? AND number = 4",
    "a lost move": "DELETE FROM moves WHERE table_id = ? AND number = 3",
    "no moves at all": "DELETE FROM moves WHERE table_id = ?",
}


def test_a_damaged_table_says_so_and_can_be_deleted_while_the_others_play_on(server):
    sound = server.open_table("frankengame")
    damaged = {how: server.open_table("frankengame") for how in DAMAGE}
    for gm in damaged.values():
        for _ in range(3):
            gm.send("roll", dice="d6")
    server.kill()
    for how, gm in damaged.items():
        sql(server.data, DAMAGE[how], gm.table)
    server.start()

    sound.send("say", text="All is well here")
    assert sound.table in oddtable("tables", "--data", server.data)
    assert sound.table in server.as_host("GET", "/").raise_for_status().text
    for how, gm in damaged.items():
        assert "This table is damaged" in gm.request("GET").json()["detail"], how
        assert "This table is damaged" in server.http.get(f"/t/{gm.table}/").text, how
        assert gm.table in listed(server), how
        for verb in (["transcript", gm.table], ["export", gm.table, server.data.parent / "unwritten"]):
            with pytest.raises(Refusal, match=r"is damaged|cannot be exported"):
                oddtable(*verb, "--data", server.data)
        assert server.as_host("DELETE", f"/api/tables/{gm.table}").status_code == 204, how
        assert gm.table not in listed(server), how


def test_a_damaged_snapshot_loses_nothing_and_an_old_damaged_move_only_its_own_entry(server):
    file = evening_file("frankengame")
    gm, scarred = imported(server, file), imported(server, file)
    view, log = gm.view, gm.log
    server.kill()
    assert sql(server.data, "UPDATE snapshots SET snapshot = x'00' WHERE table_id = ? RETURNING 1", gm.table)
    sql(server.data, DAMAGE["junk in a move"], scarred.table)
    server.start()

    assert (gm.view, gm.log) == (view, log)
    gm.send("undo")
    assert imported(server, export(gm)).log == gm.log
    assert [entry["number"] for entry in scarred.log if entry not in log] == [3]
    scarred.send("roll", dice="d6")
    with pytest.raises(Refusal, match=r"cannot be exported\. Move 3"):
        oddtable("export", scarred.table, server.data.parent / "unwritten", "--data", server.data)


# A game that breaks halfway through a command: after one good event, or by recording what cannot be read.
WITH_FAULTS = """
from oddtable import games
from oddtable.cli.main import main
from tests.games.tightrope import play

games.PACKAGES["tightrope"] = "tests.games.tightrope"
as_written = play.MakeWalker.decide

def decide(command, context):
    if command.name == "Unreadable":
        yield play.character_made(context, play.Walker("Pip", "lots"))
        return
    yield from as_written(command, context)
    if command.name == "Halfway":
        raise ZeroDivisionError("a secret of the GM's")

play.MakeWalker.decide = decide
main()
"""


def test_a_fault_in_the_middle_of_a_command_changes_nothing(tmp_path):
    with Server(tmp_path / "data", command=(sys.executable, "-c", WITH_FAULTS)) as server:
        gm = server.open_table("tightrope")
        ada = gm.seat("Ada")
        before = gm.view, gm.log
        for name in ("Halfway", "Unreadable"):
            response = ada.attempt("make_walker", "one-key", name=name, nerve=2)
            assert response.status_code == 500
            assert "Nothing has changed" in response.text
            assert "secret" not in response.text
            assert (gm.view, gm.log) == before
        assert ada.send("make_walker", "one-key", name="Maud", nerve=2) == before[0]["version"] + 1
        after = gm.view, gm.log
        server.restart()
        assert (gm.view, gm.log) == after
    assert "ZeroDivisionError" in server.errors.read_text()
