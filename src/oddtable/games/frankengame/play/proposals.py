"""A player proposes a test, and the GM confirms it or turns it down."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line
from oddtable.core.foes import Foes
from oddtable.core.messages import _, joined
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import still_open
from oddtable.core.values import Id, OptionalPhrase, Value
from oddtable.games.frankengame.play.calling import CallTest, Entrant
from oddtable.games.frankengame.play.claims import TraitRefused
from oddtable.games.frankengame.play.rounds import frank_to_act
from oddtable.games.frankengame.play.withdrawing import ProposalDropped
from oddtable.games.frankengame.rules import STATS, Difficulty, Stat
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


class Terms(Value, omit_defaults=True):
    """What the GM sets for a proposed test. Each stat is the proposed one unless it is given."""

    difficulty: Difficulty = "normal"
    stat: Stat | None = None
    allow_trait: bool = True
    against_stat: Stat | None = None
    against_difficulty: Difficulty = "normal"
    best_splits: bool = True


def usual_terms(state: State, proposal: Proposal) -> Terms:
    """The difficulties that the open scene suggests for the same test against the same foe."""
    scene, foes = state.open_scene, Foes(state.cast)
    for test in scene.plan.tests if scene else ():
        foe = foes.named(test.against, scene)
        alike = (test.stat, test.attack, test.foe_acts) == (proposal.stat, proposal.kind == "attack", False)
        if alike and foe and foe.id == proposal.against:
            return Terms(test.difficulty, against_difficulty=test.against_difficulty)
    return Terms()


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

    def decide(self, context: CommandContext) -> Iterator[Event]:
        proposal = _proposal(context.state, self.proposal)
        yield from self.call(context.state).decide(context)
        test = context.state.board.roll_of(proposal.character)
        if test and proposal.trait and not self.terms.allow_trait:
            ruled = replace(test, actor=replace(test.actor, refused=(proposal.trait,)))
            yield TraitRefused(ruled, proposal.character, proposal.trait)


class DropProposal(Command):
    """Turn a proposed test down or, if it is your own, take it back."""

    by: ClassVar[Sender] = "anyone"

    proposal: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        proposal = _proposal(context.state, self.proposal)
        context.controlled(proposal.character, None)
        yield ProposalDropped(proposal)


def _proposal(state: State, proposal_id: str) -> Proposal:
    return still_open(state.board.proposals, proposal_id, _("That proposal has been answered."))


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
