"""The GM calls a test that a player has proposed."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event
from oddtable.core.values import Id, Value
from oddtable.games.frankengame.play.calling import CallTest, Entrant
from oddtable.games.frankengame.play.plan import planned_tests
from oddtable.games.frankengame.play.traits import TraitRefused
from oddtable.games.frankengame.rules import Difficulty, Stat
from oddtable.games.frankengame.state import CommandContext, Proposal, State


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
    for _at, test, foe in planned_tests(state):
        alike = (test.stat, test.attack, test.foe_acts) == (proposal.stat, proposal.kind == "attack", False)
        if alike and foe and foe.id == proposal.against:
            return Terms(test.difficulty, against_difficulty=test.against_difficulty)
    return Terms()


class ConfirmTest(Command):
    """Call a proposed test, on the GM's terms."""

    proposal: Id
    terms: Terms = Terms()

    def call(self, state: State) -> CallTest:
        proposal, terms = state.board.proposal(self.proposal), self.terms
        stat, sheet = terms.stat or proposal.stat, state.character(proposal.character).sheet
        trait = sheet.place_of(proposal.trait) if terms.allow_trait and stat == proposal.stat else None
        actor = Entrant(proposal.character, stat=stat, trait=trait, difficulty=terms.difficulty)
        foe = Entrant(proposal.against, stat=terms.against_stat or stat, difficulty=terms.against_difficulty)
        opponent = foe if proposal.against else None
        return CallTest(actor, proposal.kind, opponent, proposal.what, terms.best_splits)

    def decide(self, context: CommandContext) -> Iterator[Event]:
        proposal = context.state.board.proposal(self.proposal)
        yield from self.call(context.state).decide(context)
        test = context.state.board.roll_of(proposal.character)
        if test and proposal.trait and not self.terms.allow_trait:
            ruled = replace(test, actor=replace(test.actor, refused=(proposal.trait,)))
            yield TraitRefused(ruled, proposal.character, proposal.trait)
