"""With no GM: the moves that need no judgement. The Franks take turns, and then each foe acts (K17)."""

from oddtable.core.commands import Command
from oddtable.core.dice import Dice
from oddtable.core.foes import Foes
from oddtable.core.seats import Party
from oddtable.games.frankengame.play.advice import as_foreseen, best_split
from oddtable.games.frankengame.play.calling import CallSuggested, CallTest, Entrant
from oddtable.games.frankengame.play.judging import pot_move
from oddtable.games.frankengame.play.rolling import Defend, RollTest
from oddtable.games.frankengame.play.rounds import (
    EndRound,
    frank_to_act,
    is_bystander,
    scene_is_in_play,
    turn_order,
    yet_to_act,
)
from oddtable.games.frankengame.state import Character, Sight, State


def referee(sight: Sight, dice: Dice) -> Command | None:
    state, party, board = sight.state, sight.party, sight.state.board
    if board.drafts and (command := pot_move(state, party)):
        return command
    for test in board.pending:
        if not sight.player_of(test.to_split.character):
            return (Defend if test.defending else RollTest)(test.id, best_split(as_foreseen(test, state)))
    if board.pending or not scene_is_in_play(state) or frank_to_act(state, party):
        return None
    if move := foe_move(state, party):
        return move[1]
    # A round ends by itself, unless the last Frank to act has left the table.
    return EndRound(board.round) if turn_order(state, party) else None


def foe_move(state: State, party: Party) -> tuple[Character, Command] | None:
    """The next foe to act, and its planned move or else a plain attack. Each picks on a different Frank."""
    board, scene = state.board, state.open_scene
    targets = [one for one in turn_order(state, party) if not one.sheet.down]
    foes = (one for one in yet_to_act(state, party) if not (one.seat or is_bystander(state, one)))
    foe = next(foes, None)
    if not (scene and foe and targets):
        return None
    target, names = targets[(board.round + len(board.acted)) % len(targets)], Foes(state.cast)
    tests = enumerate(scene.plan.tests)
    if planned := [(at, one) for at, one in tests if one.foe_acts and names.named(one.against, scene) is foe]:
        at, test = planned[(board.round - 1) % len(planned)]
        return foe, CallSuggested(scene.id, at, target.id, foe_trait=foe.sheet.best_trait(test.stat))
    attacker = Entrant(foe.id, trait=foe.sheet.best_trait("physical"))
    return foe, CallTest(attacker, "attack", Entrant(target.id), best_splits=True)
