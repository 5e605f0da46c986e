from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command, Rolling
from oddtable.core.dice import Throw
from oddtable.core.drafts import MakingStep, character_made
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.pending import CancelRoll, RollPending
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Name
from tests.games.tightrope.rules import NERVE_CAP, crosses
from tests.games.tightrope.sheet import Walker
from tests.games.tightrope.state import CommandContext, Dare, Sight, State


class MakeWalker(MakingStep):
    """Make your walker."""

    name: Name
    nerve: Annotated[int, Meta(ge=1, le=NERVE_CAP)]

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield character_made(context, Walker(self.name, self.nerve))


class CallDare(Command):
    """Dare a walker to cross."""

    character: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        walker = context.character(self.character)
        context.state.board.must_be_free(walker)
        yield Dared(Dare(context.new_id(), context.state.rules, walker.id))


class Dared(RollPending[Dare], tag="dared"):
    def log_line(self, sight: Sight) -> Line:
        return Line(_("The rope waits for {name}.", name=sight.name(self.roll.character)))


class CancelDare(CancelRoll):
    """Call a dare off."""


class Walk(Rolling):
    """Answer a dare, with one die for each step."""

    by = "anyone"
    dare: Id
    steps: int

    def decide(self, context: CommandContext) -> Iterator[Event]:
        dare = context.state.board.roll(self.dare)
        nerve = context.controlled(dare.character).sheet.nerve
        if not 1 <= self.steps <= nerve:
            raise Refusal(_("The steps must be from 1 to {nerve}.", nerve=nerve), "steps")
        faces = context.dice.roll(self.steps)
        applause = self.steps if crosses(faces, dare.rules) else 0
        yield Walked(dare.character, dare.id, faces, applause)


class Walked(SheetEvent[Walker], tag="walked"):
    dare: str
    faces: tuple[int, ...]
    applause: int

    def evolve(self, state: State) -> State:
        return super().evolve(state).without_roll(self.dare)

    def changed(self, sheet: Walker) -> Walker:
        return replace(sheet, applause=sheet.applause + self.applause)

    def line(self, sheet: Walker) -> Line:
        dice = (Throw(_("Steps"), self.faces),)
        if self.applause:
            return Line(_("{name} crosses.", name=sheet.name), dice=dice, tone="good")
        return Line(_("{name} falls.", name=sheet.name), dice=dice, tone="bad")
