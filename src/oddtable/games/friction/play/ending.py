"""The end of an adventure, and the start of the next (E9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.refusal import Refusal
from oddtable.core.wording import count
from oddtable.games.friction.play.acting import successes
from oddtable.games.friction.play.quarrels import QuarrelDropped
from oddtable.games.friction.play.weights import must_be_between_scenes
from oddtable.games.friction.rules import OUTCOME_NAMES
from oddtable.games.friction.sheet import STARTING_RESOURCE
from oddtable.games.friction.state import Board, CommandContext, Sight, State, results


class EndAdventure(Command):
    """End the adventure, and show everyone how each scene went and who helped or hindered."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_between_scenes(context.state, "An adventure ends")
        yield AdventureEnded()


class NextAdventure(Command):
    """Begin another adventure with the same characters, each back at 1 Resource."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if context.state.board.phase != "ended":
            raise Refusal("The next adventure begins after this one has ended.")
        for quarrel in context.state.board.quarrels:
            yield QuarrelDropped(quarrel.id)
        yield AdventureRenewed(STARTING_RESOURCE)


class AdventureEnded(Event, tag="adventure_ended"):
    def evolve(self, state: State) -> State:
        return state.with_board(phase="ended", no_but_owed=False, no_but="", just_taken=(), late=())

    def log_line(self, sight: Sight) -> Line:
        board = sight.state.board
        scenes = (
            f"{one.title}: {OUTCOME_NAMES[one.outcome]}, {one.successes} against {one.weight}."
            for one in results(sight.state)
        )
        players = (
            f"{sight.name(one.id, one.name)} rolled {successes(one.rolled)}, spent {one.spent} Resource, "
            f"took {one.taken} and hindered {count(one.hindered, 'time')}."
            for one in board.tallies
        )
        return Line("The adventure ends", quote="\n".join([*scenes, *players]), tone="heading")


class AdventureRenewed(Event, tag="adventure_renewed"):
    resource: int

    def evolve(self, state: State) -> State:
        for character in state.cast:
            if character.seat:
                state = state.with_sheet(character.id, resource=self.resource)
        return replace(state, board=Board())

    def log_line(self, sight: Sight) -> Line:
        return Line("A new adventure", quote=f"Everyone is back at {self.resource} Resource.", tone="heading")
