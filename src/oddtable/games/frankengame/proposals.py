"""A player proposes a test, and the GM confirms it or turns it down."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.play import Command, Event, Line, Sender
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, OptionalPhrase, Value, find
from oddtable.games.frankengame.calling import CallTest, Entrant
from oddtable.games.frankengame.claims import TraitRefused
from oddtable.games.frankengame.rules import Difficulty
from oddtable.games.frankengame.sheet import Stat
from oddtable.games.frankengame.sides import must_be_standing, trait_at
from oddtable.games.frankengame.state import Kind, Proposal, Sight, State, Turn
from oddtable.games.frankengame.withdrawing import ProposalDropped


class ProposeTest(Command):
    """Ask the GM for a test."""

    by: ClassVar[Sender] = "player"

    stat: Stat
    trait: Annotated[int | None, Meta(description="The trait's place on the sheet, from 0.")] = None
    kind: Kind = "action"
    against: Id | None = None
    what: OptionalPhrase = ""

    def decide(self, turn: Turn) -> Iterator[Event]:
        frank, board = turn.own_character, turn.state.board
        must_be_standing(frank.sheet, None)
        if board.test_of(frank.id) or any(one.character == frank.id for one in board.proposals):
            raise TooLate(f"{frank.name} has a test waiting already.")
        if (self.kind == "action") != (self.against is None) or self.against == frank.id:
            raise Refusal(
                "An opposed test or an attack is against someone else, and an action is not.", "against"
            )
        if self.against is not None:
            must_be_standing(turn.character(self.against, "against").sheet, "against")
        trait = trait_at(frank.sheet, self.trait, self.stat, "trait")
        yield TestProposed(
            Proposal(turn.new_id(), frank.id, self.kind, self.stat, trait, self.against, self.what)
        )


class Terms(Value, omit_defaults=True):
    """What the GM sets for a proposed test. Each stat is the proposed one unless it is given."""

    difficulty: Difficulty = "normal"
    stat: Stat | None = None
    allow_trait: bool = True
    against_stat: Stat | None = None
    against_difficulty: Difficulty = "normal"
    best_splits: bool = True


class ConfirmTest(Command):
    """Call a proposed test, on the GM's terms."""

    proposal: Id
    terms: Terms = Terms()

    def call(self, state: State) -> CallTest:
        proposal, terms = _proposal(state, self.proposal), self.terms
        stat, traits = terms.stat or proposal.stat, state.character(proposal.character).sheet.traits
        helps = terms.allow_trait and stat == proposal.stat
        trait = traits.index(proposal.trait) if helps and proposal.trait in traits else None
        actor = Entrant(proposal.character, stat=stat, trait=trait, difficulty=terms.difficulty)
        foe = Entrant(proposal.against, stat=terms.against_stat or stat, difficulty=terms.against_difficulty)
        return CallTest(
            actor, proposal.kind, foe if proposal.against else None, proposal.what, terms.best_splits
        )

    def decide(self, turn: Turn) -> Iterator[Event]:
        proposal = _proposal(turn.state, self.proposal)
        yield from self.call(turn.state).decide(turn)
        test = turn.state.board.test_of(proposal.character)
        if test and proposal.trait and not self.terms.allow_trait:
            ruled = replace(test, actor=replace(test.actor, refused=(proposal.trait,)))
            yield TraitRefused(ruled, proposal.character, proposal.trait)


class DropProposal(Command):
    """Turn a proposed test down or, if it is your own, take it back."""

    by: ClassVar[Sender] = "anyone"

    proposal: Id

    def decide(self, turn: Turn) -> Iterator[Event]:
        proposal = _proposal(turn.state, self.proposal)
        turn.controlled(proposal.character, None)
        yield ProposalDropped(proposal)


def _proposal(state: State, proposal_id: str) -> Proposal:
    proposal = find(state.board.proposals, proposal_id)
    if proposal is None:
        raise TooLate("That proposal has been answered.")
    return proposal


def proposal_words(sight: Sight, proposal: Proposal) -> str:
    test = f"a {proposal.stat.title()} {'attack' if proposal.kind == 'attack' else 'test'}"
    against = f" against {sight.name(proposal.against)}" if proposal.against else ""
    trait = f", with {proposal.trait}" if proposal.trait else ""
    return f"{sight.name(proposal.character)} proposes {test}{against}{trait}."


class TestProposed(Event, tag="test_proposed"):
    proposal: Proposal

    def evolve(self, state: State) -> State:
        return state.with_board(proposals=(*state.board.proposals, self.proposal))

    def tell(self, sight: Sight) -> Line:
        return Line(proposal_words(sight, self.proposal), quote=self.proposal.what, tone="aside")
