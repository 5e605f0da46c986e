"""One table as one file: a ZIP of a manifest, its moves, notes and pictures. Keys are no part of it.

Both ways, only one move or picture is in memory at a time.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import SEEK_END, TextIOWrapper
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLarge
from oddtable.core.values import Name, Value
from oddtable.store.upgrades import current_format, refuse_newer

EXTENSION = "oddtable"
BYTE_LIMIT = 2_000_000_000
PIECE_LIMIT = 50_000_000
MANIFEST, MOVES, NOTES = "table.json", "moves.jsonl", "notes.json"
PICTURE = re.compile(r"pictures/([A-Za-z0-9_-]{1,40})\.webp")
NOT_AN_EXPORT = _("That file is not a table exported from Oddtable.")
DAMAGED = _("That file is cut off or damaged, so nothing was imported. Export the table again.")

Format = Annotated[int, msgspec.Meta(ge=1)]


class Formats(msgspec.Struct):
    """All that the manifest of a later version is sure to have."""

    format: Format
    event_format: Format = 1


class Manifest(Value):
    format: Format
    event_format: Format
    game: Name
    moves: int
    pictures: int


def write(
    file: IO[bytes],
    game: str,
    moves: Iterable[bytes],
    notes: Mapping[str, str],
    pictures: Iterable[tuple[str, bytes]],
) -> None:
    move_count = picture_count = 0
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        with archive.open(MOVES, "w", force_zip64=True) as lines:
            for move in moves:
                lines.write(move + b"\n")
                move_count += 1
        archive.writestr(ZipInfo(NOTES), msgspec.json.encode(notes), ZIP_DEFLATED)
        for picture_id, picture in pictures:
            archive.writestr(ZipInfo(f"pictures/{picture_id}.webp"), picture)
            picture_count += 1
        manifest = Manifest(current_format(), current_format(), game, move_count, picture_count)
        archive.writestr(ZipInfo(MANIFEST), msgspec.json.encode(manifest))
    _check_size(file, archive)


class Export:
    """Reads a table's file as it was written, or after it has been unzipped, saved and zipped again."""

    def __init__(self, file: IO[bytes]) -> None:
        _check_kind(file)
        with _damage_refused():
            self._archive = ZipFile(file)
            _check_size(file, self._archive)
            self._members = _members(self._archive)
            text = self._text(MANIFEST)
            formats = msgspec.json.decode(text, type=Formats)
            refuse_newer(_("That file"), "export", formats.format)
            refuse_newer(_("That file"), "event", formats.event_format)
            self.manifest = msgspec.json.decode(text, type=Manifest)
            self.notes = (
                msgspec.json.decode(self._text(NOTES), type=dict[str, str]) if formats.format > 1 else {}
            )
        self._pictures = {name[1]: name[0] for name in map(PICTURE.fullmatch, self._members) if name}
        if len(self._pictures) != self.manifest.pictures:
            raise Refusal(DAMAGED)

    def moves(self) -> Iterator[bytes]:
        found = 0
        with _damage_refused(), self._open_text(MOVES) as lines:
            while line := lines.readline(PIECE_LIMIT):
                if not line.isspace():
                    found += 1
                    yield line.encode()
        if found != self.manifest.moves:
            raise Refusal(DAMAGED)

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        for picture_id, name in self._pictures.items():
            with _damage_refused(), self._open(name) as picture:
                yield picture_id, picture.read(PIECE_LIMIT)

    def _text(self, name: str) -> str:
        with self._open_text(name) as text:
            return text.read(PIECE_LIMIT)

    def _open_text(self, name: str) -> TextIOWrapper:
        return TextIOWrapper(self._open(name), "utf-8-sig")

    def _open(self, name: str) -> IO[bytes]:
        # Only for these two methods does `zipfile` stop at the size that a member declares.
        if self._members[name].compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(DAMAGED)
        return self._archive.open(self._members[name])


def _check_kind(file: IO[bytes]) -> None:
    file.seek(0)
    start = file.read(16)
    if start.startswith(b"SQLite format 3"):
        raise Refusal(
            _("That file is a backup of every table. It is restored, not imported: see the manual.")
        )
    if not start.startswith(b"PK"):
        raise Refusal(NOT_AN_EXPORT if start else _("That file is empty."))


def _check_size(file: IO[bytes], archive: ZipFile) -> None:
    if max(file.seek(0, SEEK_END), sum(member.file_size for member in archive.infolist())) > BYTE_LIMIT:
        raise TooLarge(
            _(
                "A table's file can be at most {limit:,} MB, packed or unpacked.",
                limit=BYTE_LIMIT // 1_000_000,
            )
        )


def _members(archive: ZipFile) -> dict[str, ZipInfo]:
    """By their paths from the folder that holds the manifest. Finder and Explorer zip that folder itself."""
    members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    folders = [name.removesuffix(MANIFEST) for name in members if name.rpartition("/")[2] == MANIFEST]
    if not folders:
        raise Refusal(NOT_AN_EXPORT)
    if len(folders) > 1:
        raise Refusal(_("That file holds several tables. Zip and import one at a time."))
    return {
        name.removeprefix(folders[0]): one for name, one in members.items() if name.startswith(folders[0])
    }


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, KeyError, OSError, OverflowError, RuntimeError, ValueError):
        raise Refusal(DAMAGED) from None
