"""The Struggle, the Weights and the reserve, from the first roll to the next adventure."""

from fractions import Fraction

import pytest

from oddtable import Refusal
from oddtable.games import friction
from oddtable.games.friction.game import GAME
from oddtable.table.content import ready_made
from tests.games.friction.tables import gathered, make, outcome, scene_at, under_way, weights
from tests.tabletop import Tabletop


def test_the_struggle_is_a_die_and_the_power_of_each_player_and_shares_become_weights():
    table = under_way(1, 1, 2)
    assert table.bo.last_entry.text == "The Struggle is 19."
    assert (weights(table), table.state.board.reserve) == ([5, 5, 9], 0)


def test_no_scene_opens_before_the_struggle():
    table = gathered(1)
    with pytest.raises(Refusal, match="rolls the Struggle"):
        table.gm.open_scene(scene=table.state.scenes[0].id)


def test_the_last_scenes_are_left_out_of_too_small_a_struggle():
    table = under_way(*[1] * 21)
    assert weights(table) == [1] * 19 + [None, None]


@pytest.mark.parametrize(("price", "struggle"), [(1, 21), (3, 25)])
def test_taking_resource_raises_the_struggle_and_fills_the_reserve(price, struggle):
    table = under_way(1, 1, struggle_per_resource=price)
    table.ada.take_resource(amount=2)
    assert (table.ada.sheet.resource, table.bo.view.board.struggle) == (3, struggle)
    assert (table.gm.prompt.reserve, table.gm.prompt.taken) == (2 * price, (("Ash", 2),))
    first = table.state.scenes[0].id
    table.gm.begin_scene(scene=first, weights={first: 12})
    assert table.bo.view.board.attempt.reading.weight == 12
    with pytest.raises(Refusal, match="between scenes"):
        table.ada.take_resource()


def test_weight_moves_through_the_reserve_and_never_exceeds_the_struggle():
    table = under_way(9, 10)
    first, second = (scene.id for scene in table.state.scenes)
    table.gm.set_weights(weights={first: 3, second: 12})
    assert table.gm.prompt.reserve == 4
    with pytest.raises(Refusal, match="1 more than the Struggle has left"):
        table.gm.set_weights(weights={first: 8})
    with pytest.raises(Refusal, match="at least 1"):
        table.gm.set_weights(weights={first: 0})
    table.gm.remove_scene(scene=first)
    table.gm.add_scene(title="An afterthought", plan={"share": 5})
    assert (weights(table), table.gm.prompt.reserve) == ([12, 5], 2)


def test_a_failure_asks_for_a_no_but_whose_scene_comes_next():
    table = scene_at(weight=5, successes=3)
    assert outcome(table) == "failure"
    assert [wait.what for wait in table.bo.view.waiting] == ["Waiting on the GM for a “no, but”"]
    table.gm.no_but(text="There is a hatch.", title="The hatch", weight=4, raise_by=1)
    assert table.bo.last_entry.text == "No, but… There is a hatch. The screw tightens: Struggle 19 → 20."
    assert (weights(table), table.gm.prompt.scenes[0].title) == ([5, 4, 11], "The hatch")
    assert (table.bo.view.board.behind, table.bo.view.waiting) == (5, ())


def test_a_no_but_starts_light_and_its_cost_is_known_beforehand():
    table = scene_at(weight=3, successes=0)
    outcome(table)
    assert table.gm.prompt.made_up.weight == 2
    cost = table.gm.ask("funding_cost", weight=4, raise_by=1)
    assert cost.cuts == (("Your reserve", 1, 0), ("Scene 2", 16, 13))
    table.gm.no_but(text="There is a hatch.", title="The hatch", weight=4, raise_by=1)
    assert (weights(table), table.bo.prompt.no_but) == ([3, 4, 13], "There is a hatch.")


def test_an_improvised_scene_is_logged_with_the_weight_that_the_gm_chose():
    table = under_way(1)
    table.gm.improvise(title="Geese", weight=3)
    assert [line.text for line in table.gm.last_entry.lines] == [
        "“Geese” is the next scene.",
        "Secret Weights: “Geese” 3; “Scene 1” 19 → 16. Reserve 0.",
    ]


def test_a_scene_is_funded_by_a_raise_once_the_whole_struggle_is_behind():
    table = under_way(1)
    table.scene = table.state.scenes[0].id
    table.gm.begin_scene(scene=table.scene)
    table.gm.correct_scene(scene=table.scene, successes=19)
    outcome(table)
    table.gm.add_scene(title="An encore")
    assert weights(table) == [19, None]
    table.gm.fund_scene(scene=table.gm.prompt.scenes[0].id, weight=3, raise_by=3)
    assert weights(table) == [19, 3]


def test_a_new_scene_cannot_empty_the_others():
    with pytest.raises(Refusal, match="1 short"):
        under_way(1, 1).gm.improvise(title="Too much", weight=18)


def test_a_late_player_adds_a_die_and_their_power_once():
    table = scene_at(weight=5)
    dee = table.join("Dee")
    table.rig(2)
    make(dee, "Dogwood", power=5)
    assert (table.state.board.struggle, table.state.board.reserve) == (26, 7)
    table.gm.remove_character(character=dee.character.id)
    dee.pick_character(name="Unit Nine")
    assert table.state.board.struggle == 26


def test_a_late_player_who_is_given_a_character_adds_to_the_struggle_only_if_it_is_new_to_the_party():
    table = scene_at(weight=5)
    dee, eve = table.join("Dee"), table.join("Eve")
    table.gm.give_character(character=table.ada.character.id, seat=dee.id)
    assert table.state.board.struggle == 19
    table.rig(2)
    table.gm.give_character(character=table.add("Elm", power={"name": "Bark", "score": 5}), seat=eve.id)
    assert table.state.board.struggle == 26


def test_the_summary_says_who_helped_and_the_next_adventure_starts_afresh():
    table = scene_at(weight=5, successes=4)
    table.bo.hinder(scene=table.scene, how="I pocket the idol.")
    table.cy.spend(scene=table.scene)
    outcome(table)
    table.bo.take_resource(amount=2)
    table.gm.end_adventure()
    board = table.ada.view.board
    assert [result.outcome for result in board.results] == ["minor"]
    assert [(t.name, t.rolled, t.spent, t.taken, t.hindered) for t in board.tallies] == [
        ("Ash", 4, 0, 0, 0),
        ("Birch", 0, 0, 2, 1),
        ("Cedar", 0, 1, 0, 0),
    ]
    table.gm.next_adventure()
    assert [player.sheet.resource for player in table.players] == [1, 1, 1]
    table.rig(1, 1, 1)
    table.gm.roll_struggle()
    assert weights(table) == [None, 12]


def test_the_board_forecasts_weights_before_they_are_set():
    table = under_way(1, 1, 1, 1)
    tried = dict(zip((scene.id for scene in table.state.scenes), (3, 4, 5, 7), strict=True))
    forecast = table.gm.ask("adventure_odds", weights=tried)
    assert forecast.clean_run == friction.plan(dice=[4, 4, 3], weights=[3, 4, 5, 7], resource=3).clean_run
    assert forecast.scenes[2].odds == friction.odds(dice=[4, 4, 3], weight=5)


def test_proposals_keep_the_shape_of_the_shares_and_grow_crueller():
    table = under_way(3, 5, 8, 3)
    aims = ("gentle", "fair", "brutal")
    gentle, fair, brutal = (table.gm.ask("propose_weights", aim=aim).forecast for aim in aims)
    assert gentle.clean_run > fair.clean_run > brutal.clean_run
    for forecast in (gentle, fair, brutal):
        first, second, climax, last = (scene.weight for scene in forecast.scenes)
        assert climax > second >= max(first, last)
    table.gm.set_weights(weights={scene.id: scene.weight for scene in fair.scenes})
    assert table.gm.ask("adventure_odds") == fair


def test_a_proposal_does_not_hollow_out_scenes_to_be_brutal():
    proposal = under_way(*[1] * 9).gm.ask("propose_weights", aim="brutal")
    assert (min(scene.weight for scene in proposal.forecast.scenes), proposal.too_kind) == (2, True)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_starter_adventure_is_tense_but_winnable_on_middling_dice(players):
    table = Tabletop(GAME, *"ABCDE"[:players], start="now")
    for player, sheet in zip(table.players, ready_made(GAME), strict=False):
        player.pick_character(name=sheet.name)
    table.rig(*(3, 4, 3, 4, 3)[:players])
    table.gm.roll_struggle()
    assert Fraction(1, 2) < table.gm.ask("adventure_odds").clean_run < Fraction(9, 10)
