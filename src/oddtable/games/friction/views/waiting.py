"""Whom the table is waiting for."""

from collections.abc import Iterator

from oddtable.core.messages import _, all_of
from oddtable.core.waiting import Wait
from oddtable.games.friction.play.acting import SkipPlayer
from oddtable.games.friction.play.improvising import PressOn
from oddtable.games.friction.play.quarrels import DropQuarrel
from oddtable.games.friction.state import Attempt, Character, Sight, owing_struggle_die


def waiting(sight: Sight) -> Iterator[Wait]:
    state, board = sight.state, sight.state.board
    for quarrel in board.pending:
        rival = state.character(quarrel.rival)
        seat = rival.player(sight.party)
        what = (
            _("Waiting on {who} to answer a quarrel")
            if seat
            else _("Waiting on {who} to drop the quarrel with {name}", name=rival.name)
        )
        yield Wait(seat, what, cancel=DropQuarrel(quarrel.id), cancel_label=_("Drop the quarrel"))
    if board.late and (late := owing_struggle_die(sight)):
        what = _("Waiting on {who} for the Struggle die of {names}", names=all_of(one.name for one in late))
        yield Wait(None, what)
    if board.attempt:
        yield from _scene_waits(sight, board.attempt)
    elif board.no_but_owed:
        what = _("Waiting on {who} for a “no, but”")
        yield Wait(None, what, skip=PressOn(), skip_label=_("Go on without one"))
    elif board.phase == "gathering":
        unmade = [seat for seat in sight.party.players if not state.character_of(seat.id)]
        yield from (Wait(seat.id, _("Waiting on {who} for a character")) for seat in unmade)
        if sight.party.players and not unmade:
            yield Wait(None, _("Waiting on {who} to roll the Struggle"))


def _scene_waits(sight: Sight, attempt: Attempt) -> list[Wait]:
    """Nobody is asked to be done until the dice are in, since the next success would ask them again."""
    to_roll, deciding = awaited(sight, attempt)
    slow, what, label = to_roll, _("Waiting on {who} to roll"), _("Sit them out")
    if not to_roll:
        slow, what, label = deciding, _("Waiting on {who} to be done"), _("Mark done")
    waits = [Wait(one.seat, what, SkipPlayer(attempt.id, one.id), skip_label=label) for one in slow]
    return waits or [Wait(None, _("Waiting on {who} to resolve the scene"))]


def awaited(sight: Sight, attempt: Attempt) -> tuple[list[Character], list[Character]]:
    """Those who have yet to roll, and those who have rolled and are still deciding."""
    characters = [one for one in sight.party_characters if attempt.waits_for(one.id)]
    to_roll = [one for one in characters if attempt.rolls_left(one.id)]
    return to_roll, [one for one in characters if not attempt.rolls_left(one.id)]
