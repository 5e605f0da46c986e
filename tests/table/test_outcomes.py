"""The table counts a scene's goal, and the GM takes or overrules what comes of it."""

import pytest

from oddtable import Refusal
from oddtable.games.freaks.game import GAME
from tests.tabletop import Tabletop

HEIST = """
game = "freaks"
title = "The heist"
prize = "The spoons"
clocks = [{ title = "The alarm", segments = 2 }]
characters = [{ name = "The butler" }]
handouts = [{ title = "A floor plan", text = "The vault is left of the stairs." }]
endings = [{ title = "Rich", good = true }, { title = "Caught", clock = "The alarm" }]

[[scenes]]
title = "The wall"
lurking = ["The butler"]
goal = { successes = 1, successes_per_player = 1, failures = 2, rounds = 3 }
outcomes = [
    { when = "won", text = "You are over.", handout = "A floor plan", next = "The vault" },
    { when = "lost", text = "A light comes on.", clock = "The alarm", reveal = "The butler" },
]

[[scenes]]
title = "The pantry"
goal = { rounds = 1 }

[[scenes]]
title = "The vault"
goal = { successes = 1, failures = 1 }
outcomes = [{ when = "won", ending = "Rich" }, { when = "lost", clock = "The alarm", ending = "Rich" }]
"""


@pytest.fixture
def table():
    table = Tabletop(GAME, "Ada", "Bo", start="now", adventure=HEIST)
    for player in table.players:
        player.pick_character(name=player.view.ready_made[0].name)
    open_next(table)
    return table


def open_next(table):
    scene = next(one for one in table.state.scenes if one.status == "unplayed")
    table.gm.open_scene(scene=scene.id)
    return scene.title


def roll(table, player, *, success):
    table.gm.call_action(character=player.character.id, difficulty="hard", harmless=True)
    table.rig(*(6, 6) if success else (1, 1))
    table.gm.roll_action(action=table.state.board.pending[0].id)


def finish(table, **fields):
    table.gm.finish_scene(scene=table.gm.view.story.finish.scene, **fields)


def test_the_goal_grows_with_the_party_and_everyone_sees_the_count(table):
    roll(table, table.ada, success=True)
    roll(table, table.bo, success=False)
    goal = table.bo.view.story.goal
    assert (goal.successes, goal.failures, goal.rounds, goal.result) == ((1, 3), (1, 2), (2, 3), None)


def test_a_won_scene_offers_its_consequences_to_the_gm_alone_and_one_tap_takes_them(table):
    for player in (table.ada, table.bo, table.ada):
        roll(table, player, success=True)
    [earned] = table.gm.view.story.finish.earned
    assert [words for _, words in earned.consequences] == [
        "Show the handout “A floor plan”",
        "Next scene: The vault",
    ]
    assert "You are over" not in table.ada.everything_seen
    finish(table)
    assert table.ada.view.story.afterword == "You are over."
    assert [one.title for one in table.ada.view.handouts] == ["A floor plan"]
    assert open_next(table) == "The vault"


def test_the_gm_can_overrule_the_result_and_leave_out_a_consequence(table):
    finish(table, outcome=1, consequences=["clock"])
    assert [one.filled for one in table.ada.view.clocks] == [1]
    assert table.named("The butler").hidden
    assert open_next(table) == "The pantry"


def test_running_out_of_rounds_loses_a_scene_unless_lasting_was_the_goal(table):
    table.gm.edit_scene(scene=table.state.scenes[0].id, title="The wall", goal={"successes": 9, "rounds": 1})
    for result in ("late", "won"):
        for player in table.players:
            roll(table, player, success=True)
        assert table.state.progress.result == result
        open_next(table)


def test_undo_takes_back_the_count_and_the_result(table):
    for player in table.players:
        roll(table, player, success=False)
    assert table.ada.view.story.goal.result == "lost"
    table.gm.undo()
    goal = table.ada.view.story.goal
    assert (goal.failures, goal.result) == ((1, 2), None)


def test_a_double_tap_finishes_a_scene_once(table):
    scene = table.state.open_scene.id
    table.gm.finish_scene(scene=scene, outcome=1)
    with pytest.raises(Refusal, match="That scene is over"):
        table.gm.finish_scene(scene=scene, outcome=1)


@pytest.mark.parametrize(("first", "ending", "prize"), [(0, "Rich", "The spoons"), (1, "Caught", "")])
def test_a_full_clock_brings_its_own_ending_and_only_a_good_one_wins_the_prize(table, first, ending, prize):
    finish(table, outcome=first)
    while open_next(table) != "The vault":
        pass
    roll(table, table.ada, success=False)
    finish(table)
    story = table.bo.view.story
    assert (story.ending.title, story.prize, table.state.ended) == (ending, prize, True)


def test_an_ending_that_comes_before_its_clock_is_full_fills_it(table):
    table.gm.reach_ending(ending=table.state.endings[1].id)
    assert [one.filled for one in table.ada.view.clocks] == [2]


def test_the_oracle_takes_the_higher_die_if_a_yes_is_likely_and_the_lower_if_not(table):
    for likelihood, answer in (("likely", "Yes."), ("unlikely", "No.")):
        table.rig(2, 5)
        table.ada.ask_oracle(question="Is it locked?", likelihood=likelihood)
        assert table.bo.last_entry.text == f"Ada asks the oracle: “Is it locked?” {answer}"
