from typing import Annotated

from oddtable.core import commands, state, visibility
from oddtable.core.fields import labelled
from oddtable.core.messages import N_
from oddtable.core.values import OptionalPhrase
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.sheet import Walker


class Plan(state.Plan):
    hazard: Annotated[OptionalPhrase, labelled(N_("Hazard"))] = ""


class Dare(state.PendingRoll[Rules]):
    walker: str

    @property
    def characters(self) -> tuple[str, ...]:
        return (self.walker,)


class Board(state.Board[Dare, state.Draft]):
    def seen_by(self, sight: "Sight") -> "Board":
        return Board(pending=self.pending)


State = state.State[Rules, Walker, Plan, Board]
CommandContext = commands.CommandContext[Rules, Walker, Plan, Board]
Sight = visibility.Sight[Rules, Walker, Plan, Board]
