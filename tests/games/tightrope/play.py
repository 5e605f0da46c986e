from collections.abc import Iterator
from typing import ClassVar

from oddtable.core.cast import CharacterJoined, CharacterRemoved
from oddtable.core.dice import Faces, Throw
from oddtable.core.play import Command, Event, Line, Rolling, Sender
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import Character
from oddtable.core.values import Id, Name
from tests.games.tightrope.rules import crosses
from tests.games.tightrope.sheet import Nerve, Walker
from tests.games.tightrope.state import Dare, Sight, State, Turn


class MakeWalker(Command):
    """Make your walker."""

    by: ClassVar[Sender] = "player"

    name: Name
    nerve: Nerve

    def decide(self, turn: Turn) -> Iterator[Event]:
        walker = Walker(self.name, self.nerve)
        if turn.state.character_of(turn.seat.id):
            raise TooLate("You already have a walker.")
        if fault := next(walker.departures(turn.state.rules), None):
            raise Refusal(fault, "nerve")
        yield CharacterJoined(Character(turn.new_id(), walker, turn.seat.id))


class CallDare(Command):
    """Dare a walker to cross."""

    character: Id

    def decide(self, turn: Turn) -> Iterator[Event]:
        if turn.state.board.dare:
            raise Refusal("Someone is already on the rope.")
        yield Dared(Dare(turn.new_id(), turn.character(self.character).id, turn.state.rules))


class Walk(Rolling):
    """Answer a dare, with one die for each step."""

    by: ClassVar[Sender] = "anyone"

    dare: Id
    steps: int

    def decide(self, turn: Turn) -> Iterator[Event]:
        dare = _dare(turn, self.dare)
        walker = turn.controlled(dare.character)
        if not 1 <= self.steps <= walker.sheet.nerve:
            raise Refusal(f"{walker.name} has the nerve for 1 to {walker.sheet.nerve} steps.", "steps")
        faces = turn.dice.roll(self.steps)
        yield Walked(walker.id, faces, dare.rules.falls_on, self.steps if crosses(faces, dare.rules) else 0)


class CancelDare(Command):
    """Call a dare off."""

    dare: Id

    def decide(self, turn: Turn) -> Iterator[Event]:
        _dare(turn, self.dare)
        yield DareCancelled()


def _dare(turn: Turn, dare_id: str) -> Dare:
    dare = turn.state.board.dare
    if dare is None or dare.id != dare_id:
        raise TooLate("That dare is over.")
    return dare


def react(turn: Turn, event: Event) -> Iterator[Event]:
    dare = turn.state.board.dare
    if isinstance(event, CharacterRemoved) and dare and dare.character == event.character:
        yield DareCancelled()
    yield event


class Dared(Event, tag="dared"):
    dare: Dare

    def evolve(self, state: State) -> State:
        return state.with_board(dare=self.dare)

    def tell(self, sight: Sight) -> Line:
        return Line(f"{sight.name(self.dare.character, 'Someone')} is dared to cross.")


class DareCancelled(Event, tag="dare_cancelled"):
    def evolve(self, state: State) -> State:
        return state.with_board(dare=None)

    def tell(self, sight: Sight) -> Line:
        return Line("The dare is off.")


class Walked(Event, tag="walked"):
    character: str
    faces: Faces
    falls_on: int
    applause: int

    def evolve(self, state: State) -> State:
        applause = state.character(self.character).sheet.applause + self.applause
        return state.with_sheet(self.character, applause=applause).with_board(dare=None)

    def tell(self, sight: Sight) -> Line:
        name = sight.name(self.character, "Someone")
        return Line(
            f"{name} crosses, to {self.applause} applause." if self.applause else f"{name} falls.",
            dice=(Throw("Steps", self.faces, hits_on=self.falls_on + 1),),
            working=f"Every die must show more than {self.falls_on}.",
            tone="good" if self.applause else "bad",
        )
