"""The shelf of adventures, shipped and the host's own, and carrying one between a file and a table."""

import sqlite3
from collections.abc import Awaitable, Callable
from hashlib import sha256
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from anyio import to_thread

from oddtable import games
from oddtable.core.faults import located
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import NotFound, Refusal
from oddtable.host import keys
from oddtable.host.committer import Committer
from oddtable.host.live_table import LiveTable
from oddtable.host.pictures import COUNT_LIMIT, Sizes
from oddtable.store import adventure_bundles, pictures, shelf
from oddtable.store.adventure_bundles import Bundle
from oddtable.store.database import saving
from oddtable.store.shelf import Shelved
from oddtable.table import content
from oddtable.table.adventure_files import AnyAdventure, pictures_of, with_pictures
from oddtable.table.adventure_saving import adventure_file

NOT_SHELVED = _("That adventure is not on the shelf.")


class Source(NamedTuple):
    """An adventure, and how to read each picture that it names."""

    adventure: AnyAdventure
    picture: Callable[[str], bytes] | None = None


class Illustrated(NamedTuple):
    """An adventure that is ready for a table. It names each of its `pictures` by a new id."""

    adventure: AnyAdventure
    pictures: dict[str, Sizes]


class Shelf:
    def __init__(
        self,
        database: sqlite3.Connection,
        committer: Committer,
        read_picture: Callable[[IO[bytes]], Awaitable[Sizes]],
    ) -> None:
        self._database, self._committer, self._read_picture = database, committer, read_picture

    def listings(self, *of: AnyGame) -> list[Shelved]:
        """For these games: the shipped adventures, then the host's own."""
        shipped = (
            (name, content.adventure(game, name)) for game in of for name in content.shipped_adventures(game)
        )
        own = (one for one in shelf.listings(self._database) if any(one.game == game.name for game in of))
        return [*(Shelved(name, one.game, one.title, len(one.scenes), True) for name, one in shipped), *own]

    def file(self, adventure_id: str) -> bytes:
        file = shelf.load(self._database, adventure_id)
        if file is None:
            raise NotFound(NOT_SHELVED, "adventure")
        return file

    async def source(self, game: AnyGame, adventure_id: str) -> Source:
        if adventure_id in content.shipped_adventures(game):
            return Source(content.adventure(game, adventure_id))
        return await source_in(BytesIO(self.file(adventure_id)), game)

    async def add(self, file: bytes) -> Shelved:
        """The same file again is not added twice."""
        bundle = await to_thread.run_sync(Bundle, BytesIO(file))
        title, scenes = bundle.adventure.title, len(bundle.adventure.scenes)
        added = Shelved(sha256(file).hexdigest()[:16], bundle.game.name, title, scenes)
        await self._committer.commit(shelf.adding(added, file))
        return added

    async def remove(self, adventure_id: str) -> None:
        self.file(adventure_id)
        await self._committer.commit(shelf.removing(adventure_id))

    async def illustrated(self, source: Source) -> Illustrated:
        """Each picture is read as an upload is, since a file may come from anywhere."""
        ids = {name: keys.new_code() for name in pictures_of(source.adventure)}
        if len(ids) > COUNT_LIMIT:
            raise Refusal(_("An adventure can have at most {limit} pictures.", limit=COUNT_LIMIT), "file")
        read = {}
        for name, picture_id in ids.items():
            assert source.picture
            with saving(), TemporaryFile() as file:
                file.write(await to_thread.run_sync(source.picture, name))
                try:
                    read[picture_id] = await self._read_picture(file)
                except Refusal as refusal:
                    raise Refusal(located(name, refusal.message), "file") from None
        return Illustrated(with_pictures(source.adventure, ids.get), read)


async def source_in(file: IO[bytes], game: AnyGame) -> Source:
    bundle = await to_thread.run_sync(Bundle, file, game)
    return Source(bundle.adventure, bundle.picture)


async def saved(live: LiveTable, *, with_its_pictures: bool) -> tuple[AnyAdventure, bytes]:
    """All that is prepared at a table, and its file."""
    adventure = await to_thread.run_sync(adventure_file, live.game, live.table, with_its_pictures)
    names = {one: f"pictures/{number}.webp" for number, one in enumerate(pictures_of(adventure), 1)}
    files = {name: pictures.largest(live.database, live.id, one) for one, name in names.items()}
    return adventure, await to_thread.run_sync(
        adventure_bundles.write, with_pictures(adventure, names.get), files
    )


def every_game() -> list[AnyGame]:
    return [games.load(name) for name in games.PACKAGES]
