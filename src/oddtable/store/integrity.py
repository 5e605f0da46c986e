"""Whether moves add up to a table. Replay trusts its events, so those in a file are checked first."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.terms import shorten
from oddtable.store import stored_json
from oddtable.table.canvases import BLANK
from oddtable.table.codec import codec_of
from oddtable.table.log import Viewer
from oddtable.table.moves import AnyMove, replay
from oddtable.table.seat_events import SeatTaken
from oddtable.table.table import AnyTable, bare_table
from oddtable.table.view import Presence, common, view

LAST_SECOND = 32_503_680_000  # The year 3000, past which not every system can name the date.

# The stored fields that hold ids, by what they must name.
NEW_IDS = {"id", "next_id"}
SEAT_IDS = {"seat", "seats", "to", "shown_to", "concerns", "author", "drawers", "queue"}
CHARACTER_IDS = {
    "character",
    "characters",
    "cast",
    "lurking",
    "offstage",
    "rival",
    "quitter",
    "foe",
    "reveal",
    "acted",
}
OTHER_IDS = {
    "roll",
    "scene",
    "handout",
    "handouts",
    "scenes",
    "next",
    "clock",
    "ending",
    "canvas",
    "stroke",
    "slips",
    "last_drawn",
    "action",
    "quarrel",
    "weights",
    "proposal.against",
    "request",
    "request.against",
}
ID_FIELDS = NEW_IDS | SEAT_IDS | CHARACTER_IDS | OTHER_IDS


class Damage(Exception):
    """What is wrong with a table, as a sentence."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


def verified(game: AnyGame, moves: Iterable[bytes], undone: set[int]) -> Iterator[tuple[AnyMove, AnyTable]]:
    """Like `replay`, but for any fault it raises `Damage`."""
    before, ids = bare_table(game), Ids()
    decoded = (stored_json.decode(text, codec_of(game).moves) for text in moves)
    replaying = replay(before, decoded, undone)
    while step := _next_move(replaying, before.version + 1):
        move, table = step
        _check_place(move, before)
        ids.check(move, before, table)
        before = table
        yield step
    _check_whole(game, before)


def _next_move(replaying: Iterator[tuple[AnyMove, AnyTable]], number: int) -> tuple[AnyMove, AnyTable] | None:
    try:
        return next(replaying, None)
    except Refusal:
        raise
    except Exception as error:  # A damaged event can fail in any way.
        raise Damage(_("Move {number:,} cannot be replayed.", number=number)) from error


def _check_place(move: AnyMove, before: AnyTable) -> None:
    last_step = before.play.last_step
    in_order = move.undoes in (None, last_step and last_step.number) and (before.undos or not move.redoes)
    if not in_order or not 0 <= move.at < LAST_SECOND:
        raise Damage(_("Move {number:,} is out of place.", number=move.number))


def _check_whole(game: AnyGame, table: AnyTable) -> None:
    if not table.version:
        raise Damage(_("It has no moves."))
    if not any(seat.is_gm for seat in table.party.present):
        raise Damage(_("It has no {gm}.", gm=game.gm_title))
    try:
        for seat in table.party.present:
            view(game, table, Viewer(seat), common(game, table, seat.role, Presence()))
    except Exception as error:
        raise Damage(_("Its moves do not add up to a table.")) from error


class Ids:
    """Every id is made by one move, begins with that move's number, and names the same thing ever after."""

    def __init__(self) -> None:
        self._known = {BLANK}
        self._characters: set[str] = set()

    def check(self, move: AnyMove, before: AnyTable, after: AnyTable) -> None:
        seats, cast = {seat.id for seat in after.party.seats}, after.play.state.cast
        if len(seats) != len(before.party.seats) + sum(isinstance(one, SeatTaken) for one in move.events):
            raise Damage(_("Move {number:,} gives two seats the same id.", number=move.number))
        if cast is not before.play.state.cast:
            if len({one.id for one in cast}) < len(cast):
                raise Damage(_("Move {number:,} gives two characters the same id.", number=move.number))
            self._characters.update(one.id for one in cast)
        named = list(_ids_in(msgspec.to_builtins(move, enc_hook=str), ""))
        self._known.update(
            one for field, one in named if field in NEW_IDS and one.startswith(f"{move.number}-")
        )
        for field, one in named:
            known = (
                seats if field in SEAT_IDS else self._characters if field in CHARACTER_IDS else self._known
            )
            if one not in known:
                raise Damage(
                    _(
                        "“{field}” in move {number:,} is “{typed}”, which the table never had.",
                        field=field,
                        number=move.number,
                        typed=shorten(one),
                    )
                )


def _ids_in(value: Any, field: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        if field in ID_FIELDS:
            yield field, value
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _ids_in(item, field)
    elif field == "weights":
        yield from ((field, scene) for scene in value)
    elif isinstance(value, dict):
        for name, item in value.items():
            if item is not None and not isinstance(item, int):
                yield from _ids_in(item, f"{field}.{name}" if f"{field}.{name}" in ID_FIELDS else name)
