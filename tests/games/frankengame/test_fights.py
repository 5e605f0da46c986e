"""Minions as a pack (K13), standing defences (K14) and bystanders (K15).

Dumpling has Physical 3, a first trait of Physical +3, and Health 12.
"""

import pytest

from oddtable import Refusal
from oddtable.games.frankengame.game import GAME
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop(GAME, "Ada", "Bo", start="now")
    table.ada.pick_character(name="Dumpling")
    table.bo.pick_character(name="Lefty Lefty")
    return table


def attacks(table):
    return [
        [table.state.character(one).name for one in test.characters] for test in table.state.board.pending
    ]


def end_turns(table, number=1):
    for player in table.players:
        player.end_turn(round=number)


def attack_on_dumpling(table, **terms):
    opponent = {"character": table.ada.character.id, **terms}
    table.gm.call_test(kind="attack", actor={"minion": {"name": "Goose"}}, opponent=opponent)
    return table.state.board.pending[0].opponent


def test_three_minions_enter_at_once_and_later_ones_take_the_next_letters(table):
    table.gm.add_minions(minion={"name": "Goose", "number": 3})
    assert table.ada.last_entry.text == "Enter Goose A, Goose B and Goose C."
    table.gm.add_minions(minion={"name": "Goose"}, count=2)
    assert (table.named("Goose C").sheet.health, table.named("Goose E").sheet.health) == (3, 2)


def test_minions_need_a_name_and_a_long_one_leaves_room_for_the_letter(table):
    with pytest.raises(Refusal, match="Give the minion a name"):
        table.gm.add_minions(minion={"name": " "})
    table.gm.add_minions(minion={"name": "G" * 80})
    assert table.state.cast[-1].name == "G" * 77 + "… C"


def test_defenders_answer_at_the_same_time_and_a_spare_minion_keeps_its_turn(table):
    table.gm.add_minions(minion={"name": "Goose"})
    table.gm.send(table.gm.prompt.minions_attack)
    assert attacks(table) == [["Goose A", "Dumpling"], ["Goose B", "Lefty Lefty"]]
    assert table.gm.prompt.minions_attack is None
    with pytest.raises(Refusal, match="No Frank is free"):
        table.gm.minions_attack(round=1)
    table.bo.defend(test=table.bo.prompt.pool.test, action=0)
    table.gm.send(table.gm.prompt.minions_attack)
    assert attacks(table) == [["Goose A", "Dumpling"], ["Goose C", "Lefty Lefty"]]


def test_a_minion_that_is_given_to_a_player_leaves_the_pack(table):
    table.gm.add_minions(minion={"name": "Goose"}, count=2)
    table.gm.give_character(character=table.named("Goose A").id, seat=table.ada.id)
    table.gm.minions_attack(round=1)
    assert attacks(table) == [["Goose B", "Lefty Lefty"]]


def test_a_frank_who_goes_to_the_gm_holds_up_neither_a_proposal_nor_the_round(table):
    table.ada.end_turn(round=1)
    table.bo.propose_test(stat="physical")
    table.gm.give_character(character=table.bo.character.id)
    assert (table.state.board.proposals, table.state.board.round) == ((), 2)


def test_a_player_who_is_given_another_frank_keeps_their_turn(table):
    table.ada.end_turn(round=1)
    table.gm.give_character(character=table.add("Spare"), seat=table.bo.id)
    assert (table.state.board.round, table.bo.character.name) == (1, "Spare")


def test_each_round_the_minions_begin_one_frank_further_on(table):
    table.gm.add_minions(minion={"name": "Goose"}, count=1)
    table.gm.end_round(round=1)
    table.gm.minions_attack(round=2)
    assert attacks(table) == [["Goose", "Lefty Lefty"]]


def test_with_standing_defences_the_whole_pack_is_rolled_at_once(table):
    for player in table.players:
        player.set_defence(stance="soften")
    table.gm.add_minions(minion={"name": "Goose", "number": 1})
    table.rig(*[6] * 30)
    table.gm.minions_attack(round=1)
    assert not table.state.board.pending
    assert [one.sheet.full_health - one.sheet.health for one in table.players] == [2, 1]


@pytest.mark.parametrize(
    ("stance", "trait", "split"),
    [("block", None, (3, 3)), ("even", None, (2, 3)), ("soften", None, (0, 3)), ("even", 0, (3, 6))],
)
def test_a_standing_defence_splits_the_pool(table, stance, trait, split):
    table.ada.set_defence(stance=stance, trait=trait)
    defence = attack_on_dumpling(table)
    assert (defence.action, defence.pool) == split


@pytest.mark.parametrize(("terms", "action"), [({"stat": "social"}, None), ({"action": 1}, 1)])
def test_it_gives_way_to_another_stat_or_to_the_gms_split(table, terms, action):
    table.ada.set_defence(stance="block")
    assert attack_on_dumpling(table, **terms).action == action


def test_it_can_be_taken_back(table):
    table.ada.set_defence(stance="block")
    table.ada.set_defence()
    assert attack_on_dumpling(table).action is None


def test_the_round_waits_for_the_villain_and_not_for_the_doctor(table):
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    end_turns(table)
    assert table.state.board.round == 1
    table.gm.end_turn(round=1, character=table.named("The Repossessor").id)
    assert table.state.board.round == 2


def test_no_round_begins_as_a_scene_closes_and_everyone_may_act_again(table):
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    end_turns(table)
    table.gm.close_scene()
    assert [line.text for line in table.ada.last_entry.lines] == ["The scene ends."]
    assert table.ada.prompt.end_turn


def test_a_bystander_who_is_attacked_is_waited_for_from_then_on(table):
    table.gm.open_scene(scene=table.state.scenes[0].id)
    end_turns(table)
    assert table.state.board.round == 2
    table.rig(*[1] * 5)
    table.gm.call_test(
        kind="attack",
        actor={"character": table.ada.character.id, "action": 1},
        opponent={"character": table.named("Bailiff Tallow").id, "action": 1},
    )
    table.bo.end_turn(round=2)
    assert table.state.board.round == 2


def test_a_foe_uses_its_trait_in_a_suggested_test(table):
    scene = table.state.scenes[-1].id
    table.gm.open_scene(scene=scene)
    struck, strikes, *_ = table.gm.prompt.calls.prepared
    assert (struck.foe_trait, strikes.foe_trait) == (None, 0)
    table.gm.call_suggested(scene=scene, suggestion=1, character=table.ada.character.id, foe_trait=0)
    assert table.state.board.pending[0].actor.pool == 6


def test_a_proposed_attack_begins_at_the_difficulties_that_the_scene_suggests(table):
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    for player, foe in ((table.ada, "The Repossessor"), (table.bo, "Doctor Krampf")):
        player.propose_test(kind="attack", stat="physical", against=table.named(foe).id)
    terms = [(one.difficulty, one.against_difficulty) for one in table.gm.prompt.terms]
    assert terms == [("easy", "difficult"), ("normal", "normal")]
