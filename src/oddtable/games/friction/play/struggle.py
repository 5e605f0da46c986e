"""The Struggle: rolling it, and all that raises it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.dice import Faces, Throw
from oddtable.core.events import Event, Line
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.wording import series
from oddtable.games.friction.play.weights import must_be_between_scenes, must_be_under_way, share_out
from oddtable.games.friction.rules import RESOURCE_LIMIT, STRUGGLE_LIMIT, struggle_for_resource, struggle_of
from oddtable.games.friction.state import (
    Character,
    CommandContext,
    Sight,
    State,
    counted,
    unplayed,
    unrolled,
    with_resource,
)


class RollStruggle(Rolling):
    """Begin the adventure: each player adds a die and their Power, and the scenes' shares become Weights.

    Once it has begun, this rolls for the latecomers at a table with real dice.
    """

    def decide(self, context: CommandContext) -> Iterator[Event]:
        beginning, characters = (
            context.state.board.phase == "gathering",
            unrolled(context.state, context.party),
        )
        if not characters and beginning:
            raise Refusal("The Struggle comes from the players' Powers. Wait until someone has a character.")
        if not characters:
            raise TooLate("This adventure's Struggle has been rolled.")
        yield _roll_in(context, characters)
        if beginning:
            yield from share_out(unplayed(context.state), context.state.board.reserve)


class TakeResource(Command):
    """Take Resource, before the first scene or between scenes. Each point raises the Struggle."""

    by: ClassVar[Sender] = "player"

    amount: Annotated[int, Meta(ge=1, le=RESOURCE_LIMIT)] = 1

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.own_character
        must_be_between_scenes(context.state, "Resource is taken")
        if reason := why_no_room(character, self.amount):
            raise Refusal(reason, "amount")
        cost = struggle_for_resource(self.amount, context.state.rules)
        _must_stay_in_bounds(context.state, cost)
        yield ResourceTaken(character.id, self.amount, cost)


class RaiseStruggle(Command):
    """Raise the Struggle, in the open. The rise goes to the reserve, and a negative one comes out of it."""

    amount: int

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_under_way(context.state)
        reserve = context.state.board.reserve
        if -self.amount > reserve:
            raise Refusal(f"The Struggle can fall only by what is in the reserve: {reserve}.", "amount")
        _must_stay_in_bounds(context.state, self.amount)
        if self.amount:
            yield StruggleRaised(self.amount)


def arrive_late(context: CommandContext, character: Character) -> Iterator[Event]:
    """A seat adds to the Struggle once (E9). A real die has to be waited for."""
    board, seat = context.state.board, character.seat
    if seat and seat not in (*board.late, *(tally.seat for tally in board.tallies)):
        yield LateDieOwed(seat) if context.state.rules.physical_dice else _roll_in(context, [character])


def _roll_in(context: CommandContext, characters: Sequence[Character]) -> Event:
    faces = context.dice.roll(len(characters))
    powers = tuple(character.sheet.power.score for character in characters)
    return StruggleRolled(tuple(one.id for one in characters), powers, faces, struggle_of(powers, faces))


def why_no_room(character: Character, gain: int) -> str | None:
    if character.sheet.resource + gain > RESOURCE_LIMIT:
        return f"A character can hold at most {RESOURCE_LIMIT} Resource."
    return None


def struggle_is_secret(state: State) -> bool:
    """A total would betray a secret Weight: the last scene's is all that is left of it (E2)."""
    attempt = state.board.attempt
    secret_weight = state.rules.secret_weight or (attempt is not None and attempt.rules.secret_weight)
    return secret_weight and state.board.phase != "ended"


def sees_struggle(sight: Sight) -> bool:
    return not struggle_is_secret(sight.state) or sight.secrets()


def _must_stay_in_bounds(state: State, rise: int) -> None:
    if rise > 0 and state.board.struggle + rise > STRUGGLE_LIMIT:
        raise Refusal(f"The Struggle can be raised to at most {STRUGGLE_LIMIT:,}.", "amount")


class LateDieOwed(Event, tag="late_die_owed"):
    seat: str

    def evolve(self, state: State) -> State:
        return state.with_board(late=(*state.board.late, self.seat))


class StruggleRolled(Event, tag="struggle_rolled"):
    """By the whole group as the adventure begins, or by those who come late (E9)."""

    characters: tuple[str, ...]
    powers: tuple[int, ...]
    faces: Faces
    added: int

    def evolve(self, state: State) -> State:
        board, tallies, late = state.board, state.board.tallies, state.board.late
        for character in map(state.character, self.characters):
            tallies = counted(tallies, character)
            late = tuple(seat for seat in late if seat != character.seat)
        return state.with_board(
            phase="under_way", struggle=board.struggle + self.added, tallies=tallies, late=late
        )

    def log_line(self, sight: Sight) -> Line:
        board, names = sight.state.board, [sight.name(character) for character in self.characters]
        late = board.phase == "under_way"
        arrive = "arrives late, and brings" if len(names) == 1 else "arrive late, and bring"
        arrival = f"{series(names)} {arrive} trouble"
        if not sees_struggle(sight):
            return Line(f"{arrival}." if late else "The Struggle is rolled, and is the GM’s secret.")
        text = f"{arrival}: {_rise(sight, self.added)}." if late else f"The Struggle is {self.added}."
        parts = zip(names, self.faces, self.powers, strict=True)
        return Line(
            text,
            dice=(Throw("Struggle", self.faces, colour="second"),),
            working="\n".join(f"{name}: {face} on the die + Power {power}" for name, face, power in parts),
        )


class ResourceTaken(Event, tag="resource_taken"):
    character: str
    amount: int
    struggle: int

    def evolve(self, state: State) -> State:
        board, character = state.board, state.character(self.character)
        return with_resource(state, self.character, self.amount).with_board(
            struggle=board.struggle + self.struggle,
            just_taken=counted(board.just_taken, character, taken=self.amount),
            tallies=counted(board.tallies, character, taken=self.amount),
        )

    def log_line(self, sight: Sight) -> Line:
        rise = _rise(sight, self.struggle) if sees_struggle(sight) else f"Struggle +{self.struggle}"
        return Line(f"{sight.name(self.character)} takes {self.amount} Resource: {rise}.")


class StruggleRaised(Event, tag="struggle_raised"):
    amount: int

    def evolve(self, state: State) -> State:
        return state.with_board(struggle=state.board.struggle + self.amount)

    def log_line(self, sight: Sight) -> Line:
        deed = "The GM tightens the screw" if self.amount > 0 else "The GM eases the screw"
        if not sees_struggle(sight):
            return Line(f"{deed}, by a secret amount.")
        return Line(f"{deed}: {_rise(sight, self.amount)}.")


def _rise(sight: Sight, amount: int) -> str:
    struggle = sight.state.board.struggle
    return f"Struggle {struggle} → {struggle + amount}"
