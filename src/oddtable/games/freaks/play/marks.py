"""The base of every event that marks one sheet between rolls."""

from oddtable.core.cast import something_hidden
from oddtable.core.events import Event, Line
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import Sight, State


class SheetEvent(Event):
    """Of a hidden character's, players learn only that there was one."""

    character: str

    def marked(self, sheet: Freak) -> Freak:
        raise NotImplementedError

    def line(self, sheet: Freak) -> Line:
        """Of the sheet as it was before."""
        raise NotImplementedError

    def evolve(self, state: State) -> State:
        return state.with_character(self.character, sheet=self.marked(state.character(self.character).sheet))

    def log_line(self, sight: Sight) -> Line:
        character = sight.character(self.character)
        return self.line(character.sheet) if character else something_hidden(sight)

    def concerns(self, state: State) -> str | None:
        return state.character(self.character).seat
