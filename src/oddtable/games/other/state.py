"""The board holds the set-up, and the rolls that the GM has called for."""

from oddtable.core import commands, state, visibility
from oddtable.core.messages import name_
from oddtable.games.other.house_rules import Rules
from oddtable.games.other.rules import Attempt, SetUp
from oddtable.games.other.sheet import Sheet

TITLE = name_("Any other game")


class Plan(state.Plan):
    pass


class Call(state.SoloRoll[Rules]):
    attempt: Attempt
    bonus: int


class Board(state.Board[Call, state.Draft]):
    set_up: SetUp | None = None

    @property
    def title(self) -> str:
        return self.set_up.title if self.set_up else TITLE

    def seen_by(self, sight: "Sight") -> "Board":
        """Only a player's character is ever called on, so nothing here is secret."""
        return self


State = state.State[Rules, Sheet, Plan, Board]
CommandContext = commands.CommandContext[Rules, Sheet, Plan, Board]
Sight = visibility.Sight[Rules, Sheet, Plan, Board]
