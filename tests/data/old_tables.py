"""The tables that each release stored, in `old/`. Those files never change.

`python -m tests.data.old_tables` adds the folder for today's format, and a small one for any kinds of event
that are not stored yet. Beside a database and exports, a folder has what each table came to, with every value
written out: the table after each move and after more undos, each seat's log, its pictures' hashes, and its
adventure and character files.
"""

import json
import lzma
from contextlib import closing
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from oddtable import games
from oddtable.core.toml_files import write_toml
from oddtable.host import keys, transfers
from oddtable.store import exports
from oddtable.store import keys as stored_keys
from oddtable.store.database import commit, connect
from oddtable.store.upgrades import current_format
from oddtable.table.adventure_saving import adventure_file
from oddtable.table.codec import CORE, TABLE
from oddtable.table.content import shipped_adventure
from oddtable.table.discovery import events_in
from oddtable.table.game_files import read_adventure, read_sheet, sheet_file
from tests.contract.no_gm_play import GAMES, seated, turns_to_the_end
from tests.data import rare_events
from tests.data.keeping import file_of, members, oddtable, played, sql
from tests.tabletop import Player

OLD = Path(__file__).parent / "old"
EVERY_EVENT = OLD / "format-1-every-event"
GM_TOKEN = "the-token-of-an-old-table"


def in_full(whole):
    """As JSON, with the values that equal a default too."""
    converted = {}  # In a history, a table shares most of its parts with the one before.

    def convert(value):
        if isinstance(value, Struct):
            if id(value) not in converted:
                converted[id(value)] = convert(asdict(value))
            return converted[id(value)]
        if isinstance(value, dict):
            return {name: convert(one) for name, one in value.items()}
        return list(map(convert, value)) if isinstance(value, tuple | list) else value

    return convert(whole)


def unpack_database(folder, data):
    data.mkdir()
    (data / "oddtable.sqlite").write_bytes(lzma.decompress((folder / "oddtable.sqlite.xz").read_bytes()))
    return data


@lru_cache(maxsize=1)
def expected_of(export):
    return msgspec.json.decode(lzma.decompress(export.with_suffix(".json.xz").read_bytes()))


def fullest_evenings(game):
    """The two evenings that between them hold the most kinds of event."""

    def new_kinds(table):
        return {type(event) for move in table.moves for event in move.events} - seen

    evenings, seen = [played(game, seed, moves=200) for seed in range(60)], set()
    for _ in range(2):
        fullest = max(evenings, key=lambda table: len(new_kinds(table)))
        seen |= new_kinds(fullest)
        yield fullest


def evening_with_no_gm(game):
    """Two people and a stand-in play the starter to its end, with a vote to undo on the way."""
    table = seated(game, "Ada", stand_ins=1, file=shipped_adventure(games.load(game), f"{game}-starter"))
    for turn, _ in enumerate(turns_to_the_end(table)):
        if turn == 10:
            for person in (table.host, table.ada):
                person.ask_to_undo(number=person.view.story.undo_vote.number)
            table.autoplay()
            table.host.carry_on()
    return table


def store(table, export, data, undos):
    table.gm.retitle(title=export.stem)
    file, game = BytesIO(file_of(table)), table.game
    imported = transfers.Import(file)
    with_token = keys.with_token(stored_keys.Keys("an-old-invite"), table.table.party.host.id, GM_TOKEN)
    with closing(connect(data)) as database:
        for batch in [*imported.batches(), stored_keys.replacing(imported.id, with_token)]:
            commit(database, batch)
    oddtable("export", imported.id, export, "--data", data)
    adventure = write_toml(adventure_file(game, table.table))
    sheets = [write_toml(sheet_file(game, one.sheet)) for one in table.state.cast]
    expected = {
        "states": in_full(table.history[1:]),
        "logs": {seat.id: in_full(Player(table, seat.id).log) for seat in table.table.party.present},
        "pictures": {name: sha256(one).hexdigest() for name, one in exports.Export(file).pictures()},
        "adventure": {"file": adventure, "values": in_full(read_adventure(game, adventure))},
        "characters": [{"file": one, "values": in_full(read_sheet(game, one))} for one in sheets],
    }
    played_to = len(table.history)
    for _ in range(0 if table.table.party.no_gm else undos):
        table.gm.undo()
    expected["states_after_undos"] = in_full(table.history[played_to:])
    export.with_suffix(".json.xz").write_bytes(lzma.compress(json.dumps(expected).encode()))


def kinds_in(moves):
    return {event.__struct_config__.tag for move in moves for event in move.events}


def kinds_not_stored(name):
    """The kinds of event in this game that no table of today's format holds. A shared one needs only one."""

    def held(pattern):
        files = [
            members(one.read_bytes()) for one in OLD.glob(f"format-{current_format()}*/{pattern}.oddtable")
        ]
        moves = (msgspec.json.decode(line) for one in files for line in one["moves.jsonl"].splitlines())
        notes = {"notes_written"} if any(one["notes.json"] != b"{}" for one in files) else set()
        return notes | {event["type"] for move in moves for event in move["events"]}

    def tags(*packages):
        return {kind.__struct_config__.tag for kind in events_in(*packages)}

    return tags(CORE, TABLE) - held("*") | tags(f"{games.PACKAGES[name]}.play") - held(f"{name}-*")


def whole_evenings():
    for name in games.PACKAGES:
        yield from fullest_evenings(name)
        if name in GAMES:
            yield evening_with_no_gm(name)


def evenings_that_add_kinds():
    """Each must be stored before the next is asked for. A random one stops after its last new kind."""
    yield from (
        one for one in rare_events.evenings() if kinds_in(one.moves) & kinds_not_stored(one.game.name)
    )
    for name in games.PACKAGES:
        for seed in takewhile(lambda _: kinds_not_stored(name), range(60)):  # noqa: B023
            table, wanted, length = played(name, seed, moves=200), kinds_not_stored(name), 0
            for move in table.moves:
                if new := wanted & kinds_in([move]):
                    wanted, length = wanted - new, move.number
            if length:
                del table.moves[length:], table.history[length + 1 :]
                yield table


def write_folder(folder, evenings, undos):
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        data, backup = Path(scratch, "data"), Path(scratch, "backup")
        for evening in evenings:
            name = evening.game.name
            number = len([*folder.glob(f"{name}-*.oddtable")]) + 1
            store(evening, folder / f"{name}-{number}.oddtable", data, undos)
        sql(data, "UPDATE tables SET imported = 0")
        oddtable("backup", backup, "--data", data)
        (folder / "oddtable.sqlite.xz").write_bytes(lzma.compress(backup.read_bytes()))


if __name__ == "__main__":
    stem = f"format-{current_format()}"
    if not (OLD / stem).exists():
        write_folder(OLD / stem, whole_evenings(), undos=40)
    if any(map(kinds_not_stored, games.PACKAGES)):
        write_folder(OLD / f"{stem}-more-{len([*OLD.glob(f'{stem}*')])}", evenings_that_add_kinds(), undos=3)
