"""A view cannot leak what it is never given."""

import pytest
from msgspec.structs import replace

from oddtable.core.messages import encode_stored
from oddtable.core.state import Board, Draft
from oddtable.core.visibility import Sight
from tests.contract.random_play import NAMES, WORD, Evening


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_the_state_in_a_players_sight_holds_no_secret_word(name, seed):
    evening, checked = Evening(name, seed), set()
    table = evening.table
    for _ in evening.steps(150):
        secrets = list(evening.secrets())
        for eyes in (None, *(player.seat for player in table.players)):
            barred = {word for word, seats, _gm in secrets if eyes is None or eyes.id not in seats}
            seen = encode_stored(Sight(table.state, table.table.party, eyes).state).decode()
            assert not barred & set(WORD.findall(seen))
            checked |= barred
    assert checked


def test_a_board_that_does_not_say_what_players_see_shows_them_nothing():
    class Careless(Board):
        trap: str = ""

    table = Evening("tightrope", 0).table
    state = replace(table.state, board=Careless(drafts=(Draft("1"),), trap="A pit"))
    assert Sight(state, table.table.party, table.ada.seat).state.board == Careless()
    assert Sight(state, table.table.party, table.gm.seat).state.board.trap == "A pit"
