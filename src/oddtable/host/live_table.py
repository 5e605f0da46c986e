"""One running table. It takes one command at a time, and tells nobody of a move until that is on disk."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from oddtable.core.commands import Command
from oddtable.core.dice import Dice, FairDice
from oddtable.core.game import AnyGame
from oddtable.core.memo import Memo
from oddtable.core.messages import _, joined
from oddtable.core.refusal import NotFound, Refusal, TooLate, Unrecognised
from oddtable.core.seats import Claim, Seat
from oddtable.core.values import Value
from oddtable.host import keys
from oddtable.host.autoplayer import Autoplayer, Played
from oddtable.host.claims import Claims
from oddtable.host.committer import Committer
from oddtable.host.log_reader import LogReader
from oddtable.host.pictures import COUNT_LIMIT, Sizes
from oddtable.host.time_slices import TimeSlicer
from oddtable.store import keys as stored_keys
from oddtable.store import pictures, tables
from oddtable.store.database import Statement
from oddtable.store.keys import Keys
from oddtable.table.autoplay import next_move
from oddtable.table.canvases import Pointer
from oddtable.table.claims import claim_for
from oddtable.table.creation import HOST, OpenTable
from oddtable.table.log import Viewer
from oddtable.table.moves import AnyMove, decide
from oddtable.table.seating import Join, RestoreFirstSeat
from oddtable.table.table import AnyTable
from oddtable.table.view import Common, Presence, View, common, view


class Credential(Value):
    """A seat, and the hash of the token that was shown for it. It lapses with that token."""

    seat: str
    token: bytes


class Follower(NamedTuple):
    """Someone to `wake` when the table changes. One who is `present` shows as here.

    `show_pointer` is given every pointer, and must pass on only those that the follower may see.
    """

    seat: str
    wake: Callable[[], None]
    present: bool = False
    show_pointer: Callable[[Pointer], None] | None = None


class LiveTable:
    """Also the `World` that its commands are decided in.

    `arrived` has the seats that have been heard from since it was loaded, or since its address changed.
    """

    dice: Dice = FairDice()

    def __init__(
        self,
        table_id: str,
        game: AnyGame,
        table: AnyTable,
        table_keys: Keys,
        database: sqlite3.Connection,
        committer: Committer,
    ) -> None:
        self.id = table_id
        self.game = game
        self.table = table
        self.keys = table_keys
        self.database = database
        self.log = LogReader(database, table_id, table.version)
        self.followers: set[Follower] = set()
        self.arrived: set[str] = set()
        self.address_changed = False
        self.deleted = False
        self.time_slicer = TimeSlicer()
        self.memos = Memo()
        self._claims = Claims()
        self._committer = committer
        self._autoplayer = Autoplayer()
        self._lock = asyncio.Lock()
        self._presence = self._who_is_here()
        self._wake_stand_ins()  # The server may have stopped between two of their moves.

    def now(self) -> int:
        return int(time.time())

    def recall(self, version: int) -> AnyTable:
        return tables.load(self.database, self.id, self.game, version)

    def has_picture(self, picture: str) -> bool:
        return pictures.load(self.database, self.id, picture) is not None

    @property
    def claims(self) -> tuple[Claim, ...]:
        return self._claims.waiting

    def recognise(self, token: str) -> Credential:
        if found := keys.seat_with_token(self.keys, token):
            self.arrived.add(found[0])
            return Credential(*found)
        if self._claims.with_token(token):
            raise Unrecognised(_("You have yet to be let in."))
        raise Unrecognised(keys.why_not_seated(self.keys, keys.hashed(token)))

    def seat(self, holder: Credential) -> Seat:
        self._must_exist()
        if holder.token not in self.keys.tokens:
            raise Unrecognised(keys.why_not_seated(self.keys, holder.token))
        return self.table.party.seat(holder.seat)

    async def open(self, command: OpenTable, its_pictures: Mapping[str, Sizes]) -> tuple[str, str]:
        """Makes the first move, and gives the host's seat and token."""
        first = tables.creating(self.id, self.game, self.keys.invite) + self._adding(its_pictures)
        return await self._seat_someone(command, first)

    async def join(self, invite: str, name: str | None) -> tuple[str, str]:
        """A new seat for the table's invite, or the seat that a one-time link is for; and its token."""
        async with self._lock:
            if seat := keys.seat_with_link(self.keys, invite):
                return seat, await self._add_token(keys.without_link(self.keys, seat), seat)
            keys.check_invite(self.keys, invite)
            if name is None:
                raise Refusal(_("Type a name, so that the table knows who you are."), "name")
            return await self._seat_someone(Join(name), [])

    def claim(self, name: str | None, seat: str | None, *, newcomer: bool) -> tuple[Claim, str]:
        """For someone who has shown the invite. The token is the seat's once they are let in."""
        claim = self._claims.add(*claim_for(self.table.party, name, seat, newcomer=newcomer))
        self._publish()
        return claim

    def claim_with(self, token: str) -> Claim | None:
        return self._claims.with_token(token)

    def withdraw_claim(self, token: str) -> None:
        if self._claims.withdraw(token):
            self._publish()

    async def seat_host(self) -> tuple[str, str]:
        """Another token for the host's seat, which is restored if a second GM has removed it."""
        async with self._lock:
            seat = self.table.party.host
            if seat.removed:
                move, table = decide(self.game, self.table, HOST, RestoreFirstSeat(), self)
                await self._save(tables.recording(self.id, self.game, move, table), self.keys)
                self._advance(move, table)
            return seat.id, await self._add_token(self.keys, seat.id)

    async def submit(self, holder: Credential, command: Command, key: str | None = None) -> int:
        """Gives the version once the move is on disk. A seat's `key` makes one move, however often sent."""
        async with self._lock:
            seat = self.seat(holder)
            # Hashed, so that what is stored does not name the sender of an anonymous command.
            key = keys.hashed(f"{seat.id} {key}")[:16].hex() if key else None
            if key and (number := tables.number_with_key(self.database, self.id, key)):
                return number
            deciding = partial(decide, self.game, self.table, seat, command, self)
            try:
                move, table = await asyncio.to_thread(deciding) if command.slow else deciding()
            except TooLate as late:
                raise TooLate(joined([late.message, self._latest_news(seat)]), late.field) from None
            table_keys = self.keys if move.step else keys.after(self.keys, move.events, self._claims.tokens)
            await self._save(tables.recording(self.id, self.game, move, table, key), table_keys)
            if not move.step:
                self._claims.settle(move.events)
            self._advance(move, table)
            return move.number

    async def add_pictures(self, by_id: Mapping[str, Sizes]) -> None:
        async with self._lock:
            held = len(self.table.pictures) + pictures.count_unused(self.database, self.id, self.now())
            if by_id and held + len(by_id) > COUNT_LIMIT:
                fault = _(
                    "A table can have at most {limit} pictures in use or just uploaded.", limit=COUNT_LIMIT
                )
                raise Refusal(fault, "picture")
            await self._save(pictures.dropping_expired(self.id, self.now()) + self._adding(by_id), self.keys)

    def _adding(self, by_id: Mapping[str, Sizes]) -> list[Statement]:
        added = []
        for picture_id, sizes in by_id.items():
            added += pictures.adding(self.id, picture_id, sizes.small, self.now())
            if sizes.large:
                added += pictures.adding(self.id, pictures.large_id(picture_id), sizes.large, self.now())
        return added

    def show_pointer(self, pointer: Pointer) -> None:
        for follower in self.followers:
            if follower.show_pointer:
                follower.show_pointer(pointer)

    async def delete(self) -> None:
        async with self._lock:
            self._must_exist()
            await self._committer.discard(self.id)
            self.deleted = True
            self._publish()

    def memo(self, seat: Seat) -> Memo:
        """It is shared by the seats that see the same `common`."""
        return self.memos.of((seat.role, seat.hosts))

    def common(self, seat: Seat) -> Common:
        memo = self.memo(seat)
        return memo(common, self.game, self.table, seat.role, self._presence, seat.hosts, memo)

    def view(self, viewer: Viewer) -> View:
        assert viewer.seat
        return view(self.game, self.table, viewer, self.common(viewer.seat), self.memo(viewer.seat))

    @contextmanager
    def follow(self, follower: Follower) -> Iterator[None]:
        self.followers.add(follower)
        try:
            if follower.present:
                self._publish()
            yield
        finally:
            self.followers.remove(follower)
            if follower.present:
                self._publish()

    def _wake_stand_ins(self) -> None:
        if self.table.party.has_stand_ins:
            self._autoplayer.wake(self._move_automatically)

    async def _move_automatically(self) -> Played:
        async with self._lock:
            automatic = None if self.deleted else next_move(self.game, self.table, self.dice)
            if automatic is None:
                return Played.NOTHING
            move, table = decide(self.game, self.table, *automatic, self, automatic=True)
            await self._save(tables.recording(self.id, self.game, move, table), self.keys)
            self._advance(move, table)
            is_story = any(told.public and told.public.tone != "aside" for told in move.told)
            return Played.STORY if is_story and not move.undoes else Played.BOOKKEEPING

    async def _seat_someone(self, command: Command, first: list[Statement]) -> tuple[str, str]:
        move, table = decide(self.game, self.table, HOST, command, self)
        seat = (table.party.seats[-1] if self.table.version else table.party.host).id
        token = keys.new_secret()
        statements = first + tables.recording(self.id, self.game, move, table)
        await self._save(statements, keys.with_token(self.keys, seat, token))
        self.arrived.add(seat)
        self._advance(move, table)
        return seat, token

    async def _add_token(self, table_keys: Keys, seat: str) -> str:
        token = keys.new_secret()
        await self._save([], keys.with_token(table_keys, seat, token))
        self._publish()
        return token

    async def _save(self, statements: list[Statement], table_keys: Keys) -> None:
        self._must_exist()
        if table_keys is not self.keys:
            statements += stored_keys.replacing(self.id, table_keys)
        await self._committer.commit(statements)
        self.keys = table_keys

    def _latest_news(self, seat: Seat) -> str:
        lines = [line for entry in self.log.latest(Viewer(seat), limit=1) for line in entry.lines]
        words = joined(part for line in lines for part in (line.text, line.quote))
        return _("Latest: {entry}", entry=words) if lines else ""

    def _must_exist(self) -> None:
        if self.deleted:
            raise NotFound(tables.NO_SUCH_TABLE)

    def _advance(self, move: AnyMove, table: AnyTable) -> None:
        self.table = table
        self.log.add(move)
        self._publish()

    def _who_is_here(self) -> Presence:
        here = frozenset([follower.seat for follower in self.followers if follower.present])
        return Presence(here, self.keys.invite, self.keys.links, self.claims)

    def _publish(self) -> None:
        self._presence = self._who_is_here()
        for follower in self.followers:
            follower.wake()
        self._wake_stand_ins()
