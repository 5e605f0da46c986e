"""Proposed tests that come to nothing."""

from collections.abc import Iterator

from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.values import without
from oddtable.games.frankengame.state import Proposal, Sight, State


def drop_proposals(state: State, character_id: str) -> Iterator[Event]:
    """Those by or against someone who is down or gone, which could never be confirmed."""
    for proposal in state.board.proposals:
        if character_id in proposal.characters:
            yield ProposalDropped(proposal)


class ProposalDropped(Event, tag="proposal_dropped"):
    proposal: Proposal

    def evolve(self, state: State) -> State:
        return state.with_board(proposals=without(state.board.proposals, self.proposal.id))

    def log_line(self, sight: Sight) -> Line:
        return aside(_("{name}’s proposal is dropped.", name=sight.name(self.proposal.character)))

    def concerns(self, state: State) -> str | None:
        return state.character(self.proposal.character).seat
