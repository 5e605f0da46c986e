from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined, SheetEvent
from oddtable.core.commands import Command, Rolling
from oddtable.core.dice import Throw
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.pending import CancelRoll, RollPending
from oddtable.core.refusal import Refusal
from oddtable.core.state import Character
from oddtable.core.values import Id, Name
from tests.games.tightrope.rules import crosses
from tests.games.tightrope.sheet import Nerve, Walker
from tests.games.tightrope.state import CommandContext, Dare, Sight, State


class MakeWalker(Command):
    """Make your walker."""

    by = "player"
    name: Name
    nerve: Nerve

    def decide(self, context: CommandContext) -> Iterator[Event]:
        context.must_have_no_character()
        walker = Walker(self.name, self.nerve)
        if fault := next(walker.departures(context.state.rules), None):
            raise Refusal(fault, "nerve")
        yield CharacterJoined(Character(context.new_id(), walker, context.seat.id))


class CallDare(Command):
    """Dare a walker to cross."""

    character: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        walker = context.character(self.character)
        context.state.board.must_be_free(walker)
        yield Dared(Dare(context.new_id(), context.state.rules, walker.id))


class Dared(RollPending[Dare], tag="dared"):
    def log_line(self, sight: Sight) -> Line:
        return Line(_("The rope waits for {name}.", name=sight.name(self.roll.walker)))


class CancelDare(CancelRoll):
    """Call a dare off."""


class Walk(Rolling):
    """Answer a dare, with one die for each step."""

    by = "anyone"
    dare: Id
    steps: int

    def decide(self, context: CommandContext) -> Iterator[Event]:
        dare = context.state.board.roll(self.dare)
        nerve = context.controlled(dare.walker).sheet.nerve
        if not 1 <= self.steps <= nerve:
            raise Refusal(_("The steps must be from 1 to {nerve}.", nerve=nerve), "steps")
        faces = context.dice.roll(self.steps)
        applause = self.steps if crosses(faces, dare.rules) else 0
        yield Walked(dare.walker, dare.id, faces, dare.rules.falls_on, applause)


class Walked(SheetEvent[Walker], tag="walked"):
    dare: str
    faces: tuple[int, ...]
    falls_on: int
    applause: int

    def evolve(self, state: State) -> State:
        return super().evolve(state).without_roll(self.dare)

    def changed(self, sheet: Walker) -> Walker:
        return replace(sheet, applause=sheet.applause + self.applause)

    def line(self, sheet: Walker) -> Line:
        dice = (Throw(_("Steps"), self.faces, hits_on=self.falls_on + 1),)
        if not self.applause:
            return Line(_("{name} falls.", name=sheet.name), dice=dice, tone="bad")
        text = _("{name} crosses, to {applause} applause.", name=sheet.name, applause=self.applause)
        return Line(text, dice=dice, tone="good")
