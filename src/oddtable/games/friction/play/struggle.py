"""The Struggle: rolling it, and raising it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from oddtable.core.commands import Command, Rolling
from oddtable.core.dice import Faces, Throw
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, all_of, joined, ngettext
from oddtable.core.refusal import Refusal, TooLate
from oddtable.games.friction.play.route import chapter_due, route_ahead
from oddtable.games.friction.play.weights import (
    Weights,
    must_be_between_scenes,
    must_be_under_way,
    must_fit,
    reweigh,
    share_out,
)
from oddtable.games.friction.rules import STRUGGLE_LIMIT, struggle_of
from oddtable.games.friction.state import Character, CommandContext, Sight, State, counted, owing_struggle_die
from oddtable.games.friction.views.log import sees_struggle, struggle_change

RaiseBy = Annotated[int, Meta(ge=0, description="First raise the Struggle by this, in the open.")]


class RollStruggle(Rolling):
    """Begin the adventure: each player adds a die and their Power, and the scenes' shares become Weights.

    Once it has begun, this rolls for the latecomers at a table with real dice, or else for a new chapter.
    """

    def decide(self, context: CommandContext) -> Iterator[Event]:
        beginning, characters = context.state.board.phase == "gathering", owing_struggle_die(context)
        if characters:
            yield _roll_in(context, characters)
        elif beginning:
            reason = _("The Struggle comes from the players' Powers. Wait until someone has a character.")
            raise Refusal(reason)
        elif chapter_due(context.state) and context.party_characters:
            yield from roll_for_chapter(context)
        else:
            raise TooLate(_("This adventure's Struggle has been rolled."))
        if beginning:
            yield from share_out(route_ahead(context.state), context.state.board.reserve)


class RaiseStruggle(Command):
    """Raise the Struggle, in the open. The rise goes to the reserve, and a negative one comes out of it."""

    amount: int

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_under_way(context.state)
        reserve = context.state.board.reserve
        if -self.amount > reserve:
            reason = _("The Struggle can fall only by what is in the reserve: {reserve}.", reserve=reserve)
            raise Refusal(reason, "amount")
        must_stay_in_bounds(context.state, self.amount)
        if self.amount:
            yield StruggleRaised(self.amount)


class SetWeights(Command):
    """Between scenes, give unplayed scenes these Weights. The reserve makes up the difference."""

    weights: Weights
    raise_by: RaiseBy = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_between_scenes(context.state)
        yield from RaiseStruggle(self.raise_by).decide(context)
        must_fit(context.state, self.weights)
        yield from reweigh(context.state, self.weights)


def arrive_late(context: CommandContext, character: Character) -> Iterator[Event]:
    """A seat adds to the Struggle once (E9). A real die has to be waited for."""
    board, seat = context.state.board, character.seat
    if seat and seat not in (*board.late, *(tally.seat for tally in board.tallies)):
        yield LateDieOwed(seat) if context.state.rules.physical_dice else _roll_in(context, [character])


def roll_for_chapter(context: CommandContext) -> Iterator[Event]:
    """Its scenes share what is rolled, and whatever is left in the reserve (E13)."""
    yield ChapterStruggleRolled(*astuple(_roll_in(context, context.party_characters)))
    yield from share_out(route_ahead(context.state), context.state.board.reserve)


def _roll_in(context: CommandContext, characters: Sequence[Character]) -> "StruggleRolled":
    faces = context.dice.roll(len(characters))
    powers = tuple(character.sheet.power.score for character in characters)
    return StruggleRolled(tuple(one.id for one in characters), powers, faces, struggle_of(powers, faces))


def must_stay_in_bounds(state: State, rise: int) -> None:
    if rise > 0 and state.board.known_struggle + rise > STRUGGLE_LIMIT:
        raise Refusal(_("The Struggle can be raised to at most {limit:,}.", limit=STRUGGLE_LIMIT), "amount")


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
        struggle = board.known_struggle + self.added
        return state.with_board(phase="under_way", struggle=struggle, tallies=tallies, late=late)

    def log_line(self, sight: Sight) -> Line:
        names = list(map(sight.name, self.characters))
        cause = self.cause(names) if sight.state.board.phase == "under_way" else ""
        if not sees_struggle(sight):
            return Line(cause or _("The Struggle is rolled, and is the GM’s secret."))
        total = _("The Struggle is {total}.", total=sight.state.board.known_struggle + self.added)
        working = (
            _("{name}: {face} on the die + Power {power}", name=name, face=face, power=power)
            for name, face, power in zip(names, self.faces, self.powers, strict=True)
        )
        dice = Throw(_("Struggle"), self.faces, colour="second")
        return Line(joined([cause, total]) if cause else total, dice=(dice,), working=joined(working, "\n"))

    def cause(self, names: list[str]) -> str:
        """Why it is rolled in the middle of an adventure."""
        return ngettext(
            "{names} arrives late, and brings trouble.", "{names} arrive late, and bring trouble.", len(names)
        ).filled(names=all_of(names))


class ChapterStruggleRolled(StruggleRolled, tag="chapter_struggle_rolled"):
    def cause(self, names: list[str]) -> str:
        return _("A new chapter brings new trouble.")


class StruggleRaised(Event, tag="struggle_raised"):
    amount: int

    def evolve(self, state: State) -> State:
        return state.with_board(struggle=state.board.known_struggle + self.amount)

    def log_line(self, sight: Sight) -> Line:
        rises = self.amount > 0
        if sees_struggle(sight):
            text = _("The screw tightens: {change}.") if rises else _("The screw eases: {change}.")
            return Line(text.filled(change=struggle_change(sight, self.amount)))
        return Line(
            _("The screw tightens, by a secret amount.")
            if rises
            else _("The screw eases, by a secret amount.")
        )
