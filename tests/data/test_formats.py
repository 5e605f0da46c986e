"""Newer data is left alone, and older data is brought up to date whole or not at all."""

import json
import shutil

import pytest

from oddtable import Refusal
from oddtable.store import upgrades
from oddtable.store.migrations import migrate
from tests.data.keeping import evening_file, oddtable, sql


@pytest.fixture
def data(tmp_path):
    (tmp_path / "table").write_bytes(evening_file("frankengame", moves=10))
    oddtable("import", tmp_path / "table", "--data", tmp_path / "data")
    return tmp_path / "data"


def titles(data):
    return [table["title"] for table in json.loads(oddtable("tables", "--json", "--data", data))["tables"]]


def test_a_newer_database_is_refused_by_name_and_left_untouched(data, tmp_path):
    sql(data, "PRAGMA user_version = 99")
    before = (data / "oddtable.sqlite").read_bytes()
    serve = ["serve", "--no-browser", "--port", 0]
    for verb in (serve, ["tables"], ["import", tmp_path / "table"], ["backup", tmp_path / "backup"]):
        with pytest.raises(Refusal, match="newer Oddtable: it has database format 99"):
            oddtable(*verb, "--data", data)
    assert (data / "oddtable.sqlite").read_bytes() == before


def test_a_table_of_newer_events_is_refused_by_name(data, tmp_path):
    [(table,)] = sql(data, "UPDATE tables SET event_format = 5 RETURNING id")
    for verb in (["transcript", table], ["export", table, tmp_path / "export"]):
        with pytest.raises(Refusal, match="newer Oddtable: it has event format 5"):
            oddtable(*verb, "--data", data)


def release(monkeypatch, *statements):
    """Stands in for a later version, with one migration more for each statement."""
    added = [upgrades.Upgrade((statement,), lambda *unchanged: None) for statement in statements]
    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, *added])


def test_each_migration_runs_once_in_order_after_a_backup(data, tmp_path, monkeypatch):
    [title] = titles(data)
    release(monkeypatch, "UPDATE tables SET title = title || ' 2'", "UPDATE tables SET title = title || ' 3'")
    with pytest.raises(Refusal, match="older Oddtable"):
        titles(data)
    for _ in range(2):
        migrate(data)
    assert titles(data) == [f"{title} 2 3"]

    monkeypatch.undo()
    [backup] = data.glob("*.backup")
    shutil.copy(backup, tmp_path / "oddtable.sqlite")
    assert titles(tmp_path) == [title]


def test_a_migration_that_fails_leaves_the_data_as_it_was(data, monkeypatch):
    before = titles(data)
    release(monkeypatch, "DROP TABLE tables", "UPDATE nothing_of_the_kind SET at_all = 1")
    with pytest.raises(Refusal, match="could not be brought up to date"):
        migrate(data)
    monkeypatch.undo()
    assert titles(data) == before
