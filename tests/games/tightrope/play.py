from collections.abc import Iterator
from typing import ClassVar

from oddtable.core.cast import CharacterJoined, CharacterRemoved
from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.dice import Faces, Throw
from oddtable.core.events import Event, Line
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import Character
from oddtable.core.values import Id, Name
from tests.games.tightrope.rules import crosses
from tests.games.tightrope.sheet import Nerve, Walker
from tests.games.tightrope.state import CommandContext, Dare, Sight, State


class MakeWalker(Command):
    """Make your walker."""

    by: ClassVar[Sender] = "player"

    name: Name
    nerve: Nerve

    def decide(self, context: CommandContext) -> Iterator[Event]:
        walker = Walker(self.name, self.nerve)
        if context.state.character_of(context.seat.id):
            raise TooLate("You already have a walker.")
        if fault := next(walker.departures(context.state.rules), None):
            raise Refusal(fault, "nerve")
        yield CharacterJoined(Character(context.new_id(), walker, context.seat.id))


class CallDare(Command):
    """Dare a walker to cross."""

    character: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if context.state.board.dare:
            raise Refusal("Someone is already on the rope.")
        yield Dared(Dare(context.new_id(), context.character(self.character).id, context.state.rules))


class Walk(Rolling):
    """Answer a dare, with one die for each step."""

    by: ClassVar[Sender] = "anyone"

    dare: Id
    steps: int

    def decide(self, context: CommandContext) -> Iterator[Event]:
        dare = _dare(context, self.dare)
        walker = context.controlled(dare.character)
        if not 1 <= self.steps <= walker.sheet.nerve:
            raise Refusal(f"{walker.name} has the nerve for 1 to {walker.sheet.nerve} steps.", "steps")
        faces = context.dice.roll(self.steps)
        yield Walked(walker.id, faces, dare.rules.falls_on, self.steps if crosses(faces, dare.rules) else 0)


class CancelDare(Command):
    """Call a dare off."""

    dare: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        _dare(context, self.dare)
        yield DareCancelled()


def _dare(context: CommandContext, dare_id: str) -> Dare:
    dare = context.state.board.dare
    if dare is None or dare.id != dare_id:
        raise TooLate("That dare is over.")
    return dare


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    dare = context.state.board.dare
    if isinstance(event, CharacterRemoved) and dare and dare.character == event.character:
        yield DareCancelled()
    yield event


class Dared(Event, tag="dared"):
    dare: Dare

    def evolve(self, state: State) -> State:
        return state.with_board(dare=self.dare)

    def log_line(self, sight: Sight) -> Line:
        return Line(f"{sight.name(self.dare.character, 'Someone')} is dared to cross.")


class DareCancelled(Event, tag="dare_cancelled"):
    def evolve(self, state: State) -> State:
        return state.with_board(dare=None)

    def log_line(self, sight: Sight) -> Line:
        return Line("The dare is off.")


class Walked(Event, tag="walked"):
    character: str
    faces: Faces
    falls_on: int
    applause: int

    def evolve(self, state: State) -> State:
        applause = state.character(self.character).sheet.applause + self.applause
        return state.with_sheet(self.character, applause=applause).with_board(dare=None)

    def log_line(self, sight: Sight) -> Line:
        name = sight.name(self.character, "Someone")
        return Line(
            f"{name} crosses, to {self.applause} applause." if self.applause else f"{name} falls.",
            dice=(Throw("Steps", self.faces, hits_on=self.falls_on + 1),),
            working=f"Every die must show more than {self.falls_on}.",
            tone="good" if self.applause else "bad",
        )
