"""The shipped adventures, and how a Frankengame test counts towards a scene's goal."""

import pytest

from oddtable.games import frankengame
from oddtable.games.frankengame.game import GAME
from oddtable.games.frankengame.rules import even_split
from oddtable.table.content import adventure, inspiration, shipped_adventures
from tests.tabletop import Tabletop


def at_midnight(*franks):
    table = Tabletop(GAME, start="now")
    for frank in franks:
        table.join(frank).pick_character(name=frank)
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    return table


def attempt(table, what, *, face):
    """The first Frank tries a suggested test with one action die. Every die shows `face`."""
    player, scene = table.players[0], table.state.open_scene
    at = [test.what for test in scene.plan.tests].index(what)
    table.gm.call_suggested(scene=scene.id, suggestion=at, character=player.character.id)
    table.rig(*[face] * sum(side.pool for side in table.state.board.pending[0].sides))
    player.roll_test(test=player.prompt.pool.test, action=1)


def test_a_success_counts_one_and_each_rank_one_more_but_an_attack_only_wounds():
    table = at_midnight("Dumpling", "Lefty Lefty")
    assert table.named("The Repossessor").sheet.health == 8
    attempt(table, "Climb out and untie the Doctor", face=6)
    ranks = table.named("Dumpling").sheet.stats.physical - 1
    assert table.gm.view.story.goal.successes == (1 + ranks, 8)
    attempt(table, "Knock the stuffing out of it", face=4)
    assert table.named("The Repossessor").sheet.hurt
    assert table.gm.view.story.goal.successes == (1 + ranks, 8)


def test_jamming_the_clock_buys_one_round_once():
    table = at_midnight("Dumpling")
    attempt(table, "Jam the clock", face=1)
    assert table.gm.view.story.goal.rounds == (1, 3)
    attempt(table, "Jam the clock", face=6)
    assert "Jam the clock" not in [one.test.what for one in table.gm.prompt.calls.prepared]
    assert (table.gm.view.story.goal.rounds, table.state.progress.successes) == ((1, 4), 0)
    for number in (1, 2, 3, 4):
        assert table.state.progress.result is None
        table.gm.end_round(round=number)
    assert table.state.progress.result == "late"
    assert "That was the last round." in [entry.text for entry in table.gm.log]


def test_a_scene_that_is_already_won_has_no_last_round():
    table = at_midnight("Dumpling")
    table.gm.correct(character=table.named("Dumpling").id, sheet={"stats": {"physical": 12}})
    attempt(table, "Climb out and untie the Doctor", face=6)
    assert table.state.progress.result == "won"
    for _ in range(3):
        table.gm.end_round(round=table.state.board.round)
    assert table.gm.log[-1].text == f"Round {table.state.board.round} begins."
    assert "That was the last round." not in [entry.text for entry in table.gm.log]


@pytest.mark.parametrize("name", shipped_adventures(GAME))
def test_every_scene_has_a_short_round_limit_and_every_foe_to_down_scales(name):
    for scene in adventure(GAME, name).scenes:
        assert 1 <= scene.goal.rounds <= 3
        assert scene.plan.villain == (scene.goal.foe or "")


@pytest.mark.parametrize("name", shipped_adventures(GAME))
def test_a_frank_with_a_trait_often_does_more_than_scratch_a_villain(name):
    written = adventure(GAME, name)
    for one in written.characters:
        if one.name in [scene.plan.villain for scene in written.scenes]:
            terms = {"difficulty": "easy", "against": one.stats.physical, "against_difficulty": "difficult"}
            even = frankengame.odds(pool=6, **terms).best.splits[even_split(6) - 1]
            assert sum(even.ranks[1:]) >= even.ranks[0]


def test_every_suggested_test_can_be_called():
    table = Tabletop(GAME, "Ada", start="now")
    table.ada.pick_character(name="Dumpling")
    for scene in table.state.scenes:
        table.gm.open_scene(scene=scene.id)
        for at, suggestion in enumerate(scene.plan.tests):
            table.gm.call_suggested(scene=scene.id, suggestion=at, character=table.ada.character.id)
            assert table.ada.prompt.slider.opposing == suggestion.foe_acts
            table.gm.undo()


def test_there_is_plenty_of_inspiration():
    assert min(len(set(ideas)) for ideas in inspiration(GAME).values()) >= 20
