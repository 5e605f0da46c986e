"""Whatever a file holds, importing it gives a table or a refusal."""

import json
import re
import struct
from codecs import BOM_UTF8
from contextlib import suppress
from functools import cache
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from oddtable import Refusal, games
from oddtable.core.refusal import TooLarge
from oddtable.host.transfers import Import
from oddtable.store import exports
from tests.data.keeping import evening_file, export, imported, members, packed, picture, zipped
from tests.data.old_tables import EVERY_EVENT

ODD_VALUES = st.sampled_from([None, True, -1, 0, 3, 2**63, 2**70, 1.5, "", "gm", "1", "\0", [], [0], {}])


@cache
def good(game="frankengame"):
    return evening_file(game, moves=30)


def checked(file):
    return Import(BytesIO(file))


def unpacked(file):
    read = exports.Export(BytesIO(file))
    return read.manifest, list(read.moves()), read.notes, dict(read.pictures())


def replacing(name, member):
    return zipped({**members(good()), name: member})


def with_moves(change):
    lines = change(members(good())["moves.jsonl"].splitlines())
    return packed("frankengame", lines, unpacked(good())[-1])


def webp(size):
    file = BytesIO()
    Image.new("RGB", size).save(file, "WEBP")
    return file.getvalue()


@settings(max_examples=200)
@given(st.data())
def test_a_file_with_bytes_changed_or_lost_is_refused_or_reads_the_same(data):
    file = bytearray(good())
    at = data.draw(
        st.integers(0, 60) | st.integers(0, len(file) - 1) | st.integers(len(file) - 250, len(file))
    )
    file[at : at + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=4))
    with suppress(Refusal):
        assert unpacked(bytes(file)) == unpacked(good())


def test_a_file_cut_off_anywhere_says_so():
    for length in range(2, len(good()), 17):
        with pytest.raises(Refusal, match="cut off"):
            checked(good()[:length])


def places(value):
    """Every slot in some JSON, as its container and key."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("game", games.PACKAGES)
@settings(max_examples=100)
@given(data=st.data())
def test_any_value_may_be_false_and_the_answer_is_a_table_or_a_refusal(game, data):
    contents = members(good(game))
    name = data.draw(st.sampled_from(["moves.jsonl"] * 5 + ["table.json"]))
    lines = [json.loads(line) for line in contents[name].splitlines()]
    slots = list(places(lines))
    container, key = slots[data.draw(st.integers(0, len(slots) - 1))]
    if data.draw(st.booleans()):
        container[key] = data.draw(ODD_VALUES)
    else:
        del container[key]
    with suppress(Refusal):
        assert checked(zipped({**contents, name: "\n".join(map(json.dumps, lines))})).id


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: zipped({"letter.txt": "Dear Igor"}), "not a table"),
        (lambda: with_moves(lambda lines: lines[:5] + lines[6:]), "Move 6 cannot be replayed"),
        (lambda: with_moves(lambda lines: [*lines, b"[" * 100_000]), "cannot be replayed"),
        (lambda: with_moves(lambda lines: [b'{"number":1,"at":0,"type":"say","events":[]}']), "has no GM"),
        (lambda: replacing("moves.jsonl", members(good())["moves.jsonl"].splitlines()[0]), "cut off"),
        (lambda: replacing("table.json", members(good())["table.json"].replace(b"franken", b"x")), "xgame"),
        (lambda: replacing("pictures/map.webp", picture()), "picture cannot be read"),
        (lambda: replacing("pictures/map.webp", webp((64, 64))[:-10]), "picture cannot be read"),
        (lambda: replacing("pictures/map.webp", webp((4000, 1))), "picture cannot be read"),
        (lambda: zipped({k.replace("map", "pam"): v for k, v in members(good()).items()}), "is missing"),
        (lambda: zipped(members(good()), ZIP_BZIP2), "damaged"),
    ],
)
def test_a_refusal_names_the_cause(file, cause):
    with pytest.raises(Refusal, match=cause):
        checked(file())


def declaring(size, file):
    """The file, with its last member said to unpack to this size."""
    at = file.rindex(b"PK\1\2") + 24
    return file[:at] + struct.pack("<I", size) + file[at + 4 :]


def test_a_file_is_held_to_the_size_that_it_says_it_unpacks_to():
    contents = members(good())
    del contents["moves.jsonl"]
    file = zipped({**contents, "moves.jsonl": b" " * 5_000_000}, ZIP_DEFLATED)
    with pytest.raises(TooLarge, match="at most 2,000 MB, packed or unpacked"):
        checked(declaring(exports.BYTE_LIMIT + 1, file))
    with pytest.raises(Refusal, match="damaged"):
        checked(declaring(100, file))


def as_finder_zips(contents):
    return {
        "Friday/": "",
        "Friday/.DS_Store": "",
        **{f"Friday/{name}": member for name, member in contents.items()},
        **{f"__MACOSX/Friday/{name}".replace("/table", "/._table"): b"\0\5" for name in contents},
    }


def as_powershell_zips(contents):
    return {f"Friday/{name}".replace("/", "\\"): member for name, member in contents.items()}


def as_notepad_saves(contents):
    texts = {name: contents[name] for name in ("table.json", "notes.json", "moves.jsonl")}
    texts["table.json"] = json.dumps(json.loads(texts["table.json"]), indent=2).encode()
    return contents | {
        name: BOM_UTF8 + text.replace(b"\n", b"\r\n") + b"\r\n\r\n" for name, text in texts.items()
    }


@pytest.mark.parametrize("again", [as_finder_zips, as_powershell_zips, as_notepad_saves])
def test_a_file_that_was_unzipped_and_zipped_again_reads_the_same(server, again):
    first, second = imported(server, good()), imported(server, zipped(again(members(good())), ZIP_DEFLATED))
    assert members(export(second)) == members(export(first))


def test_a_folder_of_several_tables_is_refused_as_such():
    with pytest.raises(Refusal, match="several tables"):
        checked(zipped({f"{day}/{name}": one for name, one in members(good()).items() for day in "ab"}))


def test_two_seats_with_one_id_are_refused():
    with pytest.raises(Refusal, match="Move 3 gives two seats the same id"):
        checked(with_moves(lambda lines: [line.replace(b'"3-1"', b'"2-1"') for line in lines]))


@pytest.mark.parametrize("old", sorted(EVERY_EVENT.glob("*.oddtable")), ids=lambda file: file.stem)
def test_an_id_changed_in_any_one_kind_of_place_is_refused_by_its_move(old):
    contents = members(old.read_bytes())
    moves = [json.loads(line) for line in contents["moves.jsonl"].splitlines()]
    places_by_kind, dropped_by_upgrade = {}, ("undone", "notes_written", "test_cancelled", "stage_set")
    for move in moves:
        for event in move["events"]:
            for container, key in places(event) if event["type"] not in dropped_by_upgrade else ():
                if re.fullmatch(r"\d+-\d+", str(container[key])):
                    field = key if isinstance(key, str) else "in a list"
                    places_by_kind.setdefault((event["type"], field), (move["number"], container, key))
    assert len(places_by_kind) > 30
    for number, container, key in places_by_kind.values():
        original, container[key] = container[key], "999-9"
        with pytest.raises(Refusal, match=f"damaged.*[Mm]ove {number}\\b"):
            checked(zipped({**contents, "moves.jsonl": "\n".join(map(json.dumps, moves))}))
        container[key] = original
