from oddtable.core import commands, state, visibility
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.sheet import Walker

Dare = state.SoloRoll[Rules]


class Board(state.Board[Dare, state.Draft]):
    def seen_by(self, sight: "Sight") -> "Board":
        return Board(pending=self.pending)


State = state.State[Rules, Walker, state.Plan, Board]
CommandContext = commands.CommandContext[Rules, Walker, state.Plan, Board]
Sight = visibility.Sight[Rules, Walker, state.Plan, Board]
