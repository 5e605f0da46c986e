"""Written adventures, stand-ins, the coach, and play with no GM."""

import pytest

from oddtable.core.autoplay import temperament
from oddtable.core.messages import Message
from oddtable.games.friction.game import GAME
from oddtable.games.friction.play.resolving import ResolveScene
from oddtable.table.content import shipped_adventure
from tests.games.friction.tables import scene_at
from tests.tabletop import Tabletop

NAMES = {"selfish": "Larch", "careful": "Rowan", "bold": "Hazel"}
PLAIN = """
game = "friction"
title = "Plain"
[[scenes]]
title = "Bridge"
plan = { no_but = "The river goes your way.", no_but_title = "Downstream" }
[[scenes]]
title = "Castle"
"""


def begun(kind="starter"):
    """Ada and Bo have Powers of 4, and the Struggle is 18."""
    table = Tabletop(GAME, "Ada", "Bo", start="now", adventure=shipped_adventure(GAME, f"friction-{kind}"))
    table.ada.pick_character(name="Brannock Slag")
    table.bo.pick_character(name="Old Mother Gasket")
    table.rig(5, 5)
    table.gm.roll_struggle()
    return table


def resolve_next(table, margin=0):
    """The GM opens the next scene as it is offered, and it ends with `margin` successes over its Weight."""
    scene, offer = table.gm.prompt.scenes[0], table.gm.prompt.opening
    table.gm.begin_scene(scene=scene.id, weights={scene.id: offer.weight}, raise_by=offer.raise_by)
    table.gm.correct_scene(scene=scene.id, successes=offer.weight + margin)
    table.gm.resolve_scene(scene=scene.id)
    return scene.id


def play(table, *margins):
    for margin in margins:
        table.gm.finish_scene(scene=resolve_next(table, margin))


def ahead(table):
    return {one.title: one.weight for one in table.gm.prompt.scenes}


def alone(adventure=None):
    """The host has begun an adventure with no GM, and its first scene is open."""
    table = Tabletop(GAME, start="no_gm", adventure=adventure)
    [host] = table.players
    host.pick_character(name="Brannock Slag")
    table.rig(6)
    go_on(table, host)
    go_on(table, host)
    return table, host


def go_on(table, player):
    [choice] = player.view.choices
    player.choose(key=choice.key)
    table.autoplay()


def roll_nothing(table, player):
    scene = player.prompt.scene
    table.rig(1, 1, 1, 1)
    player.act(scene=scene, approach="power", spoken=True)
    player.tick_done(scene=scene)
    table.autoplay()


def test_the_struggle_is_shared_among_the_scenes_that_are_played_if_all_are_won():
    table = begun()
    assert list(ahead(table).values()) == [4, 5, 5, 4]
    assert "Down the Coal Chute" not in ahead(table)


@pytest.mark.parametrize(("margin", "result"), [(1, "critical"), (0, "won"), (-1, "minor"), (-2, "lost")])
def test_the_count_decides_which_outcome_the_gm_is_offered(margin, result):
    table = begun()
    resolve_next(table, margin)
    assert [one.when for one in table.gm.view.story.finish.earned] == [result]


def test_a_written_failure_is_answered_once_and_its_detour_lightens_no_other_scene():
    table = begun()
    later = list(ahead(table).values())[1:]
    play(table, -2)
    assert table.gm.prompt.no_but is None
    assert table.gm.prompt.scenes[0].title == "Down the Coal Chute"
    play(table, 0)
    assert list(ahead(table).values()) == later
    assert table.state.board.struggle == 18 + 2


def test_a_branch_that_is_not_taken_gives_its_weight_to_the_one_that_is():
    table = begun("long")
    play(table, 0, 0)
    by_rail = ahead(table)["The Reluctant Express"]
    table.gm.finish_scene(scene=resolve_next(table), outcome=1)
    assert list(ahead(table)) == ["The Uphill Canal", "Anything to Declare"]
    assert table.gm.prompt.reserve == table.gm.prompt.opening.weight == by_rail


def test_a_chapter_ends_in_a_rest_and_the_next_has_a_struggle_of_its_own():
    table = begun("long")
    table.gm.begin_scene(scene=(first := table.state.scenes[0].id))
    table.ada.spend(scene=first, amount=1)
    table.gm.finish_scene(scene=first, outcome=0)
    play(table, 0, 0, 0, 0)
    assert (table.ada.sheet.resource, table.bo.sheet.resource) == (1, 1)
    assert table.gm.prompt.title == "Address Unknown"
    table.rig(2, 3)
    table.gm.roll_struggle()
    assert "A new chapter brings new trouble. The Struggle is 31." in table.ada.last_entry.text
    assert list(ahead(table).values()) == [3, 3, 3, 4]


def test_an_ending_leads_to_the_reckoning_and_leaves_nothing_to_the_next_adventure():
    table = begun()
    play(table, 0, 0, 0, 0)
    assert table.ada.view.story.ending.title == "Wednesday Dawns"
    assert table.ada.view.board.phase == "ended"
    table.gm.next_adventure()
    assert (table.ada.view.story.ending, table.ada.view.clocks) == (None, ())
    table.gm.load_adventure(adventure="friction-introduction")
    table.gm.roll_struggle()
    play(table, 0)
    assert table.state.board.results[0].title == "The Library of Ladders"
    assert table.ada.view.board.prize.name == "the Head Lamplighter's Hat"


def test_ideas_are_secret_until_the_gm_offers_them_and_stay_translatable():
    table = begun()
    table.gm.begin_scene(scene=(scene := table.state.scenes[0]).id)
    assert scene.plan.by_power not in table.ada.everything_seen
    table.gm.offer_ideas(scene=scene.id)
    assert table.ada.prompt.ideas.temptations == scene.temptations
    table.ada.act(scene=scene.id, approach="power", what=table.ada.prompt.ideas.by_power)
    assert isinstance(table.moves[-1].told[0].public.quote, Message)


def stand_in_at(weight, successes, name):
    """Ash has rolled `successes`, and Cedar sits out. A stand-in with this name rolls nothing."""
    table = scene_at(weight, successes)
    table.ada.tick_done(scene=table.scene)
    table.cy.skip_player(scene=table.scene, character=table.cy.character.id)
    table.gm.correct(character=table.bo.character.id, sheet={"name": name})
    table.bo.set_stand_in()
    table.rig(1, 1, 1, 1)
    table.autoplay()
    return table


@pytest.mark.parametrize(
    ("mood", "weight", "count"),
    [
        ("bold", 4, 4),
        ("careful", 4, 3),
        ("careful", 5, 4),
        ("bold", 7, 3),
        ("careful", 3, 3),
        ("selfish", 3, 2),
    ],
)
def test_a_stand_in_spends_or_hinders_by_temperament_and_never_in_vain(mood, weight, count):
    table = stand_in_at(weight, 3, NAMES[mood])
    assert temperament(table.bo.character) == mood
    assert table.state.board.attempt.successes == count
    assert table.bo.prompt.progress == "done"


def test_a_stand_in_does_not_pick_again_a_quarrel_that_the_gm_has_dropped():
    table = scene_at(5)
    table.gm.set_prize(name="the cup", holder=table.ada.character.id)
    table.bo.pick_quarrel(rival=table.ada.character.id, approach="power", spoken=True, for_prize=True)
    table.bo.set_stand_in()
    table.gm.drop_quarrel(quarrel=table.state.board.pending[0].id)
    assert table.bo.prompt.quarrels.prize_rivals == ()


def test_with_no_gm_an_unwritten_failure_leads_to_the_plans_new_scene_and_then_to_the_end():
    table, host = alone(PLAIN)
    roll_nothing(table, host)
    assert host.prompt.no_but == "The river goes your way."
    for _scene in ("Downstream", "Castle"):
        go_on(table, host)
        roll_nothing(table, host)
    assert [one.title for one in host.view.board.results] == ["Bridge", "Downstream", "Castle"]
    assert host.view.board.phase == "ended"


def test_with_no_gm_the_last_scene_takes_the_resource_that_was_taken():
    table, host = alone(PLAIN)
    table.rig(6, 6, 6, 6)
    host.act(scene=host.prompt.scene, approach="power", spoken=True)
    host.tick_done(scene=host.prompt.scene)
    table.autoplay()
    host.take_resource(amount=3)
    go_on(table, host)
    assert host.prompt.reading.weight == 5 + 3


def test_with_no_gm_a_scene_waits_for_a_latecomer_but_not_for_one_who_has_left():
    table, host = alone()
    late = table.join("Cy")
    late.pick_character(name="Unit Nine")
    roll_nothing(table, host)
    assert table.state.board.attempt
    host.remove_seat(seat=late.id)
    table.autoplay()
    assert table.state.progress.finished


def test_with_no_gm_a_scene_that_is_left_under_the_x_card_costs_the_group_nothing():
    table, host = alone(PLAIN)
    host.pause()
    host.leave_scene()
    host.resume()
    table.autoplay()
    go_on(table, host)
    assert table.state.open_scene.title == "Castle"
    assert (host.view.board.results, host.prompt.reading.weight) == ((), 5)
    assert "failure" not in " ".join(entry.text for entry in host.log)


def test_with_no_gm_a_setback_names_whose_roll_it_was():
    table, host = alone()
    table.rig(1, 1, 1, 1)
    host.act(scene=host.prompt.scene, approach="power", spoken=True)
    assert host.view.story.goal.setback == f"Brannock Slag: {table.state.open_scene.setbacks[0]}"


def test_the_coach_leads_a_new_gm_through_the_first_scene_and_then_stops():
    table = Tabletop(GAME, start="lesson")
    gm, scene = table.gm, table.state.scenes[0].id

    def told_to(words, command, **fields):
        table.autoplay()
        assert words in gm.view.story.coaching
        gm.send({"type": command, **fields})

    told_to("Roll it", "roll_struggle")
    told_to("Open the scene", "begin_scene", scene=scene)
    assert "Read the scene aloud" in gm.view.story.coaching
    told_to("offer them ideas", "offer_ideas", scene=scene)
    told_to("Resolve the scene", "resolve_scene", scene=scene)
    told_to("Tell them what comes of it", "finish_scene", scene=scene)
    told_to("Carry on by yourself", "begin_scene", scene=table.state.scenes[1].id)
    assert gm.view.story.coaching is None
    gm.end_adventure()
    gm.next_adventure()
    assert gm.view.story.coaching is None


def test_nobody_is_asked_to_end_a_scene_that_the_table_is_about_to_end():
    table, host = alone()
    scene = host.prompt.scene
    host.act(scene=scene, approach="power", spoken=True)
    table.play(table.gm.seat, ResolveScene(scene), automatic=True)
    assert not host.view.choices
    table.autoplay()
    assert table.state.progress.finished
