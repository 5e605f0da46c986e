"""Minions as a pack: several arrive at once, and all attack at once (K13)."""

from collections.abc import Iterator
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, all_of
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.seats import Party
from oddtable.core.terms import shorten
from oddtable.core.values import NAME_LIMIT, rotated
from oddtable.games.frankengame.play.calling import CallTest, Entrant, make_minion
from oddtable.games.frankengame.play.rounds import must_be_round, yet_to_act
from oddtable.games.frankengame.rules import PACK_LIMIT, USUAL_PACK, Difficulty
from oddtable.games.frankengame.sheet import Minion
from oddtable.games.frankengame.state import Character, CommandContext, Sight, State


class AddMinions(Command):
    """Bring on several minions that are alike. Each gets the name with a letter after it."""

    minion: Minion
    count: Annotated[int, Meta(ge=1, le=PACK_LIMIT)] = USUAL_PACK

    def decide(self, context: CommandContext) -> Iterator[Event]:
        made = []
        for name in islice(self._free_names(context.state), self.count):
            minion = yield from make_minion(context, replace(self.minion, name=name), "minion")
            made.append(minion.id)
        yield MinionsEntered(tuple(made))

    def _free_names(self, state: State) -> Iterator[str]:
        name, taken = self.minion.name.strip(), {one.name for one in state.cast}
        if not name or (self.count == 1 and name not in taken):
            yield name
        # Letters, because the log writes Health right after a name.
        suffixes = (" " + "".join(one) for size in count(1) for one in product(ascii_uppercase, repeat=size))
        names = (shorten(name, NAME_LIMIT - len(suffix)) + suffix for suffix in suffixes)
        yield from (one for one in names if one not in taken)


class MinionsAttack(Command):
    """Have each minion who has yet to act make a Physical attack, spread evenly over the Franks.

    A Frank answers one attack at a time. A minion who finds no Frank free keeps its turn.
    """

    round: int
    difficulty: Difficulty = "normal"
    against_difficulty: Difficulty = "normal"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_round(context, self.round)
        minions, attacked = ready_minions(context.state, context.party), list[str]()
        if not minions:
            raise TooLate(_("No minion has a turn left this round."))
        for minion in minions:
            if targets := free_franks(context.state, context.party):
                attacked.append(min(targets, key=attacked.count))
                actor = Entrant(minion.id, difficulty=self.difficulty)
                frank = Entrant(attacked[-1], difficulty=self.against_difficulty)
                yield from CallTest(actor, "attack", frank, best_splits=True).decide(context)
        if not attacked:
            raise Refusal(_("No Frank is free to be attacked: each is down, or in a test already."))


def free_franks(state: State, party: Party) -> list[str]:
    """Each round begins one Frank further on, so that the same ones are not always attacked first."""
    franks = rotated(state.party_characters(party), state.board.round - 1)
    return [one.id for one in franks if not (one.sheet.down or state.board.roll_of(one.id))]


def ready_minions(state: State, party: Party) -> list[Character]:
    board, foes = state.board, (one for one in yet_to_act(state, party) if not one.seat)
    return [one for one in foes if one.id in board.minions and not board.roll_of(one.id)]


class MinionsEntered(Event, tag="minions_entered"):
    characters: tuple[str, ...]

    def log_line(self, sight: Sight) -> Line:
        names = all_of([sight.name(one) for one in self.characters])
        return Line(_("Enter {names}.", names=names), enters=self.characters)
