from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from oddtable.core.commands import Question
from oddtable.core.messages import _
from oddtable.core.seats import Seat
from oddtable.core.values import Id, Value
from oddtable.core.waiting import Wait
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.play import CancelDare
from tests.games.tightrope.rules import chance_of_crossing
from tests.games.tightrope.state import Sight


class BoardView(Value):
    on_the_rope: str | None


class MakePrompt(Value, tag="make"):
    pass


class CallPrompt(Value, tag="call"):
    walkers: tuple[tuple[str, str], ...]


class WalkPrompt(Value, tag="walk"):
    dare: str
    nerve: int
    chances: tuple[Fraction, ...]
    physical_dice: bool


def show(sight: Sight) -> BoardView:
    dare = sight.state.board.dare
    return BoardView(sight.name(dare.character) if dare else None)


def prompt(sight: Sight, seat: Seat) -> Value | None:
    state = sight.state
    dare = state.board.dare
    if not seat.is_gm and state.character_of(seat.id) is None:
        return MakePrompt()
    if dare is None:
        return CallPrompt(tuple((one.id, one.name) for one in state.cast)) if seat.is_gm else None
    if sight.player_of(dare.character) != (None if seat.is_gm else seat.id):
        return None
    walker = state.character(dare.character)
    steps = range(1, walker.sheet.nerve + 1) if sight.odds else ()
    chances = tuple(chance_of_crossing(step, dare.rules) for step in steps)
    return WalkPrompt(dare.id, walker.sheet.nerve, chances, state.rules.physical_dice)


def waiting(sight: Sight) -> Iterator[Wait]:
    if dare := sight.state.board.dare:
        seat = sight.player_of(dare.character)
        yield Wait(
            seat, _("Waiting on {who} to cross"), cancel=CancelDare(dare.id), cancel_label="Call off the dare"
        )


class Boldest(Value):
    steps: int
    chance: Fraction


class DareOdds(Question):
    """The chance of a walker's boldest crossing."""

    character: Id

    def calculation(self, sight: Sight) -> Callable[[], Boldest]:
        return partial(_boldest, sight.known(self.character).sheet.nerve, sight.state.rules)


def _boldest(nerve: int, rules: Rules) -> Boldest:
    return Boldest(nerve, chance_of_crossing(nerve, rules))
