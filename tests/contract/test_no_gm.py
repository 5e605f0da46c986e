"""Evenings with no GM, for every shipped adventure: they end, keep their secrets, and survive the players."""

from random import Random

import pytest

from oddtable import Refusal, adventure, games, to_json
from oddtable.core.story_events import OutcomeTold
from tests.contract.no_gm_play import GAMES, SHIPPED, seated, take_a_turn, turns_to_the_end, with_markers
from tests.contract.random_play import WORD


def untold(table):
    """The markers that no player may have met yet."""
    events = (event for move in table.moves for event in move.events)
    state, told = table.state, {event.text for event in events if isinstance(event, OutcomeTold)}
    texts = [
        state.premise.notes,
        *(one.notes for one in (*state.cast, *state.scenes)),
        *(one.text for one in state.scenes if one.status == "unplayed"),
        *(one.text for scene in state.scenes for one in scene.outcomes if one.text not in told),
        *(one.text for one in table.table.play.handouts if not one.public),
        *(one.text for one in state.endings if one != state.progress.ending),
    ]
    return set(WORD.findall(" ".join(texts)))


def test_each_game_has_three_adventures():
    assert [one.id for one in SHIPPED] == [
        f"{name}-{kind}" for name in GAMES for kind in ("introduction", "starter", "long")
    ]


@pytest.mark.parametrize("shipped", SHIPPED, ids=lambda one: one.id)
def test_a_shipped_adventure_has_no_faults_and_no_seat_learns_its_secrets_early(shipped):
    assert adventure.check(shipped.id).title == shipped.title
    game = games.load(shipped.game)
    table = seated(game.name, "Ada", stand_ins=1, file=with_markers(game, shipped.id))
    heard = set()
    for _ in turns_to_the_end(table):
        seen = to_json([[player.view, player.log[-8:]] for player in table.players])
        heard |= set(WORD.findall(seen))
        assert not heard & untold(table)
    assert len(heard) > 3, "The markers can be heard."
    assert not set(WORD.findall(table.host.everything_seen)) & untold(table)
    assert table.replayed()[-1] == table.table


@pytest.mark.parametrize("name", GAMES)
class TestEveryGame:
    def test_one_person_can_play_alone(self, name):
        table = seated(name)
        assert list(turns_to_the_end(table))
        assert table.host.view.story.ending

    @pytest.mark.parametrize("how", ["set_stand_in", "remove_seat"])
    @pytest.mark.parametrize("after", [2, 5, 9])
    def test_the_story_goes_on_when_a_player_leaves_and_another_comes(self, name, how, after):
        table = seated(name, "Ada", "Bo", seed=after)
        for turn, _ in enumerate(turns_to_the_end(table, seed=after)):
            if turn == after:
                table.host.send({"type": how, "seat": table.bo.id})
                late = table.join("Cy")
                late.pick_character(name=late.view.ready_made[0].name)
                table.autoplay()
        assert table.players[-1].view.story.ending

    def test_more_than_half_of_the_people_undo_a_step_and_what_the_table_did_after_it(self, name):
        table, random = seated(name, "Ada", stand_ins=1), Random(0)
        for _ in range(3):
            before = table.state
            take_a_turn(table, random)
        after, step = table.state, table.ada.view.story.undo_vote.number
        table.ada.ask_to_undo(number=step)
        table.autoplay()
        assert table.state == after
        table.host.ask_to_undo(number=step)
        table.autoplay()
        assert table.state == before
        table.host.carry_on()
        assert list(turns_to_the_end(table))

    def test_the_host_has_none_of_a_gms_powers(self, name):
        table = seated(name)
        for command in ({"type": "undo"}, {"type": "open_scene", "scene": table.state.scenes[1].id}):
            with pytest.raises(Refusal, match="Only the"):
                table.host.send(command)

    def test_anyone_can_skip_a_scene_under_the_x_card(self, name):
        table, random = seated(name, "Ada"), Random(0)
        while not table.state.open_scene:
            take_a_turn(table, random)
        table.ada.pause()
        table.ada.leave_scene()
        table.ada.resume()
        table.autoplay()
        assert table.state.scenes[0].status == "played"
        assert list(turns_to_the_end(table))

    def test_the_same_seed_gives_the_same_simulation(self, name):
        first, again = (adventure.simulate(f"{name}-introduction", players=3, runs=6, seed=1) for _ in "12")
        assert first == again
        assert sum(one.chance for one in first.endings) == pytest.approx(1)
        assert first.win == pytest.approx(sum(one.chance for one in first.endings if one.good))
