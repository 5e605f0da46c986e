"""A standing defence, which answers attacks for a player so that nobody waits (K14)."""

from collections.abc import Iterator
from typing import ClassVar

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, joined
from oddtable.core.values import put, without
from oddtable.games.frankengame.rules import Stance
from oddtable.games.frankengame.sheet import TraitIndex
from oddtable.games.frankengame.state import CommandContext, Sight, StandingDefence, State

STANCE_LINES = {
    "block": _("{name} will meet Physical attacks with action dice alone."),
    "even": _("{name} will meet Physical attacks with an even split."),
    "soften": _("{name} will meet Physical attacks with quality dice alone."),
}


class SetDefence(Command):
    """Say how your Frank splits against Physical attacks from now on. With no `stance`, be asked."""

    by: ClassVar[Sender] = "player"

    stance: Stance | None = None
    trait: TraitIndex = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        frank = context.own_character
        trait = frank.sheet.trait_at(self.trait, "physical", "trait")
        yield DefenceSet(frank.id, StandingDefence(frank.id, self.stance, trait) if self.stance else None)


class DefenceSet(Event, tag="defence_set"):
    character: str
    defence: StandingDefence | None

    def evolve(self, state: State) -> State:
        others = without(state.board.defences, self.character)
        return state.with_board(defences=put(others, self.defence) if self.defence else others)

    def log_line(self, sight: Sight) -> Line:
        name, defence = sight.name(self.character), self.defence
        if defence is None:
            return aside(_("{name} will choose each defence as it comes.", name=name))
        using = _("It would use {trait}.", trait=str(defence.trait)) if defence.trait else ""
        return aside(joined([STANCE_LINES[defence.stance].filled(name=name), using]))
