"""A player proposes an action, and whoever judges says how hard it is."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.values import Id, OptionalPhrase, Value
from oddtable.games.freaks.play.calling import CallAction
from oddtable.games.freaks.play.requests import RequestMade, answer_proposals
from oddtable.games.freaks.rules import DIFFICULTIES
from oddtable.games.freaks.state import CommandContext, Proposal, Sight


class ProposeAction(Command):
    """Ask the Judge for a roll of one of your skills, perhaps `against` someone. It replaces your last."""

    by: ClassVar[Sender] = "player"

    skill: OptionalPhrase = ""
    against: Id | None = None
    purpose: OptionalPhrase = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        freak = context.own_character
        skill = CallAction(freak.id, self.skill, against=self.against).action(context.sight).actor.skill
        yield from answer_proposals(context.state, freak.id)
        yield RequestMade(Proposal(context.new_id(), freak.id, skill, self.against, self.purpose))


class Ruling(Value):
    """One way to call a proposed action, and the player's chance if it is called so."""

    label: str
    call: CallAction
    chance: Fraction


def rulings(sight: Sight, proposal: Proposal) -> tuple[Ruling, ...]:
    call = CallAction(proposal.character, proposal.skill, against=proposal.against, purpose=proposal.purpose)
    if proposal.against:
        calls = {_("Contest"): call, _("Fight"): replace(call, fight=True)}
    else:
        calls = {rule.label: replace(call, difficulty=one) for one, rule in DIFFICULTIES.items()}
    return tuple([Ruling(label, one, one.chance(sight)) for label, one in calls.items()])


def obstacle_to(sight: Sight, proposal: Proposal) -> str | None:
    """Why it cannot be called yet."""
    return sight.state.board.why_busy(*map(sight.character, (proposal.character, proposal.against or "")))
