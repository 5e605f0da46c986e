"""Tests, wounds and rounds. Dumpling has Physical 3, a first trait of Physical +3, and Health 12."""

from fractions import Fraction

import pytest

from oddtable import Refusal
from oddtable.games import frankengame
from oddtable.games.frankengame.game import GAME
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    table = Tabletop(GAME, "Ada", "Bo")
    table.ada.pick_character(name="Dumpling")
    table.bo.pick_character(name="Lefty Lefty")
    return table


def side(player, **terms):
    return {"character": player.character.id, **terms}


def roll(table, player, action, *faces):
    table.rig(*faces)
    player.roll_test(test=player.prompt.pool.test, action=action)


def test_quality_counts_for_nothing_without_an_action_success(table):
    table.gm.call_test(actor=side(table.ada))
    roll(table, table.ada, 1, 4, 6, 6)
    assert table.bo.last_entry.text == "Dumpling fails."
    table.gm.call_test(actor=side(table.ada, difficulty="easy"))
    roll(table, table.ada, 1, 4, 6, 6)
    assert table.bo.last_entry.text == "Dumpling does it: a typical success."


@pytest.mark.parametrize(
    ("rules", "outcome"),
    [
        ({}, "a typical success, 4 damage (Villager 6 → 2)."),
        (
            {"opposing_quality": "on_success"},
            "a strong success, 6 damage (Villager 6 → 0). Villager is down!",
        ),
        ({"damage": [1, 3]}, "a typical success, 3 damage (Villager 6 → 3)."),
    ],
)
def test_the_worked_attack_is_one_command_between_the_gms_characters(rules, outcome):
    table = Tabletop(GAME, rules=rules)
    trait = {"text": "Clubbing", "stat": "physical", "bonus": 1}
    brute = table.add("Brute", hidden=False, stats={"physical": 4}, traits=[trait])
    villager = table.add("Villager", hidden=False, health=6)
    table.rig(3, 5, 4, 5, 6, 5, 4)
    table.gm.call_test(
        kind="attack",
        actor={"character": brute, "trait": 0, "action": 2},
        opponent={"character": villager, "difficulty": "difficult", "action": 1},
    )
    assert table.gm.last_entry.lines[0].text == f"Brute hits Villager: {outcome}"


@pytest.mark.parametrize(("ties", "health"), [("aggressor", 1), ("opponent", 2)])
def test_attacking_a_new_minion_is_a_call_and_a_roll_under_the_rules_of_the_call(table, ties, health):
    table.gm.set_rules(rules={"ties": ties, "show_odds": False})
    table.gm.call_test(
        kind="attack", actor=side(table.ada), opponent={"minion": {"name": "Goose"}, "action": 2}
    )
    table.gm.set_rules(rules={"ties": "aggressor", "show_odds": True})
    roll(table, table.ada, 3, 5, 1, 1, 5, 1)
    assert table.named("Goose").sheet.health == health


def test_the_opponent_splits_first_and_sees_what_each_defence_lets_through(table):
    table.gm.call_test(kind="opposed", actor=side(table.ada), opponent=side(table.bo))
    assert [wait.what for wait in table.ada.view.waiting] == ["Waiting on Bo to resist"]
    test, odds = table.bo.prompt.pool.test, frankengame.odds(pool=3, against=3)
    with_trait = frankengame.odds(pool=6, against=3, rules={"damage": [1, 2, 3, 4, 5, 6]})
    assert [one.ranks for one in table.bo.prompt.slider.odds] == [
        one.best.ranks for one in with_trait.defences
    ]
    with pytest.raises(Refusal, match="opponent splits first"):
        table.ada.roll_test(test=test, action=1)
    table.bo.defend(test=test, action=0)
    assert table.ada.prompt.slider.odds == odds.defences[0].splits
    roll(table, table.ada, 1, 6, 1, 1, 6, 6, 6)
    assert table.bo.last_entry.text == "Dumpling gets the better of Lefty Lefty: a bare success."
    assert table.bo.sheet.health == table.bo.sheet.max_health
    assert table.bo.view.board.acted == (table.ada.character.id,)


def test_an_attack_by_the_gm_is_rolled_when_the_player_has_split(table):
    wolf = {"minion": {"name": "Wolf", "number": 3}}
    table.gm.call_test(kind="attack", actor=wolf, opponent=side(table.ada), best_splits=True)
    table.ada.defend(test=table.ada.prompt.pool.test, action=1)
    assert len(table.ada.last_entry.faces) == 6


def test_a_trait_must_suit_the_stat_and_the_gm_can_refuse_it(table):
    table.gm.call_test(actor=side(table.ada))
    about = {"test": table.ada.prompt.pool.test, "character": table.ada.character.id}
    with pytest.raises(Refusal, match="cannot help a Physical test"):
        table.ada.claim_trait(**about, trait=1)
    table.ada.claim_trait(**about, trait=0)
    assert table.ada.prompt.pool.size == 6
    table.gm.refuse_trait(**about)
    assert table.ada.prompt.pool.size == 3
    assert table.ada.prompt.pool.side.refused == table.ada.sheet.traits[:1]
    with pytest.raises(Refusal, match="does not help here"):
        table.ada.claim_trait(**about, trait=0)


def test_a_defence_left_to_the_table_allows_for_a_trait_and_then_stands(table):
    ogre = {"minion": {"name": "Ogre", "number": 3}}
    table.gm.call_test(kind="attack", actor=side(table.ada), opponent=ogre, best_splits=True)
    told = table.ada.prompt.defence
    assert told == "Ogre opposes with 0 action dice and 3 quality."
    assert table.bo.last_entry.text == f"Dumpling attacks Ogre. {told}"
    table.ada.claim_trait(test=table.ada.prompt.pool.test, character=table.ada.character.id, trait=0)
    assert table.ada.prompt.defence == told
    assert table.ada.prompt.slider.odds == frankengame.odds(pool=6, against=3).best.splits


def test_a_defence_that_has_to_be_made_again_is_told_again(table):
    table.gm.call_test(
        kind="attack", actor=side(table.ada), opponent={"minion": {"name": "Ogre"}}, best_splits=True
    )
    table.gm.correct(character=table.named("Ogre").id, sheet={"stats": {"physical": 6}})
    assert table.bo.last_entry.lines[-1].text == table.ada.prompt.defence


def test_a_defender_is_never_advised_to_roll_one_action_die_that_cannot_block(table):
    goose = {"minion": {"name": "Goose", "number": 2}}
    table.gm.call_test(kind="attack", actor=side(table.ada), opponent=goose)
    assert frankengame.odds(pool=3, against=2).best_defence == 1
    assert table.gm.prompt.splits[0].slider.best == 0


@pytest.mark.parametrize("damage", [[1, 2, 4, 6, 8, 10], [0, 0, 50], [1]])
def test_damage_has_no_bearing_on_a_test_that_is_no_attack(table, damage):
    table.gm.set_rules(rules={"damage": damage})
    assert table.gm.ask("call_odds", actor=side(table.ada, trait=0)).split.action == 3
    table.gm.call_test(actor=side(table.ada, trait=0))
    assert table.ada.prompt.slider.best == 3


@pytest.mark.parametrize(("face", "tone"), [(6, "bad"), (1, "good")])
def test_a_foes_blow_is_coloured_by_what_it_means_for_the_frank(table, face, tone):
    wolf = {"minion": {"name": "Wolf"}, "action": 2}
    table.rig(face, face)
    table.gm.call_test(kind="attack", actor=wolf, opponent=side(table.ada, action=0))
    assert table.ada.last_entry.lines[0].tone == tone


def test_a_foe_whom_a_call_reveals_makes_an_entrance(table):
    lurker = table.add("Lurker")
    table.gm.call_test(kind="attack", actor=side(table.ada), opponent={"character": lurker, "reveal": True})
    entrance = table.ada.last_entry.lines[0]
    assert (entrance.text, entrance.enters) == ("Enter Lurker.", (lurker,))


def test_a_call_can_reveal_its_foe_and_is_undone_by_its_own_name(table):
    lurker = {"character": table.add("Lurker"), "reveal": True}
    for foe, name in ((lurker, "Lurker"), ({"minion": {"name": "The miller"}}, "The miller")):
        table.gm.call_test(kind="attack", actor=side(table.ada), opponent=foe, best_splits=True)
        assert table.ada.prompt.slider.odds
        assert table.gm.view.undo.text == f"Dumpling attacks {name}. {table.ada.prompt.defence}"
        table.gm.undo()


def test_a_forecast_takes_two_sides(table):
    rat = {"minion": {"name": "Rat"}}
    assert table.gm.ask("call_odds", kind="attack", actor=rat, opponent=rat, best_splits=True).against == 2
    with pytest.raises(Refusal, match="oppose themselves"):
        table.gm.ask("call_odds", kind="attack", actor=side(table.ada), opponent=side(table.ada))


def test_a_player_proposes_and_the_gm_confirms(table):
    table.ada.propose_test(stat="physical", trait=0, what="Lift the cart")
    proposal = table.gm.prompt.proposals[0][0].id
    assert table.gm.ask("proposal_odds", proposal=proposal, terms={"allow_trait": False}).pool == 3
    table.gm.confirm_test(proposal=proposal, terms={"difficulty": "difficult"})
    assert (table.ada.prompt.pool.size, table.ada.prompt.slider.difficulty) == (6, "difficult")
    assert table.gm.prompt.proposals == ()


def test_a_hidden_opponent_is_someone_with_dice_and_nothing_else(table):
    lurker = table.add("Lurker", health=37)
    table.gm.call_test(kind="attack", actor=side(table.ada), opponent={"character": lurker, "action": 0})
    assert (table.ada.prompt.slider.odds, table.ada.prompt.foe_hidden) == ((), True)
    roll(table, table.ada, 3, 6, 6, 6)
    assert table.ada.last_entry.text == "Dumpling hits someone: a bare success, 1 damage."
    assert "Lurker 37 → 36" in table.gm.last_entry.text
    assert "Lurker" not in table.ada.everything_seen


def test_odds_can_be_kept_from_players(table):
    table.gm.set_rules(rules={"show_odds": False})
    table.gm.call_test(actor=side(table.ada))
    assert (table.ada.prompt.slider.odds, table.ada.prompt.slider.best) == ((), None)


def test_real_dice_are_typed(table):
    table.gm.set_rules(rules={"physical_dice": True})
    table.gm.call_test(actor=side(table.ada))
    table.ada.roll_test(test=table.ada.prompt.pool.test, action=2, faces=[1, 5, 4])
    assert (table.bo.last_entry.typed, table.bo.last_entry.text) == (
        True,
        "Dumpling does it: a weak success.",
    )


def test_whoever_splits_last_is_told_which_faces_to_type(table):
    table.gm.set_rules(rules={"physical_dice": True})
    wolf = {"minion": {"name": "Wolf"}, "action": 2}
    forecast = table.gm.ask("call_odds", kind="attack", actor=wolf, opponent=side(table.ada, action=0))
    assert forecast.faces == "5 faces: the actor’s 2 action, the opponent’s 3 quality"
    table.gm.call_test(kind="attack", actor=wolf, opponent=side(table.ada))
    assert table.ada.prompt.faces[2] == "5 faces: their 2 rolled one by one, your 2 action, your 1 quality"
    table.gm.undo()
    table.gm.call_test(kind="attack", actor=side(table.bo), opponent=side(table.ada))
    assert table.ada.prompt.faces == ()


def test_the_downed_neither_act_nor_oppose_until_healed(table):
    table.gm.correct(character=table.ada.character.id, sheet={"health": 0})
    with pytest.raises(Refusal, match="Dumpling is down"):
        table.gm.call_test(actor=side(table.ada))
    with pytest.raises(Refusal, match="Dumpling is down"):
        table.gm.call_test(kind="attack", actor=side(table.bo), opponent=side(table.ada))
    table.gm.heal(character=table.ada.character.id, amount=99)
    assert table.bo.last_entry.text == "Dumpling is stitched up and gets up (Health 0 → 12)."


def test_the_maximum_and_a_waiting_pool_follow_a_correction(table):
    table.gm.call_test(actor=side(table.ada))
    table.gm.correct(character=table.ada.character.id, sheet={"health": 5})
    table.gm.correct(character=table.ada.character.id, sheet={"stats": {"physical": 5}})
    assert (table.ada.sheet.health, table.ada.sheet.max_health, table.ada.sheet.health_die) == (5, 14, 6)
    assert table.ada.prompt.pool.size == 5


def test_a_round_ends_when_all_have_acted_or_the_gm_says_so(table):
    table.add("Lurker")
    table.gm.call_test(actor=side(table.ada))
    roll(table, table.ada, 1)
    table.bo.end_turn(round=1)
    assert table.ada.view.board.round == 2
    table.gm.end_round(round=2)
    assert table.ada.view.board.round == 3


def test_a_new_scene_starts_its_rounds_without_those_left_behind(table):
    table.add("Miller", hidden=False)
    table.gm.end_round(round=1)
    table.gm.add_scene(title="The road", open=True)
    board = table.gm.view.board
    assert (board.round, [name for _, name in board.to_act]) == (1, ["Dumpling", "Lefty Lefty"])


def test_a_roll_leaves_the_gms_forms_as_they_were(table):
    before = table.gm.prompt.calls
    table.gm.call_test(kind="attack", actor=side(table.ada), opponent=side(table.bo, action=0))
    roll(table, table.ada, 3, 6)
    assert table.gm.prompt.calls == before


def test_the_gm_asks_who_would_win(table):
    first = table.add("Brute", stats={"physical": 5}, health=3)
    second = table.add("Villager", health=2)
    assert table.gm.ask("fight_odds", first=first, second=second).win == Fraction(
        51712480253745, 53065411729201
    )
    with pytest.raises(Refusal, match="Only the GM"):
        table.ada.ask("fight_odds", first=first, second=second)
