"""The end of a character in the making. A seat's draft ends by itself when that seat gets a character."""

from msgspec.structs import replace

from oddtable.core.events import Event, Line, aside
from oddtable.core.state import AnyState
from oddtable.core.visibility import AnySight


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
