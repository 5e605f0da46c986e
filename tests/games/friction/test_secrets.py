"""Numbers are secret if two tables that differ only in them look the same to a player."""

from random import Random

import pytest

from oddtable import Refusal, to_json
from oddtable.core.visibility import Sight
from tests.games.friction.tables import outcome, scene_at, under_way


def reply(player, command):
    try:
        player.send(command)
    except Refusal as refusal:
        return str(refusal)
    return player.everything_seen


def answer(player, **question):
    try:
        return to_json(player.ask(**question))
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("must_hurt", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_players_do_tells_one_secret_weight_from_another(seed, must_hurt):
    rules = {"secret_weight": True, "hinder_must_hurt": must_hurt, "hinders_per_scene": 3}
    tables, random = [scene_at(weight, **rules) for weight in (1, 3, 4, 12)], Random(seed)
    scene = {"scene": tables[0].scene}
    commands = [
        {"type": "act", "approach": "power", "what": "I swing.", **scene},
        {"type": "hinder", "how": "I sneeze.", **scene},
        {"type": "spend", **scene},
        {"type": "tick_done", "successes": 2, **scene},
    ]
    for _ in range(25):
        seat, command = random.randrange(3), random.choice(commands)
        assert len({reply(table.players[seat], command) for table in tables}) == 1
    for question in (
        {"type": "opening_odds", **scene},
        {"type": "adventure_odds"},
        {"type": "propose_weights"},
    ):
        assert {answer(table.ada, **question) for table in tables} == {"Only the GM can do that."}


@pytest.mark.parametrize(("weight", "result", "resource"), [(4, "minor", 2), (2, "critical", 1)])
def test_a_sealed_hinder_pays_if_it_hurt_and_is_otherwise_taken_back(weight, result, resource):
    table = scene_at(weight, successes=4, secret_weight=True, hinder_must_hurt=True)
    table.bo.hinder(scene=table.scene, how="I sneeze.")
    assert (table.bo.prompt.reading.successes, table.bo.sheet.resource) == (3, 1)
    assert (outcome(table), table.bo.sheet.resource) == (result, resource)
    assert f"{5 - resource} successes" in table.bo.last_entry.text


def test_a_secret_weight_is_told_when_the_scene_is_resolved_and_not_again_by_an_undo():
    table = scene_at(6, successes=2, secret_weight=True)
    outcome(table)
    assert table.bo.view.board.results[0].weight == 6
    assert table.bo.last_entry.lines[0].working.endswith("against Weight 6.")
    table.gm.undo()
    assert table.bo.last_entry.text == "Undone: “Scene 1” is a failure: 2 successes."


def test_the_reserve_and_the_weights_ahead_are_the_gms():
    tables = [under_way(1, 1), under_way(1, 1)]
    for table, weight in zip(tables, (2, 7), strict=True):
        table.gm.set_weights(weights={table.state.scenes[1].id: weight})
        table.gm.begin_scene(scene=table.state.scenes[0].id)
    assert tables[0].ada.everything_seen == tables[1].ada.everything_seen


def test_a_stake_shows_nowhere_until_the_dice_fall():
    seen = set()
    for stake in (0, 1):
        table = scene_at(5)
        ash, birch = table.ada.character.id, table.bo.character.id
        table.ada.pick_quarrel(rival=birch, approach="power", what="Mine!", stake=stake)
        odds = answer(table.bo, type="challenge_odds", character=birch, rival=ash, approach="power")
        before_undo = table.bo.everything_seen
        table.gm.undo()
        seen.add((before_undo, odds, table.bo.everything_seen))
    assert len(seen) == 1


def board_seen_by(table, player):
    return Sight(table.state, table.table.party, player.view.you).state.board


@pytest.mark.parametrize(("secret", "struggle", "weights"), [(False, 19, [5]), (True, None, [])])
def test_a_players_board_holds_no_weight_but_a_public_open_one(secret, struggle, weights):
    table = scene_at(5, secret_weight=secret)
    board = board_seen_by(table, table.ada)
    assert (board.struggle, list(board.weights.values())) == (struggle, weights)


def test_a_stake_is_on_the_boards_of_the_challenger_and_the_gm_alone():
    table = scene_at(5)
    table.ada.pick_quarrel(rival=table.bo.character.id, approach="power", what="Mine!", stake=1)
    boards = [board_seen_by(table, player) for player in (table.gm, *table.players)]
    assert [board.pending[0].challenger.stake for board in boards] == [1, 1, 0, 0]
