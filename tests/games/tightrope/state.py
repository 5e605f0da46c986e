from oddtable.core import commands, state, visibility
from oddtable.core.values import OptionalPhrase, Value
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.sheet import Walker


class Plan(state.Plan):
    hazard: OptionalPhrase = ""


class Dare(Value):
    """It keeps the house rules that it was called under."""

    id: str
    character: str
    rules: Rules


class Board(state.Board):
    dare: Dare | None = None


State = state.State[Rules, Walker, Plan, Board]
CommandContext = commands.CommandContext[Rules, Walker, Plan, Board]
Sight = visibility.Sight[Rules, Walker, Plan, Board]
