"""Doing less never shows: what is kept from one move to the next equals what is worked out afresh."""

import pytest

from oddtable.core.memo import Memo
from oddtable.core.visibility import Sight
from oddtable.table.log import Viewer
from oddtable.table.view import Presence, common, view
from tests.contract.random_play import NAMES, Evening


@pytest.mark.parametrize("name", NAMES)
def test_a_view_made_with_a_memo_is_the_same_as_one_made_without(name):
    evening, memos = Evening(name, 1), Memo()
    game = evening.table.game
    for _ in evening.steps(150):
        table = evening.table.table
        for seat in table.party.present:
            memo = memos.of(seat.role)
            kept = view(
                game, table, Viewer(seat), common(game, table, seat.role, Presence(), memo=memo), memo
            )
            assert kept == view(game, table, Viewer(seat), common(game, table, seat.role, Presence()))


@pytest.mark.parametrize("name", NAMES)
def test_a_player_shares_the_public_state_only_if_it_is_all_that_they_may_see(name):
    evening = Evening(name, 2)
    for _ in evening.steps(150):
        state, party = evening.table.state, evening.table.table.party
        public = Sight(state, party)
        for seat in party.present:
            assert public.of(seat).state == Sight(state, party, seat).state
