from collections.abc import Iterator
from fractions import Fraction

from oddtable.core.messages import _
from oddtable.core.seats import Seat
from oddtable.core.values import Value
from oddtable.core.waiting import Wait
from tests.games.tightrope.play import CancelDare
from tests.games.tightrope.rules import chance_of_crossing
from tests.games.tightrope.state import Sight


class MakePrompt(Value, tag="make"):
    pass


class CallPrompt(Value, tag="call"):
    walkers: tuple[tuple[str, str], ...]


class WalkPrompt(Value, tag="walk"):
    dare: str
    nerve: int
    chances: tuple[Fraction, ...]
    physical_dice: bool


def prompt(sight: Sight, seat: Seat) -> Value | None:
    state = sight.state
    for dare in state.board.pending:
        if sight.player_of(dare.character) == (None if seat.is_gm else seat.id):
            nerve = state.character(dare.character).sheet.nerve
            chances = tuple(chance_of_crossing(steps + 1, dare.rules) for steps in range(nerve) if sight.odds)
            return WalkPrompt(dare.id, nerve, chances, state.rules.physical_dice)
    if seat.is_gm:
        free = (one for one in sight.in_scene if not state.board.roll_of(one.id))
        return CallPrompt(tuple((one.id, one.name) for one in free))
    return None if state.character_of(seat.id) else MakePrompt()


def waiting(sight: Sight) -> Iterator[Wait]:
    for dare in sight.state.board.pending:
        seat, what = sight.player_of(dare.character), _("Waiting on {who} to cross")
        yield Wait(seat, what, cancel=CancelDare(dare.id), cancel_label=_("Call off the dare"))
