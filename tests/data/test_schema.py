"""What is stored changes only with an upgrade, and owes nothing to today's defaults or limits."""

import json
import re

import pytest

from oddtable import games
from oddtable.core.messages import encode_stored
from oddtable.store import stored_json
from oddtable.store.upgrades import upgraded
from oddtable.table.codec import codec_of
from tests.data import schema
from tests.data.keeping import imported, members, zipped
from tests.data.old_tables import EVERY_EVENT, OLD


def test_the_stored_form_is_the_recorded_one():
    assert not schema.breaking(schema.recorded(), schema.todays()), schema.ADVICE
    assert schema.todays() == schema.recorded(), "Record what is new: python -m tests.data.schema"


def test_every_event_declares_its_own_tag():
    tags = {
        line.split()[1].removesuffix(":")
        for line in schema.todays()
        if re.fullmatch(r"\S+ \w+: object", line)
    }
    assert len(tags) > 100
    assert all(tag.islower() for tag in tags)


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        (lambda lines: {line.replace(" said", " spoke") for line in lines}, True),
        (lambda lines: {line.replace("said.text", "said.words") for line in lines}, True),
        (lambda lines: lines | {"freaks said.loudly: bool"}, True),
        (lambda lines: lines | {"freaks said.text: none"}, True),
        (lambda lines: {line for line in lines if 'can be "veils"' not in line}, True),
        (lambda lines: {line.replace("share: by default 3", "share: by default 4") for line in lines}, True),
        (lambda lines: lines | {"freaks character-file.age: int"}, True),
        (
            lambda lines: (
                lines | {"freaks character-file.age: int", "freaks character-file.age: by default 0"}
            ),
            False,
        ),
        (lambda lines: lines | {"freaks sang: object", "freaks sang.song: str"}, False),
        (lambda lines: lines | {'freaks boundaries_changed.kind: can be "wishes"'}, False),
    ],
)
def test_only_an_addition_that_old_data_survives_needs_no_upgrade(change, breaks):
    assert bool(schema.breaking(schema.recorded(), change(schema.recorded()))) == breaks


@pytest.mark.parametrize(
    "file", sorted(OLD.glob("*/*.oddtable")), ids=lambda file: f"{file.parent.name}/{file.stem}"
)
def test_an_upgraded_move_gives_every_value_itself(file):
    contents = members(file.read_bytes())
    manifest = json.loads(contents["table.json"])
    decoder = codec_of(games.load(manifest["game"])).moves
    for line in contents["moves.jsonl"].splitlines():
        stored = upgraded(line, manifest["event_format"], manifest["game"], {})
        move = stored_json.decode(stored, decoder)
        assert json.loads(encode_stored(move)) == json.loads(stored)


@pytest.mark.parametrize("game", ["frankengame", "freaks", "friction"])
def test_a_table_opens_with_values_that_todays_limits_would_refuse(server, game):
    contents = members((EVERY_EVENT / f"{game}-1.oddtable").read_bytes())
    moves = re.sub(rb'"name":"Word\d+q', rb"\g<0>" + b"o" * 400, contents["moves.jsonl"])
    gm = imported(server, zipped({**contents, "moves.jsonl": moves}))
    assert max(len(one["sheet"]["name"]) for one in gm.view["cast"]) > 400
    before = gm.view
    gm.send("roll", dice="d6")
    gm.send("undo")
    assert gm.view["cast"] == before["cast"]
