"""A player's character in the making. A seat's draft ends by itself when that seat gets a character."""

from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined
from oddtable.core.commands import AnyContext, Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.state import AnyState, Character, Sheet
from oddtable.core.visibility import AnySight


class MakingStep(Command):
    """The base of the commands with which a player makes a character."""

    by: ClassVar[Sender] = "player"


def character_made(context: AnyContext, sheet: Sheet) -> Event:
    """The last step: the sheet becomes the character of the seat that made it."""
    context.must_have_no_character()
    return CharacterJoined(Character(context.new_id(), sheet, context.seat.id))


class DraftEnded(Event, tag="draft_ended"):
    seat: str

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, board=state.board.without_draft(self.seat))

    def concerns(self, state: AnyState) -> str:
        return self.seat


class DraftAbandoned(DraftEnded, tag="draft_abandoned"):
    """Its seat took a character that was already made."""

    def log_line(self, sight: AnySight) -> Line:
        return aside(sight.state.board.draft_abandoned.filled(player=sight.party.name(self.seat)))
