"""The board holds the set-up, the rolls that the GM has called for, and what play has done to counters."""

from typing import Any, Self

from msgspec.structs import replace

from oddtable.core import commands, state, visibility
from oddtable.core.messages import name_
from oddtable.core.values import Value
from oddtable.games.other.house_rules import Rules
from oddtable.games.other.rules import Attempt, SetUp
from oddtable.games.other.sheet import Counter, Sheet

TITLE = name_("Any other game")


class Plan(state.Plan):
    pass


class Call(state.SoloRoll[Rules]):
    attempt: Attempt
    bonus: int


class Tally(Value):
    """A counter of one of the GM's characters, as − and + first found it and as they left it."""

    character: str
    start: int
    counter: Counter


class Board(state.Board[Call, state.Draft]):
    set_up: SetUp | None = None
    tallies: tuple[Tally, ...] = ()

    @property
    def title(self) -> str:
        return self.set_up.title if self.set_up else TITLE

    def seen_by(self, sight: "Sight") -> "Board":
        """Only a player's character is ever called on, so no call is secret."""
        return Board(self.pending, self.drafts, self.set_up)

    def start_of(self, character: str, counter: Counter) -> int:
        """One that was written on the sheet since it last moved starts there."""
        tallies = (one for one in self.tallies if (one.character, one.counter) == (character, counter))
        return next((one.start for one in tallies), counter.value)

    def with_count(self, character: str, counter: Counter, value: int) -> Self:
        others = (one for one in self.tallies if (one.character, one.counter.key) != (character, counter.key))
        tally = Tally(character, self.start_of(character, counter), counter.at(value))
        return replace(self, tallies=(*others, tally))

    def as_prepared(self, character: state.Character[Any]) -> Any:
        counters = (one.at(self.start_of(character.id, one)) for one in character.sheet.counters)
        return replace(character.sheet, counters=tuple(counters))


State = state.State[Rules, Sheet, Plan, Board]
CommandContext = commands.CommandContext[Rules, Sheet, Plan, Board]
Sight = visibility.Sight[Rules, Sheet, Plan, Board]
