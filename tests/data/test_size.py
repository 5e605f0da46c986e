"""A table's size follows its play, and its limits count only what is in use."""

import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from oddtable import Refusal, games
from oddtable.core.toml_files import SCENE_LIMIT
from oddtable.store import snapshots, tables
from oddtable.store.read_only import reading
from tests.api.wire import upload
from tests.data.keeping import export, imported, members, oddtable, picture, sql, stored_moves
from tests.server import Server
from tests.tabletop import Tabletop

# Each upload starts a process, so the limit on pictures is lowered from hundreds.
COUNT_LIMIT = 8
WITH_FEW_PICTURES = (
    f"from oddtable.host import pictures; pictures.COUNT_LIMIT = {COUNT_LIMIT};"
    "from oddtable.cli.main import main; main()"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data, command = tmp_path_factory.mktemp("size") / "data", (sys.executable, "-c", WITH_FEW_PICTURES)
    with Server(data, env={"ODDTABLE_RATE_LIMIT": "off"}, command=command) as server:
        yield server


def test_an_undo_stores_under_a_kilobyte_whatever_the_table_holds(server):
    gm = server.open_table("frankengame", start="now")
    for number in range(60):
        gm.send("add_handout", title=f"Letter {number}", text="Dear Igor. " * 900)
    gm.send("add_character", sheet={"name": "Igor"})
    traits = [{"text": f"{number} {'雪' * 200}", "stat": "mental", "bonus": 1} for number in range(9)]
    gm.send("correct", character=gm.view["cast"][-1]["id"], sheet={"traits": traits})
    gm.send("add_scene", title="The cellar", text="Damp. " * 1600, open=True)
    before = gm.view["version"]
    for _ in range(5):
        gm.send("undo")
    sizes = [len(zlib.decompress(move)) for move in stored_moves(server.data, gm.table)[before:]]
    assert len(sizes) == 5
    assert max(sizes) < 1000


def test_undos_of_any_depth_agree_with_a_simple_stack_and_few_snapshots_are_kept(server):
    gm, random = server.open_table("frankengame"), Random(1)
    gm.send("add_clock", title="Dawn", segments=12)
    clock, filled = gm.view["clocks"][0]["id"], [0]
    for steps, undos in [(300, 5), (140, 200), (400, 3), (1, 270), (130, 1)]:
        for _ in range(steps):
            filled.append((filled[-1] + random.randint(1, 12)) % 13)
            gm.send("set_clock", clock=clock, filled=filled[-1])
        for _ in range(undos):
            gm.send("undo")
            filled.pop()
            assert gm.view["clocks"][0]["filled"] == filled[-1]
        with reading(server.data) as database:
            assert (
                tables.load(database, gm.table, games.load("frankengame")).play.clocks[0].filled == filled[-1]
            )
    [(kept,)] = sql(server.data, "SELECT count(*) FROM snapshots WHERE table_id = ?", gm.table)
    assert 1 <= kept <= (gm.view["version"] // snapshots.EVERY).bit_length()


def test_a_snapshot_of_a_state_with_other_fields_is_passed_over(server):
    gm = server.open_table("frankengame")
    gm.send("add_clock", title="Dawn")
    gm.send("set_clock", clock=gm.view["clocks"][0]["id"], filled=3)
    while gm.send("say", text="Tick") < snapshots.EVERY:
        pass
    without_filled = """UPDATE snapshots SET snapshot = CAST(replace(snapshot, '"filled":3,', '') AS BLOB)"""
    assert sql(server.data, f"{without_filled} WHERE table_id = ? RETURNING 1", gm.table)
    server.restart()
    assert gm.view["clocks"][0]["filled"] == 3


def test_only_the_current_text_of_notes_is_kept(server, tmp_path):
    gm = server.open_table("frankengame")
    ada = gm.seat("Ada")
    for _ in range(snapshots.EVERY + 2):
        ada.send("write_notes", text="I suspect the miller. " * 400)
    version = ada.send("write_notes", "once", text="It was the baker.")
    ada.send("roll", dice="d6")
    gm.send("undo")
    server.restart()

    assert ada.send("write_notes", "once", text="It was the baker.") == version
    assert ada.view["notes"] == "It was the baker."
    oddtable("backup", tmp_path / "backup", "--data", server.data)
    for kept in (b"".join(members(export(gm)).values()), (tmp_path / "backup").read_bytes()):
        assert (kept.count(b"the baker"), kept.count(b"suspect the miller")) == (1, 0)
    assert members(export(imported(server, export(gm))))["notes.json"] == members(export(gm))["notes.json"]


def test_a_portrait_can_be_replaced_for_ever_and_undo_brings_each_back(server):
    gm = server.open_table("frankengame")
    gm.send("add_character", sheet={"name": "Igor"})
    igor, face, portraits = gm.view["cast"][0]["id"], picture(2), []
    for _ in range(COUNT_LIMIT + 5):
        portraits.append(upload(gm, face))
        gm.send("set_portrait", character=igor, picture=portraits[-1])
    sql(server.data, "UPDATE unused_pictures SET uploaded = 0")
    upload(gm, face)
    copy = imported(server, export(gm))
    for seat in (gm, copy):
        seat.send("undo")
        assert seat.request("GET", f"/pictures/{portraits[-2]}").status_code == 200
    assert sql(server.data, "SELECT count(*) FROM pictures WHERE table_id = ?", gm.table) == [
        (COUNT_LIMIT + 6,)
    ]


def test_uploads_at_once_stop_at_the_limit_and_unused_ones_expire(server):
    gm, face = server.open_table("frankengame"), picture(2)
    gm.send("add_handout", title="The map", picture=upload(gm, face))
    for _ in range(COUNT_LIMIT - 2):
        upload(gm, face)
    seats = [gm.seat(name) for name in ("Ada", "Bo", "Cy")]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda seat: seat.request("POST", "/pictures", content=face), seats))
    assert sorted(answer.status_code for answer in answers) == [201, 422, 422]
    assert all(f"at most {COUNT_LIMIT} pictures" in answer.text for answer in answers if answer.is_error)
    assert len(members(export(imported(server, export(gm))))) == COUNT_LIMIT + 3

    sql(server.data, "UPDATE unused_pictures SET uploaded = uploaded - 3600")
    upload(gm, face)
    assert sql(server.data, "SELECT count(*) FROM pictures WHERE table_id = ?", gm.table) == [(2,)]


def test_played_scenes_do_not_count_against_the_limit():
    table = Tabletop(games.load("frankengame"))
    for number in range(SCENE_LIMIT + 1):
        table.gm.add_scene(title=f"Played {number}", open=True)
    for number in range(SCENE_LIMIT):
        table.gm.add_scene(title=f"To come {number}")
    with pytest.raises(Refusal, match="at most 500 scenes waiting"):
        table.gm.add_scene(title="One too many")
    assert len(table.state.scenes) == 2 * SCENE_LIMIT + 1
