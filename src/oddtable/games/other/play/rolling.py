"""Saved rolls, made by choice or when the GM calls for one."""

from collections.abc import Iterator
from typing import ClassVar

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Rolling, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.notation.rolling import RolledDice, roll
from oddtable.core.pending import CancelRoll, RollPending
from oddtable.core.refusal import Refusal
from oddtable.core.story import Score
from oddtable.core.values import Id, Name
from oddtable.games.other.play.sheets import row_called
from oddtable.games.other.rules import Attempt, Band, attempt_at, band_of
from oddtable.games.other.sheet import Amount, SavedRoll, Sheet
from oddtable.games.other.state import Call, CommandContext, Sight, State
from oddtable.games.other.views.log import roll_line


def chosen(sight: Sight, character: str, name: str) -> Attempt:
    sheet = sight.known(character, "character").sheet
    return attempt_at(row_called(sheet.rolls, name), sheet, sight.state.board.set_up)


class RollSaved(Rolling):
    """Make one of a character's saved rolls. `bonus` is added to the total."""

    by: ClassVar[Sender] = "anyone"

    character: Id
    roll: Name
    bonus: Amount = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.controlled(self.character).id
        yield _rolled(context, character, chosen(context.sight, character, self.roll), self.bonus)


class CallRoll(RollSaved):
    """Call for a saved roll. It is made at once with `now` or `faces`, or for a character with no player."""

    by: ClassVar[Sender] = "gm"

    now: bool = False

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.character(self.character)
        if self.now or self.faces is not None or not character.player(context.party):
            yield from super().decide(context)
            return
        if reason := context.state.board.why_busy(character):
            raise Refusal(reason)
        attempt = chosen(context.sight, character.id, self.roll)
        yield RollCalled(Call(context.new_id(), context.state.rules, character.id, attempt, self.bonus))


class RollCalled(RollPending[Call], tag="roll_called"):
    def log_line(self, sight: Sight) -> Line:
        sentence = _("{name} is called on to roll {roll}.")
        return aside(sentence.filled(name=sight.name(self.roll.character), roll=self.roll.attempt.roll.name))


class CancelCall(CancelRoll):
    """Call a roll off."""


class AnswerCall(Rolling):
    """Make the roll that was called for. A `bonus` takes the place of the call's."""

    by: ClassVar[Sender] = "anyone"

    call: Id
    bonus: Amount | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        call = context.state.board.roll(self.call)
        context.controlled(call.character)
        bonus = call.bonus if self.bonus is None else self.bonus
        yield _rolled(context, call.character, call.attempt, bonus, call.id)


def _rolled(context: CommandContext, character: str, attempt: Attempt, bonus: int, call: str = "") -> Event:
    result = roll(attempt.notation(bonus), context.dice)
    return SavedRollMade(character, attempt.roll, result, band_of(attempt.bands, result.total), call)


class SavedRollMade(SheetEvent[Sheet], tag="saved_roll_made"):
    roll: SavedRoll
    result: RolledDice
    band: Band | None
    call: str

    def evolve(self, state: State) -> State:
        return state.without_roll(self.call) if self.call else state

    def line(self, sheet: Sheet) -> Line:
        return roll_line(sheet.name, self.roll.name, self.result, self.band)

    def score(self, state: State) -> Score | None:
        if not (self.band and self.band.outcome != "neither" and state.character(self.character).seat):
            return None
        failed = self.band.outcome == "failure"
        return Score(
            successes=int(not failed), failed=self.character if failed else None, turn=self.character
        )
