"""A player proposes a test. Until it is confirmed, they can take it back and the GM can turn it down."""

from collections.abc import Iterator
from typing import ClassVar

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, joined
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, OptionalPhrase, without
from oddtable.games.frankengame.play.rounds import frank_to_act
from oddtable.games.frankengame.rules import STATS, Stat
from oddtable.games.frankengame.sheet import TraitIndex
from oddtable.games.frankengame.state import CommandContext, Kind, Proposal, Sight, State

PROPOSES = {
    "action": _("{name} proposes a {stat} test."),
    "opposed": _("{name} proposes a {stat} test against {foe}."),
    "attack": _("{name} proposes a {stat} attack against {foe}."),
}


class ProposeTest(Command):
    """Ask the GM for a test. With no GM, do so on your turn, and another player judges it."""

    by: ClassVar[Sender] = "player"

    stat: Stat
    trait: TraitIndex = None
    kind: Kind = "action"
    against: Id | None = None
    what: OptionalPhrase = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        frank, board = context.own_character, context.state.board
        frank.sheet.must_be_standing(None)
        if board.roll_of(frank.id) or board.proposal_of(frank.id):
            raise TooLate(_("{name} has a test waiting already.", name=frank.name))
        if context.party.no_gm and frank_to_act(context.state, context.party) is not frank:
            raise TooLate(_("Wait for your turn."))
        if (self.kind == "action") != (self.against is None) or self.against == frank.id:
            fault = _("An opposed test or an attack is against someone else, and an action is not.")
            raise Refusal(fault, "against")
        if self.against is not None:
            context.character(self.against, "against").sheet.must_be_standing("against")
        trait = frank.sheet.trait_at(self.trait, self.stat, "trait")
        yield TestProposed(
            Proposal(context.new_id(), frank.id, self.kind, self.stat, trait, self.against, self.what)
        )


class DropProposal(Command):
    """Turn a proposed test down or, if it is your own, take it back."""

    by: ClassVar[Sender] = "anyone"

    proposal: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        proposal = context.state.board.proposal(self.proposal)
        context.controlled(proposal.character, None)
        yield ProposalDropped(proposal)


def drop_proposals(state: State, character_id: str) -> Iterator[Event]:
    """Those by or against someone who is down, gone or in other hands."""
    for proposal in state.board.proposals:
        if character_id in proposal.characters:
            yield ProposalDropped(proposal)


def proposal_words(sight: Sight, proposal: Proposal) -> str:
    name, foe = sight.name(proposal.character), sight.name(proposal.against or "")
    asks = PROPOSES[proposal.kind].filled(name=name, stat=STATS[proposal.stat], foe=foe)
    return joined([asks, _("It would use {trait}.", trait=str(proposal.trait)) if proposal.trait else ""])


class TestProposed(Event, tag="test_proposed"):
    proposal: Proposal

    def evolve(self, state: State) -> State:
        return state.with_board(proposals=(*state.board.proposals, self.proposal))

    def log_line(self, sight: Sight) -> Line:
        return Line(proposal_words(sight, self.proposal), quote=self.proposal.what, tone="aside")


class ProposalDropped(Event, tag="proposal_dropped"):
    proposal: Proposal

    def evolve(self, state: State) -> State:
        return state.with_board(proposals=without(state.board.proposals, self.proposal.id))

    def log_line(self, sight: Sight) -> Line:
        return aside(_("{name}’s proposal is dropped.", name=sight.name(self.proposal.character)))

    def concerns(self, state: State) -> str | None:
        return state.character(self.proposal.character).seat
