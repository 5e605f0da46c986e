"""Frankengame played by the table: stand-ins, an evening with no GM, and the coached lesson."""

import pytest

from oddtable.core.autoplay import temperament
from oddtable.core.probability import percent
from oddtable.core.refusal import TooLate
from oddtable.games.frankengame.game import GAME
from oddtable.games.frankengame.play.rolling import TestRolled as Rolled
from oddtable.table.content import ready_made
from tests.contract.every_roll import last
from tests.tabletop import Tabletop

STATS = {"physical": 3, "mental": 3, "social": 2}


def choose(player, label=""):
    """Takes the first option that begins like this, and lets the table answer."""
    key, at = next(
        (choice.key, at)
        for choice in player.view.choices
        for at, (words, _) in enumerate(choice.options)
        if words.startswith(label)
    )
    player.choose(key=key, option=at)
    player.tabletop.autoplay()


def hand_in(player, word):
    slips = [{"text": f"{word} {bonus}", "stat": "mental", "bonus": bonus} for bonus in (1, 2, 3)]
    player.quick_start(stats=STATS, slips=slips)
    player.tabletop.autoplay()


def begun(*franks):
    table = Tabletop(GAME, *franks[1:], start="no_gm")
    for player, frank in zip(table.players, franks, strict=True):
        player.pick_character(name=frank)
    choose(table.players[0], "Begin")
    return table


def play_to_the_end(table, *players):
    """Each takes the first thing on offer, and rolls one action die."""
    while not table.state.ended:
        player = next(one for one in players if one.view.choices or hasattr(one.prompt, "slider"))
        if hasattr(player.prompt, "slider"):
            split = player.defend if player.prompt.slider.opposing else player.roll_test
            split(test=player.prompt.pool.test, action=1)
            table.autoplay()
        else:
            choose(player)


def test_stand_ins_claim_a_trait_and_the_bold_risk_more_than_the_careful():
    actions = {}
    for frank in ready_made(GAME):
        table = Tabletop(GAME, "Ada")
        table.ada.pick_character(name=frank.name)
        sheet = {"stats": {"physical": 5}, "traits": [{"text": "Heaving", "stat": "physical", "bonus": 3}]}
        table.gm.correct(character=table.ada.character.id, sheet=sheet)
        table.ada.set_stand_in()
        table.gm.call_test(actor={"character": table.ada.character.id})
        table.autoplay()
        side = last(table, Rolled).test.actor
        assert side.pool == 8
        actions[temperament(table.ada.character)] = side.action
    assert actions["bold"] < actions["selfish"] < actions["careful"]


def test_with_no_gm_players_judge_one_anothers_slips_and_the_pot_opens_by_itself():
    table = Tabletop(GAME, "Bo", "Cy", start="no_gm")
    ada, bo, cy = table.players
    hand_in(ada, "Knitting")
    assert "Knitting 1" in bo.view.choices[0].question
    assert "Knitting" not in cy.everything_seen
    assert not ada.view.choices
    choose(bo, "Force it")
    choose(cy, "Approve them all")
    hand_in(bo, "Yodelling")
    choose(ada, "Approve them all")
    assert table.state.board.pot is None
    cy.pick_character(name="Dumpling")
    table.autoplay()
    assert (table.state.board.pot.queue, len(table.state.board.pot.slips)) == ((ada.id, bo.id), 5)


def test_a_lone_player_draws_from_three_slips_of_the_tables_too_and_reaches_an_ending():
    table = Tabletop(GAME, start="no_gm")
    [ada] = table.players
    hand_in(ada, "Knitting")
    assert len(table.state.board.pot.slips) == 6
    while pot := table.state.board.pot:
        ada.draw_slip(pot=pot.id)
    ada.roll_health()
    ada.name_frank(name="Mortimer")
    play_to_the_end(table, ada)
    assert table.state.progress.ending


@pytest.mark.parametrize("test", ["Burst the straps", "Work out where", "Make the bailiff talk"])
def test_an_option_quotes_the_dice_and_the_chance_that_its_slider_opens_on(test):
    ada = begun("Dumpling", "Lefty Lefty").players[0]
    [note] = [note for words, note in ada.view.choices[0].options if words.startswith(test)]
    choose(ada, test)
    slider = ada.prompt.slider
    [opening] = [one for one in slider.odds if one.action == slider.start]
    terms, _about, chance_and_trait = note.partition(" · about ")
    assert f"{slider.size} dice" in terms
    assert "+" not in terms
    assert chance_and_trait.split(" · ")[0] == percent(1 - opening.fail)


def test_something_else_is_tried_on_ones_turn_and_judged_by_another():
    table = begun("Dumpling", "Lefty Lefty")
    ada, bo = table.players
    with pytest.raises(TooLate):
        bo.propose_test(stat="social")
    ada.propose_test(stat="physical", what="Eat the stickers")
    assert "Eat the stickers" in bo.view.choices[0].question
    choose(bo, "Difficult")
    assert ada.prompt.slider.difficulty == "difficult"
    table.rig(1)
    ada.roll_test(test=ada.prompt.pool.test, action=1)
    assert "You get a second sticker" in bo.everything_seen


def test_the_foe_acts_after_the_franks_and_the_downed_spend_a_turn_getting_up():
    table = begun("Dumpling", "Lefty Lefty")
    while table.state.open_scene is None or table.state.open_scene.title != "A Mob, by Appointment":
        acting = next(one for one in table.players if one.view.choices)
        if table.state.open_scene:
            acting.end_turn(round=table.state.board.round)
            table.autoplay()
        else:
            choose(acting)
    for player in reversed(table.players):
        player.end_turn(round=1)
    table.autoplay()
    [prod] = table.state.board.pending
    assert (prod.actor.character, prod.attack) == (table.named("The Tuesday Mob").id, True)
    victim = next(one for one in table.players if one.character.id == prod.opponent.character)
    table.gm.correct(character=victim.character.id, sheet={"health": 1})
    table.rig(*[6] * prod.actor.pool)
    victim.defend(test=prod.id, action=0)
    assert victim.sheet.down
    choose(victim, "Pull yourself together")
    assert victim.sheet.health == (victim.sheet.max_health + 1) // 2
    assert not victim.view.choices


def test_play_goes_on_when_one_leaves_in_the_middle_of_a_roll_and_another_comes_late():
    table = begun("Dumpling", "Lefty Lefty")
    ada, bo = table.players
    ada.end_turn(round=1)
    choose(bo)
    ada.remove_seat(seat=bo.id)
    table.autoplay()
    cy = table.join("Cy")
    cy.pick_character(name="Professor Gherkin")
    play_to_the_end(table, ada, cy)
    assert table.state.progress.ending


def test_a_new_gm_who_follows_the_coach_gets_through_the_first_scene():
    table, tips = Tabletop(GAME, start="lesson"), []
    table.autoplay()
    scene = table.state.scenes[0].id
    while tip := table.gm.view.story.coaching:
        tips.append(tip)
        if "Begin" in tip:
            table.gm.open_scene(scene=scene)
        elif "what comes of it" in tip:
            table.gm.finish_scene(scene=scene)
        elif "foe’s move" in tip:
            table.gm.send(table.gm.prompt.foe_move[1])
        else:
            suggestion = 2 if "Try an attack" in tip else 0
            table.gm.call_suggested(scene=scene, suggestion=suggestion, character=table.gm.prompt.up_next)
        table.autoplay()
    assert table.state.scenes[0].status == "played"
    assert len(set(tips)) >= 6
