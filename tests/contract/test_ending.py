"""In every game, ending the story settles what is open, and the story stays ended only until play goes on."""

from contextlib import suppress

import pytest

from oddtable import Refusal
from oddtable.core.ending import StoryEnded
from tests.contract.random_play import NAMES, Evening, load, rehearsal
from tests.tabletop import Tabletop

UNPACED = [name for name in NAMES if not load(name).paces_scenes]


def ends(table):
    with suppress(Refusal):
        table.gm.send({"type": "end_adventure" if table.game.paces_scenes else "end_story"})
        return any(isinstance(event, StoryEnded) for event in table.moves[-1].events)
    return False


@pytest.mark.parametrize("name", NAMES)
def test_after_the_end_nobody_is_waited_for_but_those_without_a_character(name):
    interrupted = 0
    for seed in range(4):
        evening = Evening(name, seed)
        table = evening.table
        for _ in evening.steps(120):
            was_open = bool(table.state.board.pending)
            with rehearsal(table):
                if not ends(table):
                    continue
                interrupted += was_open
                state = table.state
                assert not state.board.pending
                assert not state.open_scene
                if not (state.board.drafts or state.offers):
                    playing = {None, *(one.seat for one in state.cast)}
                    assert not [wait.what for wait in table.gm.view.waiting if wait.seat in playing]
    assert interrupted


@pytest.mark.parametrize("name", UNPACED)
def test_the_story_ends_only_when_the_gm_ends_it_and_goes_on_with_a_scene(name):
    table = Tabletop(load(name), "Ada", start="own")
    table.gm.add_scene(title="The only scene so far", open=True)
    table.gm.close_scene()
    assert not table.ada.view.ended

    table.gm.end_story()
    assert table.ada.view.ended
    with pytest.raises(Refusal, match="already ended"):
        table.gm.end_story()

    table.gm.add_scene(title="An encore", open=True)
    table.gm.close_scene()
    assert not table.ada.view.ended


@pytest.mark.parametrize("name", UNPACED)
def test_a_roll_is_never_waited_for_behind_the_closing_card(name):
    evening = Evening(name, 1)
    for at, _ in enumerate(evening.steps(150)):
        assert not (evening.table.state.ended and evening.table.state.board.pending)
        if at % 10 == 0:
            ends(evening.table)
