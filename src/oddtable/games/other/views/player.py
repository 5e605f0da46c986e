"""What a player can do now."""

from oddtable.core.seats import Seat
from oddtable.core.values import Value
from oddtable.games.other.sheet import Sheet
from oddtable.games.other.state import Call, Sight


class MakePrompt(Value, tag="make"):
    blank: Sheet


class PlayPrompt(Value, tag="play"):
    """A `call` is a roll that the GM is waiting for."""

    character: str
    sheet: Sheet
    call: Call | None
    has_bands: bool
    odds: bool
    physical_dice: bool


def player_prompt(sight: Sight, seat: Seat) -> Value | None:
    state, own = sight.state, sight.state.character_of(seat.id)
    set_up = state.board.set_up
    if own is None:
        return MakePrompt(set_up.blank) if set_up else None
    call, has_bands = state.board.roll_of(own.id), bool(set_up and set_up.bands)
    return PlayPrompt(own.id, own.sheet, call, has_bands, sight.odds, state.rules.physical_dice)
