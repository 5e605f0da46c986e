"""Tables out to a file and in from one, checked from end to end either way."""

import sqlite3
import time
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import IO

import msgspec

from oddtable.core.messages import _, encode_stored, joined
from oddtable.core.refusal import Refusal
from oddtable.host import keys, pictures
from oddtable.store import erasure, exports, notes, stored_json, tables
from oddtable.store import pictures as stored_pictures
from oddtable.store.database import Statement
from oddtable.store.integrity import Damage, verified
from oddtable.store.loading import game_at, known_game
from oddtable.store.upgrades import upgraded
from oddtable.table.codec import codec_of
from oddtable.table.moves import replay
from oddtable.table.table import AnyTable, bare_table

BATCH_BYTES = 500_000
ABANDONED_SECONDS = 3600


class UndoesField(msgspec.Struct):
    """The one field of a move that the first pass over a file reads."""

    undoes: int | None = None


def export(database: sqlite3.Connection, table_id: str, file: IO[bytes]) -> None:
    """The moves are checked as an import would check them, so that no file is written that cannot be read.

    `database` must be in a transaction, which holds the table at one moment.
    """
    game = game_at(database, table_id)
    rows = database.execute("SELECT move FROM moves WHERE table_id = ? ORDER BY number", (table_id,))
    undone = {
        one
        for (one,) in database.execute("SELECT number FROM moves WHERE table_id = ? AND undone", (table_id,))
    }
    texts = (zlib.decompress(stored) for (stored,) in rows)
    moves = (encode_stored(move) for move, _table in verified(game, texts, undone))
    try:
        exports.write(
            file, game.name, moves, notes.of(database, table_id), stored_pictures.of(database, table_id)
        )
    except Damage as damage:
        raise Refusal(
            joined([_("This table cannot be exported."), damage.message, _("A backup still copies it.")])
        ) from damage


class Import:
    """A checked file. Once all its `batches` are committed, it is a new table with a new invite."""

    def __init__(self, file: IO[bytes]) -> None:
        self.id = keys.new_id()
        self._export = exports.Export(file)
        self._game = known_game(self._export.manifest.game)
        self._undone = set(self._undone_steps())
        try:
            self.title = self._check().title
        except Damage as damage:
            raise Refusal(
                joined([_("That file is damaged."), damage.message, _("Nothing was imported.")])
            ) from damage

    def batches(self) -> Iterator[list[Statement]]:
        """Small commits, which hold up no other table. Until the last, the table counts as discarded."""
        batch, size = erasure.discarding(self.id, int(time.time()) + ABANDONED_SECONDS), 0
        for statement in self._statements():
            batch.append(statement)
            size += sum(len(value) for value in statement[1] if isinstance(value, bytes))
            if size > BATCH_BYTES:
                yield batch
                batch, size = [], 0
        created = tables.creating(self.id, self._game, keys.new_code(), self.title, imported=True)
        yield batch + created + erasure.keeping(self.id)

    def _statements(self) -> Iterator[Statement]:
        for picture_id, picture in self._export.pictures():
            yield from stored_pictures.adding(self.id, picture_id, picture, int(time.time()))
        moves = (stored_json.decode(text, codec_of(self._game).moves) for text in self._moves())
        for move, table in replay(bare_table(self._game), moves, self._undone):
            yield from tables.recording(self.id, self._game, move, table, latest=self._export.manifest.moves)
        yield from notes.writing(self.id, self._export.notes)

    def _moves(self) -> Iterator[bytes]:
        found = self._export.manifest.event_format
        return (upgraded(text, found, self._game.name, self._export.notes) for text in self._export.moves())

    def _undone_steps(self) -> Iterator[int]:
        for text in self._export.moves():
            with suppress(*stored_json.UNREADABLE):  # The check that follows names the move.
                if step := msgspec.json.decode(text, type=UndoesField).undoes:
                    yield step

    def _check(self) -> AnyTable:
        [(_move, table)] = deque(verified(self._game, self._moves(), self._undone), maxlen=1)
        if self._export.notes.keys() - {seat.id for seat in table.party.seats}:
            raise Damage(_("It has notes for a seat that the table never had."))
        missing = table.pictures
        for picture_id, picture in self._export.pictures():
            missing.discard(picture_id)
            if not _is_tidy(picture):
                raise Damage(_("A picture cannot be read."))
        if missing:
            raise Damage(_("A picture is missing."))
        return table


def _is_tidy(webp: bytes) -> bool:
    """Whether it decodes, and is no larger than a tidied upload. Tidying it again would blur it."""
    from PIL import Image  # Pillow's memory is spent only by a server that is given a picture.

    try:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as picture:
            return max(picture.size) <= pictures.LARGE_SIDE and picture.load() is not None
    except (OSError, EOFError, ValueError, Image.DecompressionBombError):
        return False
