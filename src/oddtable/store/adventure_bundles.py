"""An adventure as one file: plain TOML, or a ZIP of that and the pictures that it names."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo, is_zipfile

from oddtable import games
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLarge
from oddtable.core.toml_files import FILE_BYTE_LIMIT, game_named_in, parse_toml, write_toml
from oddtable.table.adventure_files import AnyAdventure
from oddtable.table.game_files import read_adventure

BYTE_LIMIT = 100_000_000
TOO_LARGE = _("An adventure with its pictures can be at most {limit} MB.", limit=BYTE_LIMIT // 1_000_000)
DAMAGED = _("That ZIP file is cut off or damaged.")


class Bundle:
    """Given a `game`, it refuses an adventure for any other."""

    def __init__(self, file: IO[bytes], game: AnyGame | None = None) -> None:
        self._members: dict[str, ZipInfo] = {}
        if is_zipfile(file):
            with _damage_refused():
                self._archive = ZipFile(file)
            text = self._unpack()
        else:
            file.seek(0)
            text = file.read(FILE_BYTE_LIMIT + 1)
        self.game = game or games.load(game_named_in(parse_toml(text)))
        self.adventure = read_adventure(self.game, text, self._members)

    def picture(self, name: str) -> bytes:
        return self._read(self._members[name])

    def _unpack(self) -> bytes:
        """Members go by their paths from the TOML file's folder, since Finder and Explorer zip the folder."""
        members = {PurePosixPath(one.filename.replace("\\", "/")): one for one in self._archive.infolist()}
        if sum(one.file_size for one in members.values()) > BYTE_LIMIT:
            raise TooLarge(TOO_LARGE, "file")
        texts = [path for path in members if path.suffix.lower() == ".toml" and not path.name.startswith(".")]
        if len(texts) != 1:
            raise Refusal(_("An adventure's ZIP file must hold exactly one TOML file."), "file")
        inside = (path for path in members if path.is_relative_to(texts[0].parent))
        self._members = {str(path.relative_to(texts[0].parent)): members[path] for path in inside}
        return self._read(members[texts[0]])

    def _read(self, member: ZipInfo) -> bytes:
        # Only for these two methods does `zipfile` stop at the size that a member declares.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(DAMAGED, "file")
        with _damage_refused(), self._archive.open(member) as stream:
            return stream.read(member.file_size)


def write(adventure: AnyAdventure, pictures: Mapping[str, bytes]) -> bytes:
    text, file = write_toml(adventure).encode(), BytesIO()
    if not pictures:
        return text
    if len(text) + sum(map(len, pictures.values())) > BYTE_LIMIT:
        raise TooLarge(TOO_LARGE)
    with ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo("adventure.toml"), text, ZIP_DEFLATED)
        for name, picture in pictures.items():
            archive.writestr(ZipInfo(name), picture)
    return file.getvalue()


def extension(file: bytes) -> str:
    return "zip" if is_zipfile(BytesIO(file)) else "toml"


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        raise Refusal(DAMAGED, "file") from None
