"""Making scenes up as one goes, and finding Weight for them."""

import pytest

from oddtable import Refusal
from tests.games.friction.tables import scene_at, under_way, weights


def spent_struggle():
    """One made-up scene has used all 19 of the Struggle."""
    table = under_way()
    table.gm.improvise(title="The pit", weight=19, open=True)
    table.gm.resolve_scene(scene=table.state.open_scene.id)
    table.gm.press_on()
    return table


def test_players_take_resource_when_the_whole_struggle_is_behind_them():
    table = spent_struggle()
    assert table.ada.prompt.price == 1
    table.ada.take_resource(amount=3)
    assert (table.ada.sheet.resource, table.state.board.reserve) == (4, 3)


def test_a_scene_that_opens_with_nothing_to_spare_raises_the_struggle_by_its_share():
    table = spent_struggle()
    table.gm.add_scene(title="An encore", plan={"share": 4}, open=True)
    assert weights(table) == [19, 4]
    assert "Struggle 19 → 23" in table.ada.last_entry.text


@pytest.mark.parametrize("command", ["set_weights", "begin_scene"])
def test_weights_that_are_too_heavy_are_paid_for_in_the_same_step(command):
    table = under_way(5, 14)
    first = table.state.scenes[0].id
    heavier = {"type": command, "weights": {first: 7}} | (
        {"scene": first} if command == "begin_scene" else {}
    )
    with pytest.raises(Refusal, match="raise the Struggle"):
        table.gm.send(heavier)
    assert table.gm.ask("adventure_odds", weights={first: 7}, raise_by=3).reserve == 1
    table.gm.send(heavier | {"raise_by": 2})
    assert (weights(table), table.state.board.struggle) == ([7, 14], 21)


def test_a_correction_that_is_too_heavy_is_paid_for_in_the_same_step():
    table = scene_at(18)
    with pytest.raises(Refusal, match="raise the Struggle"):
        table.gm.correct_scene(scene=table.scene, weight=20)
    table.gm.correct_scene(scene=table.scene, weight=20, raise_by=2)
    assert (weights(table), table.state.board.struggle) == ([20, 1], 21)


def test_a_proposal_includes_a_scene_written_since_the_struggle_was_rolled():
    table = under_way(5, 5)
    table.gm.add_scene(title="Scene 3", plan={"share": 5})
    proposed = {one.id: one.weight for one in table.gm.ask("propose_weights").forecast.scenes}
    table.gm.set_weights(weights=proposed)
    assert weights(table) == list(proposed.values())
    assert len(proposed) == 3


def test_a_proposal_leaves_out_new_scenes_that_the_struggle_cannot_pay_for():
    table = under_way(*[1] * 18)
    for title in ("Paid for", "Left out"):
        table.gm.add_scene(title=title)
    scenes = table.gm.ask("propose_weights").forecast.scenes
    assert (len(scenes), scenes[-1].title) == (19, "Paid for")
