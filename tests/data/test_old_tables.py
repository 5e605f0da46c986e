"""What every release stored still opens whole: its tables, exports, adventures and characters."""

import json
from hashlib import sha256

import pytest

from oddtable import games
from oddtable.store import pictures, tables
from oddtable.store.loading import opened
from oddtable.store.read_only import reading
from oddtable.table.game_files import read_adventure, read_sheet
from oddtable.table.log import Viewer
from oddtable.table.table import bare_table
from tests.data.keeping import export, imported, members, sql
from tests.data.old_tables import (
    EVERY_EVENT,
    GM_TOKEN,
    OLD,
    expected_of,
    in_full,
    kinds_not_stored,
    unpack_database,
)
from tests.server import ApiSeat, Server

EXPORTS = sorted(OLD.glob("format-*/*.oddtable"))
FIRST_EXPORTS = sorted(OLD.glob("database-1-*/*.oddtable"))
RENAMED_ON_BOARDS = {
    "tests": "pending",
    "quarrels": "pending",
    "actions": "pending",
}


def name_of(file):
    return f"{file.parent.name}/{file.stem}"


# The scope brings the tests of one file together, so that what is expected of it is unpacked once.
every_export = pytest.mark.parametrize("file", EXPORTS, ids=name_of, scope="module")


def as_far_as(expected, actual):
    """`actual` without the fields that have been added since `expected` was written."""
    if expected == actual:
        return actual
    if isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() <= actual.keys():
        # The keys of a mapping are ids, and are values themselves.
        added = {
            name: one for name, one in actual.items() if name not in expected and not name.isidentifier()
        }
        return {name: as_far_as(expected[name], actual[name]) for name in expected} | added
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return list(map(as_far_as, expected, actual))
    return actual


def with_todays_names(old):
    """`old` with each field of a board under the name that it has now."""
    if not isinstance(old, dict):
        return old
    new = {name: with_todays_names(one) for name, one in old.items()}
    if "board" in new:
        new["board"] = {RENAMED_ON_BOARDS.get(name, name): one for name, one in new["board"].items()}
        new["board"].pop("offstage", None)  # It is now every game's, and is compared on its own.
        new["board"].pop("beaten", None)  # It only chose a button, which has gone.
    return new


def assert_same(actual, expected):
    assert_written_alike(in_full(actual), expected)


def assert_written_alike(written_out, expected):
    expected = with_todays_names(expected)
    assert as_far_as(expected, written_out) == expected


def assert_still_offstage(state, left_behind):
    """Those whom Frankengame had left behind stay off, unless the GM has put them in the open scene."""
    listed = state.open_scene.listed if state.open_scene else ()
    assert {one.id for one in state.cast if one.id in left_behind} <= {*state.offstage, *listed}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A server on each stored database, by its folder."""
    folders = {file.parent for file in EXPORTS + FIRST_EXPORTS}
    servers = {
        one: Server(unpack_database(one, tmp_path_factory.mktemp("old") / "data")).start() for one in folders
    }
    yield servers
    for server in servers.values():
        server.kill()
        assert "Traceback" not in server.errors.read_text()


@pytest.fixture(params=["database", "export", "export, exported again"])
def gm(request, upgraded, file):
    server = upgraded[file.parent]
    if request.param == "database":
        listed = server.as_host("GET", "/api/tables").json()["tables"]
        [table] = [one for one in listed if not one["imported"] and file.stem in (one["title"], one["game"])]
        return ApiSeat(server, table["id"], None, None, GM_TOKEN)
    first = imported(server, file.read_bytes())
    return first if request.param == "export" else imported(server, export(first))


def table_of(gm):
    with reading(gm.server.data) as database:
        return opened(database, gm.table)[1]


@every_export
def test_an_old_table_is_as_it_was_after_every_move_and_undoes_as_before(gm, file):
    expected = expected_of(file)
    with reading(gm.server.data) as database:
        game, table = opened(database, gm.table)
        assert_same(table, expected["states"][-1])
        history = [after for _, after in tables.replayed(database, gm.table, game, bare_table(game))]
        for after, written_out, state in zip(history, in_full(history), expected["states"], strict=True):
            assert_written_alike(written_out, {**state, "notebooks": []})  # Only the current notes are kept.
            assert_still_offstage(after.play.state, state["play"]["state"]["board"].get("offstage", ()))
        for seat in table.party.present:
            assert_same(list(tables.entries(database, gm.table, Viewer(seat))), expected["logs"][seat.id])
        hashes = {name: sha256(one).hexdigest() for name, one in pictures.of(database, gm.table)}
        assert hashes == expected["pictures"]
    page = gm.server.http.get(f"/t/{gm.table}/", headers={"authorization": f"Bearer {gm.token}"})
    assert 'id="log"' in page.text
    for state in expected["states_after_undos"]:
        gm.send("undo")
        assert_same(table_of(gm), state)


@pytest.mark.parametrize("file", FIRST_EXPORTS, ids=name_of)
def test_an_old_table_keeps_the_values_that_it_wrote(gm, file):
    expected = json.loads(file.with_suffix(".json").read_text("utf-8"))
    assert_same(table_of(gm), expected["state"])
    assert [
        f"{one['number']}{' (undone)' * one.get('undone', 0)}: {one['text']}" for one in gm.log
    ] == expected["gm"]
    assert sha256(gm.request("GET", "/pictures/map").content).hexdigest() == expected["picture"]
    assert gm.send("undo") == expected["state"]["version"] + 1


@every_export
def test_old_adventure_and_character_files_read_as_they_did(file):
    game, expected = games.load(file.stem.rpartition("-")[0]), expected_of(file)
    assert_same(read_adventure(game, expected["adventure"]["file"]), expected["adventure"]["values"])
    for character in expected["characters"]:
        assert_same(read_sheet(game, character["file"]), character["values"])


def test_the_first_format_has_all_its_106_kinds_of_event_stored():
    """Two games each have a `draft_ended` of their own, so there are 105 tags."""
    moves = b"".join(members(file.read_bytes())["moves.jsonl"] for file in EVERY_EVENT.glob("*.oddtable"))
    assert len({event["type"] for line in moves.splitlines() for event in json.loads(line)["events"]}) == 105


@pytest.mark.parametrize("name", games.PACKAGES)
def test_todays_format_has_every_kind_of_event_stored(name):
    assert not kinds_not_stored(name), "`python -m tests.data.old_tables` adds them: see rare_events.py."


def test_an_upgraded_database_has_the_same_parts_as_a_new_one(upgraded, server):
    columns = """SELECT part.name, field.* FROM sqlite_master part, pragma_table_info(part.name) field
                 UNION SELECT name, 0, tbl_name, 0, 0, 0, 0 FROM sqlite_master WHERE type = 'index'"""
    for old in upgraded.values():
        assert sql(old.data, columns) == sql(server.data, columns)
        assert sql(old.data, "PRAGMA auto_vacuum") == sql(server.data, "PRAGMA auto_vacuum") == [(2,)]
