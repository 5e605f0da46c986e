"""With no Judge: whose turn it is, and the moves that need no judgement (F12)."""

from collections.abc import Iterator

from oddtable.core.cast import bring_on
from oddtable.core.commands import Command
from oddtable.core.dice import Dice
from oddtable.core.events import Event
from oddtable.core.refusal import Refusal
from oddtable.core.state import Scene
from oddtable.core.values import rotated
from oddtable.games.freaks.play.requests import DropRequest
from oddtable.games.freaks.play.sides import next_side
from oddtable.games.freaks.play.stand_in import declare_or_roll
from oddtable.games.freaks.play.suggestions import (
    longest_untempted,
    next_temptation,
    suggested_call,
    suggested_foe,
    unused_temptations,
)
from oddtable.games.freaks.state import Character, Plan, Sight, State, Suggestion


def referee(sight: Sight, dice: Dice) -> Command | None:
    state = sight.state
    for action in state.board.pending:
        side = next_side(action, sight)
        if sight.player_of(side.character) is None:
            usable = state.character(side.character).sheet.usable_assets(side.refused)
            return declare_or_roll(action, side, (usable[0].name,) if usable and not side.declared else ())
    for request in state.board.requests:
        if sight.player_of(request.character) is None:
            return DropRequest(request.id)
    scene, freak = state.open_scene, whose_turn(sight)
    return before_turn(sight, scene, freak) if scene and freak else None


def before_turn(sight: Sight, scene: Scene[Plan], freak: Character) -> Command | None:
    """What must befall the party before this freak is asked what they do."""
    return None if sight.state.board.over else _trouble(sight, scene) or _temptation(sight, scene, freak)


def whose_turn(sight: Sight) -> Character | None:
    """Nobody's while a roll or a temptation waits, or once the scene is decided."""
    state, board = sight.state, sight.state.board
    if board.pending or board.is_tempting or state.progress.result or state.open_scene is None:
        return None
    party = _party(sight)
    # If the last who had yet to act has left, the round goes on for the others.
    return next((one for one in party if one.id not in state.progress.acted), party[0] if party else None)


def _party(sight: Sight) -> list[Character]:
    """The freaks who can act, beginning with whoever has waited longest."""
    order = sight.state.board.turns
    party = [one for one in sight.party_characters if not one.sheet.down]
    return sorted(party, key=lambda one: order.index(one.id) if one.id in order else -1)


def playable(
    state: State, scene: Scene[Plan], *, saves: bool
) -> Iterator[tuple[Suggestion, Character | None]]:
    """The scene's suggested saves or its other rolls, each with its foe, unless the foe is gone or down."""
    for roll in scene.plan.rolls:
        if roll.save != saves:
            continue
        try:
            foe = suggested_foe(state, scene, roll)
        except Refusal:
            continue
        if not (foe and foe.sheet.down):
            yield roll, foe


def entrances(state: State) -> Iterator[Event]:
    """A scene's foes come on as it opens, before any roll names them. One whom an outcome reveals waits."""
    scene = state.open_scene
    assert scene
    kept_back = [one.reveal for one in scene.outcomes]
    foes = [foe.id for saves in (False, True) for _roll, foe in playable(state, scene, saves=saves) if foe]
    return bring_on(state, foes + [one for one in scene.lurking if one not in kept_back])


def _trouble(sight: Sight, scene: Scene[Plan]) -> Command | None:
    """After each round, the next of the scene's saves falls on whoever holds the most black stones."""
    state, made = sight.state, sight.state.board.so_far.saves
    if made >= state.progress.rounds or not (saves := list(playable(state, scene, saves=True))):
        return None
    roll, foe = saves[made % len(saves)]
    party = rotated(_party(sight), made)
    return suggested_call(roll, max(party, key=lambda one: one.sheet.black_stones), foe)


def _temptation(sight: Sight, scene: Scene[Plan], freak: Character) -> Command | None:
    """Up to half the party are tempted, each before their first turn. With none written, only one is."""
    board, progress = sight.state.board, sight.state.progress
    if progress.rounds:
        return None
    party = _party(sight)
    left = min((len(party) + 1) // 2, len(scene.temptations) or 1) - len(board.so_far.temptations)
    if left <= 0 or freak not in longest_untempted(board, party)[:left]:
        return None
    return next_temptation(board, freak, next(iter(unused_temptations(board, scene)), ""))
