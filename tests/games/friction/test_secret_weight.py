"""Under a secret Weight, a hinder is judged on the final count, and no total or raise betrays it."""

import pytest

from tests.games.friction.tables import gathered, make, outcome, scene_at, under_way

SEALED = {"secret_weight": True, "hinder_must_hurt": True}


def cy_rolls(table, successes):
    table.rig(*[6] * successes, *[1] * (3 - successes))
    table.cy.act(scene=table.scene, approach="power", what="I shove.")


def hinder(table, player):
    player.hinder(scene=table.scene, how="I sneeze.")


def final(table):
    return outcome(table), table.state.board.results[-1].successes


def test_a_hinder_that_later_rolls_make_harmless_is_taken_back():
    table = scene_at(2, successes=2, **SEALED)
    hinder(table, table.bo)
    cy_rolls(table, 3)
    assert (final(table), table.bo.sheet.resource) == (("critical", 5), 1)


def test_a_hinder_that_later_rolls_make_harmful_is_paid():
    table = scene_at(4, successes=1, **SEALED)
    hinder(table, table.bo)
    cy_rolls(table, 3)
    assert table.gm.prompt.reading.outcome == "minor"
    assert (final(table), table.bo.sheet.resource) == (("minor", 3), 2)


@pytest.mark.parametrize(
    ("weight", "result", "resources"),
    [(1, ("critical", 4), (1, 1)), (2, ("success", 2), (2, 2)), (5, ("failure", 3), (2, 1))],
)
def test_of_two_hinders_those_that_the_outcome_needed_are_paid_earliest_first(weight, result, resources):
    table = scene_at(weight, successes=4, **SEALED)
    hinder(table, table.bo)
    hinder(table, table.cy)
    assert (final(table), (table.bo.sheet.resource, table.cy.sheet.resource)) == (result, resources)


def test_a_scene_that_is_called_off_pays_no_sealed_hinder():
    table = scene_at(4, successes=4, **SEALED)
    hinder(table, table.bo)
    table.gm.call_off_scene(scene=table.scene)
    assert (table.bo.sheet.resource, sum(one.hindered for one in table.state.board.tallies)) == (1, 0)


def in_the_last_scene(struggle_die):
    """The first scene weighed 5, and the second has all that is left."""
    table = gathered(1, 1, secret_weight=True)
    table.rig(3, struggle_die, 1)
    table.gm.roll_struggle()
    first, last = (scene.id for scene in table.state.scenes)
    table.gm.begin_scene(scene=first, weights={first: 5, last: 1})
    table.gm.correct_scene(scene=first, successes=5)
    table.gm.resolve_scene(scene=first)
    table.ada.take_resource()
    table.rig(struggle_die)
    make(table.join("Di"), "Damson")
    table.gm.begin_scene(scene=last, weights={last: table.state.board.struggle - 5})
    return table


def test_what_is_left_of_the_struggle_does_not_tell_the_last_scenes_weight():
    light, heavy = in_the_last_scene(1), in_the_last_scene(6)
    assert (light.gm.prompt.reading.weight, heavy.gm.prompt.reading.weight) == (15, 25)
    assert light.ada.everything_seen == heavy.ada.everything_seen
    assert (heavy.ada.view.board.behind, heavy.ada.view.board.struggle) == (5, None)
    heavy.gm.set_rules(rules={"secret_weight": False})
    assert heavy.ada.view.board.struggle is None


def test_the_raise_for_a_no_but_does_not_tell_its_weight():
    seen = set()
    for weight in (2, 7):
        table = under_way(1, secret_weight=True)
        table.scene = table.state.scenes[0].id
        table.gm.begin_scene(scene=table.scene)
        assert outcome(table) == "failure"
        table.gm.no_but(title="The hatch", text="There is a hatch.", weight=weight, raise_by=weight)
        assert f"Struggle 19 → {19 + weight}" in table.gm.last_entry.text
        table.gm.begin_scene(scene=table.state.scenes[-1].id)
        seen.add(table.ada.everything_seen)
    assert len(seen) == 1


def test_the_struggle_is_told_when_the_adventure_ends():
    table = under_way(1, secret_weight=True)
    assert (table.ada.view.board.struggle, table.gm.view.board.struggle) == (None, 19)
    table.gm.end_adventure()
    assert table.ada.view.board.struggle == 19


def test_players_are_not_told_that_a_secret_struggle_is_all_behind_them():
    table = under_way(1, secret_weight=True)
    table.scene = table.state.scenes[0].id
    table.gm.begin_scene(scene=table.scene)
    table.gm.correct_scene(scene=table.scene, successes=19)
    assert (outcome(table), table.ada.prompt.price) == ("success", 1)
