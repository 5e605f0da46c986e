"""With no GM: the moves that need no judgement. The Franks take turns, and then each foe acts (K17)."""

from oddtable.core.commands import Command
from oddtable.core.dice import Dice
from oddtable.core.seats import Party
from oddtable.games.frankengame.play.advice import best_split
from oddtable.games.frankengame.play.calling import CallSuggested, CallTest, Entrant
from oddtable.games.frankengame.play.judging import pot_move
from oddtable.games.frankengame.play.plan import planned_tests
from oddtable.games.frankengame.play.rolling import split_command
from oddtable.games.frankengame.play.rounds import EndRound, foes_to_act, is_foes_turn, turn_order
from oddtable.games.frankengame.state import Character, Sight, State


def referee(sight: Sight, dice: Dice) -> Command | None:
    state, party = sight.state, sight.party
    if state.board.drafts and (command := pot_move(state, party)):
        return command
    for test in state.board.pending:
        if not sight.player_of(test.to_split.character):
            return split_command(test, best_split(test, state))
    if not is_foes_turn(state, party):
        return None
    if move := foe_move(state, party):
        return move[1]
    # A round ends by itself, unless the last Frank to act has left the table.
    return EndRound(state.board.round) if turn_order(state, party) else None


def foe_move(state: State, party: Party) -> tuple[Character, Command] | None:
    """The next foe to act, and its planned move or else a plain attack. Each picks on a different Frank."""
    board, scene, foes = state.board, state.open_scene, foes_to_act(state, party)
    targets = [one for one in turn_order(state, party) if not one.sheet.down]
    if not (scene and foes and targets):
        return None
    foe, target = foes[0], targets[(board.round + len(board.acted)) % len(targets)]
    if moves := [one for one in planned_tests(state) if one.test.foe_acts and one.foe is foe]:
        at, test, _foe = moves[(board.round - 1) % len(moves)]
        return foe, CallSuggested(scene.id, at, target.id, foe_trait=foe.sheet.best_trait(test.stat))
    attacker = Entrant(foe.id, trait=foe.sheet.best_trait("physical"))
    return foe, CallTest(attacker, "attack", Entrant(target.id), best_splits=True)
