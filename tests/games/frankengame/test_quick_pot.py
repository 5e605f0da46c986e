"""The quick pot (K12), and the latecomer to a table that never had a pot (K10)."""

import pytest

from oddtable import Refusal
from oddtable.core.messages import Shipped
from oddtable.games.frankengame.game import GAME
from tests.tabletop import Tabletop

STATS = {"physical": 3, "mental": 3, "social": 2}


def slips(author):
    return [{"text": f"{author} {bonus}", "stat": "mental", "bonus": bonus} for bonus in (1, 2, 3)]


@pytest.fixture
def table():
    return Tabletop(GAME, "Ada", "Bo", start="now")


def hand_in(*players):
    for player in players:
        player.quick_start(stats=STATS, slips=slips(player.seat.name))


def test_one_step_each_and_one_approval_lead_to_a_real_draw(table):
    hand_in(table.ada, table.bo)
    assert "Ada 1" not in table.bo.everything_seen
    assert [(one.what, one.skip) for one in table.gm.view.waiting] == [
        ("Waiting on the GM to judge the slips", None)
    ]
    table.gm.open_pot(first=table.bo.id, approve=True)
    for player in (table.bo, table.ada) * 3:
        player.draw_slip(pot=player.prompt.pot)
    for player in table.players:
        player.roll_health()
        player.name_frank(name=f"{player.seat.name}stein")
    drawn = [trait.text for player in table.players for trait in player.sheet.traits]
    assert sorted(drawn) == ["Ada 1", "Ada 2", "Ada 3", "Bo 1", "Bo 2", "Bo 3"]
    assert {text.split()[0] for text in drawn[:3]} == {"Ada", "Bo"}


def test_every_ready_made_body_is_legal_and_seats_get_different_ideas(table):
    for _, stats in table.ada.prompt.bodies:
        assert not list(stats.departures(table.state.rules))
    assert table.bo.prompt.idea == table.ada.prompt.idea + 1


def test_the_host_giving_their_name_changes_nobodys_suggested_slips():
    table = Tabletop(GAME, "Bo", start="no_gm")
    offered = [player.prompt.idea for player in table.players]
    table.players[0].rename_seat(name="Ada")
    assert [player.prompt.idea for player in table.players] == offered


def test_bad_slips_leave_no_half_made_frank(table):
    with pytest.raises(Refusal, match="Write three slips"):
        table.ada.quick_start(stats=STATS, slips=slips("Ada")[:2])
    assert not table.state.board.drafts


def test_one_approval_does_not_pass_a_slip_that_was_sent_back(table):
    hand_in(table.ada, table.bo)
    table.gm.judge_slip(slip=table.ada.prompt.slips[0].id, verdict="rewrite")
    assert not table.gm.prompt.review.starters
    with pytest.raises(Refusal, match="Look at those of Ada"):
        table.gm.open_pot(first=table.bo.id, approve=True)


def test_a_suggestion_is_translated_for_each_reader_whoever_hands_it_in(table):
    idea = "Finding the way in sewers"
    table.bo.pick_character(name="Dumpling")
    hand_in(table.ada)
    slip = table.ada.prompt.slips[0].id
    table.gm.judge_slip(slip=slip, verdict="rewrite")
    table.ada.rewrite_slip(slip=slip, text=idea, stat="mental")
    table.gm.open_pot(first=table.ada.id, approve=True, slips=[one | {"text": idea} for one in slips("GM")])
    texts = [one.trait.text for one in table.state.board.pot.slips]
    assert [text for text in texts if isinstance(text, Shipped)] == [idea] * 4


def test_a_latecomer_gets_the_gms_slips_though_no_pot_was_ever_opened(table):
    table.bo.pick_character(name="Dumpling")
    hand_in(table.ada)
    with pytest.raises(Refusal, match="three of yours"):
        table.gm.open_pot(first=table.ada.id, approve=True)
    table.gm.open_pot(first=table.ada.id, approve=True, slips=slips("GM"))
    assert len(table.state.board.pot.slips) == 6


def test_two_who_write_slips_share_a_pot_beside_a_ready_made_frank(table):
    table.join("Cy").pick_character(name="Dumpling")
    hand_in(table.ada)
    assert table.gm.prompt.review.early
    hand_in(table.bo)
    assert not table.gm.prompt.review.early
    table.gm.open_pot(first=table.ada.id, approve=True)
    assert table.state.board.pot.drawers == (table.ada.id, table.bo.id)


def test_ending_the_story_puts_the_pot_away(table):
    hand_in(table.ada, table.bo)
    table.gm.open_pot(first=table.ada.id, approve=True)
    table.gm.end_story()
    assert (table.state.board.pot, table.state.board.drafts, table.gm.view.waiting) == (None, (), ())
