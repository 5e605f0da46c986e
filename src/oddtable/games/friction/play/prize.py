"""The prize, which only one player can hold (E11)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, OptionalName, find
from oddtable.games.friction.state import Board, CommandContext, Prize, Sight, State


class SetPrize(Command):
    """Name the adventure's prize, and say who holds it. An empty `name` takes it out of play."""

    name: OptionalName
    holder: Annotated[Id | None, Meta(description="A player's character. Left out, nobody holds it.")] = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if self.holder is not None and context.character(self.holder, "holder").seat is None:
            raise Refusal(_("Only a player's character can hold the prize."), "holder")
        yield from name_prize(context.state, self.name)
        yield from pass_prize(context.state, self.holder)


def name_prize(state: State, name: str) -> Iterator[Event]:
    prize = state.board.prize
    if name.strip() != (prize.name if prize else ""):
        yield PrizeNamed(name.strip())


def pass_prize(state: State, character_id: str | None) -> Iterator[Event]:
    if state.board.prize and state.board.prize.holder != character_id:
        yield PrizePassed(character_id)


def snatch_prize(state: State, character_id: str) -> Iterator[Event]:
    """Whoever hinders takes a prize that nobody holds."""
    if state.board.loose_prize and find(state.cast, character_id):
        yield PrizePassed(character_id)


def why_not_for_prize(board: Board, challenger: str, rival: str) -> str | None:
    if board.prize is None or board.phase == "ended":
        return _("No prize is in play.")
    if board.prize.holder == challenger:
        return _("You already hold the prize.")
    if board.prize.holder not in (None, rival):
        return _("A quarrel for the prize is with whoever holds it.")
    if challenger in board.prize.tried:
        return _("You have had your try for the prize. You get another when the next scene opens.")
    return None


class PrizeNamed(Event, tag="prize_named"):
    """A prize that is only renamed stays with its holder."""

    name: str

    def evolve(self, state: State) -> State:
        prize = replace(state.board.prize or Prize(""), name=self.name)
        return state.with_board(prize=prize if self.name else None)

    def log_line(self, sight: Sight) -> Line:
        if not self.name:
            return Line(_("The prize is out of play."))
        return Line(_("There is a prize, and only one of you can have it: {prize}.", prize=self.name))


class TryUsed(Event, tag="try_used"):
    """The character has had their try for the prize, until the next scene opens."""

    character: str

    def evolve(self, state: State) -> State:
        if prize := state.board.prize:
            return state.with_board(prize=replace(prize, tried=(*prize.tried, self.character)))
        return state


class PrizePassed(Event, tag="prize_passed"):
    character: str | None

    def evolve(self, state: State) -> State:
        return state.with_board(prize=replace(state.board.known_prize, holder=self.character))

    def log_line(self, sight: Sight) -> Line:
        prize = sight.state.board.known_prize
        if self.character is None:
            return Line(_("Nobody holds {prize} now.", prize=prize.name))
        text = _("{name} takes {prize}.")
        if prize.holder:
            text = _("{name} takes {prize} from {loser}.", loser=sight.name(prize.holder))
        return Line(text.filled(name=sight.name(self.character), prize=prize.name), tone="good")

    def concerns(self, state: State) -> str | None:
        loser = find(state.cast, state.board.known_prize.holder)
        return loser.seat if loser else None
