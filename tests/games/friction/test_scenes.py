"""Playing one scene, and quarrels."""

import pytest

from oddtable import Refusal
from oddtable.games import friction
from tests.games.friction.tables import count, outcome, scene_at, under_way, weights


def test_one_hinders_another_spends_and_the_scene_succeeds():
    table = scene_at(weight=5, successes=4)
    table.bo.hinder(scene=table.scene, how="I pocket the idol.")
    assert (count(table), table.bo.sheet.resource) == (3, 2)
    table.gm.correct(character=table.cy.character.id, sheet={"resource": 2})
    table.cy.spend(scene=table.scene, amount=2)
    assert (outcome(table), table.cy.sheet.resource) == ("success", 0)
    assert table.ada.last_entry.lines[0].working == "4 rolled + 2 spent - 1 hindered."


@pytest.mark.parametrize(
    ("weight", "successes", "expected"),
    [
        (5, 7, "critical"),
        (5, 6, "critical"),
        (5, 5, "success"),
        (5, 4, "minor"),
        (5, 3, "failure"),
        (1, 0, "minor"),
    ],
)
def test_the_four_outcomes(weight, successes, expected):
    table = scene_at(weight)
    table.gm.correct_scene(scene=table.scene, successes=successes)
    assert outcome(table) == expected


def test_there_is_no_roll_without_a_description():
    typed, spoken = scene_at(5, narration="typed"), scene_at(5)
    with pytest.raises(Refusal, match="type what you do"):
        typed.ada.act(scene=typed.scene, approach="power", what=" ", spoken=True)
    with pytest.raises(Refusal, match="say aloud"):
        spoken.ada.act(scene=spoken.scene, approach="power")
    spoken.ada.act(scene=spoken.scene, approach="influence", spoken=True)
    assert len(spoken.bo.last_entry.faces) == 2


def test_a_second_roll_needs_the_house_rule_from_before_the_scene_opened():
    once, twice = scene_at(5, 1), scene_at(5, 1, rolls_per_scene=2)
    once.gm.set_rules(rules={"rolls_per_scene": 2})
    with pytest.raises(Refusal, match="had your 1 roll"):
        once.ada.act(scene=once.scene, approach="power", what="Again!")
    twice.rig(5, 5, 4, 4)
    twice.ada.act(scene=twice.scene, approach="power", what="Again!")
    assert count(twice) == 3


@pytest.mark.parametrize("allowed", [0, 1, 3])
def test_how_often_one_may_hinder(allowed):
    table = scene_at(5, 4, hinders_per_scene=allowed)
    for _ in range(allowed):
        table.bo.hinder(scene=table.scene, how="I sneeze.")
    with pytest.raises(Refusal, match="may hinder"):
        table.bo.hinder(scene=table.scene, how="I sneeze.")
    assert count(table) == 4 - allowed


@pytest.mark.parametrize(
    ("successes", "reason"), [(0, "no success to lose"), (2, "must make the outcome worse")]
)
def test_a_hinder_that_must_hurt(successes, reason):
    table = scene_at(5, successes, hinder_must_hurt=True)
    with pytest.raises(Refusal, match=reason):
        table.bo.hinder(scene=table.scene, how="I sneeze.")


def test_nobody_spends_what_they_do_not_have():
    table = scene_at(5)
    with pytest.raises(Refusal, match="You have 1 Resource"):
        table.ada.spend(scene=table.scene, amount=2)


def test_ticks_clear_when_the_count_changes_and_a_late_tick_is_told_so():
    table = scene_at(5, 4)
    for player in table.players:
        player.tick_done(scene=table.scene)
    assert [wait.what for wait in table.gm.view.waiting] == ["Waiting on the GM to resolve the scene"]
    table.bo.hinder(scene=table.scene, how="I sneeze.")
    assert table.ada.prompt.progress == "deciding"
    with pytest.raises(Refusal, match="has just changed: the group has 3"):
        table.ada.tick_done(scene=table.scene, successes=4)


def test_whoever_sits_out_is_not_asked_again_but_may_roll_after_all():
    table = scene_at(5)
    with pytest.raises(Refusal, match="whoever plays Ash"):
        table.bo.skip_player(scene=table.scene, character=table.ada.character.id)
    table.bo.skip_player(scene=table.scene, character=table.bo.character.id)
    table.ada.spend(scene=table.scene)
    assert (table.bo.prompt.progress, table.gm.prompt.to_roll) == ("sitting out", ("Ash", "Cedar"))
    table.bo.act(scene=table.scene, approach="power", what="Oh, very well.")
    assert table.bo.prompt.progress == "deciding"


def test_the_gm_marks_a_player_done_in_one_tap_that_lasts():
    table = scene_at(5, 4)
    for label in ("Sit them out", "Sit them out", "Mark done"):
        wait = table.gm.view.waiting[0]
        assert wait.skip_label == label
        table.play(table.gm.seat, wait.skip)
    table.bo.spend(scene=table.scene)
    assert [wait.what for wait in table.gm.view.waiting] == ["Waiting on the GM to resolve the scene"]


def test_a_resolved_scene_is_no_longer_open():
    table = scene_at(4, 4)
    outcome(table)
    assert table.state.scenes[0].status == "played"


def test_the_odds_follow_the_rolls_and_leave_out_whoever_is_skipped_or_gone():
    table = scene_at(5, 2)
    assert table.cy.view.board.attempt.odds == friction.odds(dice=[4, 3], weight=5, spend=2)
    assert table.bo.prompt.no_failure[0] == 1 - friction.odds(dice=[2, 3], weight=5, spend=2).failure
    table.gm.skip_player(scene=table.scene, character=table.bo.character.id)
    assert table.cy.view.board.attempt.dice == 3
    table.gm.remove_seat(seat=table.cy.id)
    assert [wait.name for wait in table.gm.view.waiting] == ["Ada"]


def test_hidden_odds_are_for_the_gm_alone():
    table = scene_at(5, show_odds=False)
    assert (table.ada.view.board.attempt.odds, table.ada.prompt.no_failure) == (None, ())
    assert table.gm.view.board.attempt.odds


def test_the_next_scene_waits_and_ending_this_one_resolves_it():
    table = scene_at(4, 4)
    with pytest.raises(Refusal, match="not resolved yet"):
        table.gm.open_scene(scene=table.state.scenes[1].id)
    table.gm.close_scene()
    assert table.state.board.results[0].outcome == "success"


def test_a_scene_that_is_called_off_returns_its_weight():
    table = scene_at(5)
    table.gm.correct_scene(scene=table.scene, weight=7)
    assert weights(table) == [7, 12]
    table.gm.call_off_scene(scene=table.scene)
    assert (table.gm.prompt.reserve, table.state.board.results) == (7, ())


def test_the_reckoning_leaves_out_the_rolls_of_a_scene_that_was_called_off():
    table = scene_at(5, successes=3)
    table.ada.spend(scene=table.scene)
    table.gm.call_off_scene(scene=table.scene)
    table.gm.end_adventure()
    ash = table.bo.view.board.tallies[0]
    assert (ash.dice, ash.rolled, ash.spent) == (0, 0, 1)


def quarrel(table, faces, stake=0, answer_stake=0):
    """Ash and Birch each roll 4 dice."""
    table.ada.pick_quarrel(rival=table.bo.character.id, approach="power", what="Mine!", stake=stake)
    table.rig(*faces)
    table.bo.answer_quarrel(
        quarrel=table.bo.prompt.quarrel, approach="influence", what="No!", stake=answer_stake
    )
    return table.cy.last_entry.lines[0].text


def test_a_tied_quarrel_is_a_draw_and_counts_toward_no_scene():
    table = scene_at(5)
    assert quarrel(table, (5, 1, 1, 1, 6, 2, 2, 2)) == "Ash and Birch quarrel to a draw, 1 all."
    assert count(table) == 0


def test_a_stake_wins_a_quarrel_unless_the_table_forbids_it():
    table = under_way()
    told = quarrel(table, (5, 1, 1, 1, 6, 2, 2, 2), answer_stake=1)
    assert (told, table.bo.sheet.resource) == (
        "Birch wins the quarrel with Ash, 2 to 1. Birch staked 1 Resource.",
        0,
    )
    with pytest.raises(Refusal, match="nothing is staked"):
        quarrel(under_way(quarrel_resource=False), (), stake=1)


def test_a_quarrel_leaves_bystanders_alone_and_a_busy_rival_is_refused():
    table = scene_at(5)
    before = table.cy.prompt
    table.ada.pick_quarrel(rival=table.bo.character.id, approach="power", what="Mine!")
    assert table.cy.prompt == before
    with pytest.raises(Refusal, match="Birch is in another quarrel"):
        table.cy.pick_quarrel(rival=table.bo.character.id, approach="power", what="Me too!")


@pytest.mark.parametrize(
    ("who", "told"),
    [
        ("ada", "Ash lets the quarrel with Birch go."),
        ("bo", "Birch backs down from the quarrel with Ash."),
        ("gm", "The quarrel between Ash and Birch blows over."),
    ],
)
def test_the_log_says_who_dropped_a_quarrel(who, told):
    table = under_way()
    table.ada.pick_quarrel(rival=table.bo.character.id, approach="power", what="Mine!")
    getattr(table, who).drop_quarrel(quarrel=table.bo.prompt.quarrel)
    assert table.cy.last_entry.text == told


def test_a_stake_cannot_also_be_spent_until_the_quarrel_is_dropped():
    table = scene_at(5)
    table.ada.pick_quarrel(rival=table.bo.character.id, approach="power", what="Mine!", stake=1)
    with pytest.raises(Refusal, match="not staked"):
        table.ada.spend(scene=table.scene)
    with pytest.raises(Refusal, match="not your quarrel"):
        table.cy.drop_quarrel(quarrel=table.bo.prompt.quarrel)
    table.bo.drop_quarrel(quarrel=table.bo.prompt.quarrel)
    table.ada.spend(scene=table.scene)
    assert count(table) == 1


def test_a_name_corrected_in_mid_scene_shows_at_once():
    table = scene_at(weight=5, successes=2)
    table.gm.correct(character=table.ada.character.id, sheet={"name": "Alder"})
    assert [part.tally.name for part in table.bo.view.board.attempt.parts] == ["Alder", "Birch", "Cedar"]


def test_a_played_scenes_new_title_shows_at_once():
    table = scene_at(weight=4, successes=4)
    outcome(table)
    table.gm.edit_scene(scene=table.scene, title="The gate")
    assert table.bo.view.board.results[0].title == table.gm.prompt.last.title == "The gate"
