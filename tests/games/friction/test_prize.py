"""The prize, and what a quarrel is over (E11)."""

import pytest

from oddtable import Refusal
from oddtable.games.friction.game import GAME
from tests.games.friction.tables import gathered, scene_at, under_way
from tests.tabletop import Tabletop

# Birch's 2 dice of Power, then Ash's 4.
WIN, DRAW, LOSS = (6, 6, 5, 1, 1, 1), (6, 1, 5, 1, 1, 1), (1, 1, 5, 1, 1, 1)


def holder(table):
    return table.cy.view.board.prize.held_by


def challenge(player, rival, **terms):
    player.pick_quarrel(rival=rival.character.id, approach="power", spoken=True, **terms)
    return rival.prompt.quarrel


def quarrel(table, faces, **terms):
    """Birch challenges Ash."""
    pending = challenge(table.bo, table.ada, **terms)
    table.rig(*faces)
    table.ada.answer_quarrel(quarrel=pending, approach="power", spoken=True)


@pytest.fixture
def table():
    """Ash holds the crown."""
    table = under_way(5, 14)
    table.gm.set_prize(name="the crown", holder=table.ada.character.id)
    return table


def test_the_starter_adventures_prize_appears_with_its_first_scene():
    table = Tabletop(GAME, "Ada", start="now")
    table.ada.pick_character(name="Unit Nine")
    table.gm.roll_struggle()
    assert table.ada.view.board.prize is None
    table.gm.begin_scene(scene=table.state.scenes[0].id)
    assert table.ada.prompt.temptation.loose_prize == table.ada.view.board.prize.name == "the Golden Oilcan"


def test_a_scenes_prize_does_not_replace_the_one_in_play(table):
    table.gm.add_scene(title="The vault", plan={"prize": "the key"}, open=True)
    assert (table.state.board.prize.name, holder(table)) == ("the crown", "Ash")


def test_the_first_to_hinder_takes_a_prize_that_nobody_holds():
    table = scene_at(5, successes=4)
    table.gm.set_prize(name="the crown")
    table.bo.hinder(scene=table.scene, spoken=True)
    assert "Birch takes the crown." in table.cy.last_entry.text
    table.cy.hinder(scene=table.scene, spoken=True)
    assert holder(table) == "Birch"


@pytest.mark.parametrize(("weight", "taker"), [(4, "Birch"), (9, None)])
def test_a_hinder_that_is_judged_at_the_end_takes_the_prize_only_if_it_hurt(weight, taker):
    table = scene_at(weight, successes=4, secret_weight=True, hinder_must_hurt=True)
    table.gm.set_prize(name="the crown")
    table.bo.hinder(scene=table.scene, spoken=True)
    assert holder(table) is None
    table.gm.resolve_scene(scene=table.scene)
    assert holder(table) == taker


@pytest.mark.parametrize(("faces", "keeper"), [(WIN, "Birch"), (DRAW, "Ash"), (LOSS, "Ash")])
def test_the_prize_changes_hands_only_if_the_challenger_wins(table, faces, keeper):
    quarrel(table, faces, for_prize=True)
    assert holder(table) == keeper


def test_a_quarrel_over_something_else_names_it_and_leaves_the_prize(table):
    quarrel(table, WIN, over="the top bunk")
    assert table.cy.log[-2].text.startswith("Birch picks a quarrel with Ash over the top bunk, using Melee.")
    assert holder(table) == "Ash"


def test_a_holder_who_backs_down_gives_the_prize_up(table):
    table.ada.drop_quarrel(quarrel=challenge(table.bo, table.ada, for_prize=True))
    assert "Birch takes the crown from Ash." in table.cy.last_entry.text


@pytest.mark.parametrize("seat", ["bo", "gm"])
def test_a_challenge_that_is_withdrawn_moves_nothing_and_uses_up_no_try(table, seat):
    getattr(table, seat).drop_quarrel(quarrel=challenge(table.bo, table.ada, for_prize=True))
    assert holder(table) == "Ash"
    assert table.bo.prompt.quarrels.prize_rivals == ((table.ada.character.id, "Ash"),)


def test_each_player_has_one_try_for_the_prize_until_the_next_scene_opens(table):
    quarrel(table, LOSS, for_prize=True)
    with pytest.raises(Refusal, match="You have had your try"):
        challenge(table.bo, table.ada, for_prize=True)
    table.gm.begin_scene(scene=table.state.scenes[0].id)
    quarrel(table, WIN, for_prize=True)
    assert holder(table) == "Birch"


def test_a_quarrel_for_the_prize_is_against_its_holder(table):
    with pytest.raises(Refusal, match="with whoever holds it"):
        challenge(table.bo, table.cy, for_prize=True)
    with pytest.raises(Refusal, match="You already hold"):
        challenge(table.ada, table.cy, for_prize=True)
    table.gm.set_prize(name="")
    with pytest.raises(Refusal, match="No prize is in play"):
        challenge(table.bo, table.ada, for_prize=True)


def test_a_prize_that_a_third_player_has_gained_meanwhile_is_not_won(table):
    pending = challenge(table.bo, table.ada, for_prize=True)
    table.gm.set_prize(name="the crown", holder=table.cy.character.id)
    table.ada.drop_quarrel(quarrel=pending)
    assert holder(table) == "Cedar"


@pytest.mark.parametrize("command", ["remove_character", "give_character"])
def test_a_holder_who_leaves_the_story_or_goes_to_the_gm_drops_the_prize(table, command):
    table.gm.send({"type": command, "character": table.ada.character.id})
    assert table.state.board.loose_prize == "the crown"


def test_the_gms_characters_cannot_hold_it():
    table = gathered()
    with pytest.raises(Refusal, match="Only a player's character"):
        table.gm.set_prize(name="the crown", holder=table.add("Troll"))


def test_the_reckoning_has_the_holder_and_the_quarrels_and_the_next_adventure_neither(table):
    quarrel(table, LOSS, over="the top bunk")
    quarrel(table, DRAW)
    quarrel(table, WIN, for_prize=True)
    table.gm.end_adventure()
    assert holder(table) == "Birch"
    assert [(one.names, one.over, one.draw) for one in table.cy.view.board.quarrels] == [
        (("Ash", "Birch"), "the top bunk", False),
        (("Birch", "Ash"), "", True),
        (("Birch", "Ash"), "the crown", False),
    ]
    assert "Ash beat Birch over the top bunk.\nBirch and Ash drew.\n" in table.cy.last_entry.text
    assert table.cy.last_entry.text.endswith("Birch walks away with the crown.")
    table.gm.next_adventure()
    assert (table.state.board.prize, table.state.board.past_quarrels) == (None, ())


def test_ending_the_adventure_resolves_the_open_scene_and_leaves_a_disputed_prize_with_its_holder(table):
    table.gm.begin_scene(scene=table.state.scenes[0].id)
    challenge(table.bo, table.ada, for_prize=True, stake=1)
    table.gm.end_adventure()
    assert [one.outcome for one in table.state.board.results] == ["failure"]
    assert (table.gm.view.waiting, holder(table), table.bo.sheet.resource) == ((), "Ash", 1)


@pytest.mark.parametrize(
    ("rules", "stake", "reason"),
    [({}, 2, "only the Resource that you have: 1"), ({"quarrel_resource": False}, 1, "nothing is staked")],
)
def test_no_odds_are_shown_for_a_stake_that_would_be_refused(rules, stake, reason):
    table = under_way(**rules)
    sides = {"character": table.bo.character.id, "rival": table.ada.character.id}
    with pytest.raises(Refusal, match=reason):
        table.bo.ask("challenge_odds", approach="power", stake=stake, **sides)
