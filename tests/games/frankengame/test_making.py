"""From blank sheets to living Franks."""

import pytest

from oddtable import Refusal
from oddtable.games.frankengame.game import GAME
from tests.tabletop import Tabletop

STATS = {"physical": 2, "mental": 3, "social": 3}


def three(author, stats=("physical", "social", "physical")):
    return [{"text": f"{author} {n}", "stat": stat, "bonus": n} for n, stat in enumerate(stats, start=1)]


def write(player, stats=STATS):
    player.choose_stats(stats=stats)
    player.write_slips(slips=three(player.seat.name))


def draw(table, player):
    player.draw_slip(pot=table.state.board.pot.id)


@pytest.fixture
def table():
    table = Tabletop(GAME, "Ada", "Bo")
    write(table.ada)
    write(table.bo)
    return table


def open_pot(table, first):
    for bundle in table.gm.prompt.review.bundles:
        table.gm.approve_slips(seat=bundle.seat)
    table.gm.open_pot(first=first.id)


def test_three_points_on_one_stat_need_the_house_rule():
    table, stats = Tabletop(GAME, "Ada"), {"physical": 4, "mental": 3, "social": 1}
    with pytest.raises(Refusal, match="house rule “Stat bonus cap”") as refusal:
        table.ada.choose_stats(stats=stats)
    assert refusal.value.field == "stats.physical"
    table.gm.set_rules(rules={"stat_bonus_cap": 3})
    table.ada.choose_stats(stats=stats)
    assert table.ada.prompt.stats.physical == 4


def test_slips_are_one_of_each_bonus():
    table = Tabletop(GAME, "Ada")
    table.ada.choose_stats(stats=STATS)
    with pytest.raises(Refusal, match=r"one of \+1"):
        table.ada.write_slips(slips=[{**slip, "bonus": 3} for slip in three("Ada")])


@pytest.mark.parametrize(("stats", "health"), [(STATS, 12), ({"physical": 4, "mental": 3, "social": 1}, 14)])
def test_health_is_physical_and_physical_traits_and_one_die(stats, health):
    table = Tabletop(GAME, "Ada", rules={"stat_bonus_cap": 3})
    write(table.ada, stats)
    open_pot(table, table.ada)
    for _ in range(3):
        draw(table, table.ada)
    table.rig(6)
    table.ada.roll_health()
    with pytest.raises(Refusal, match="only once"):
        table.ada.roll_health()
    table.ada.name_frank(name="Lumpy")
    assert (table.ada.sheet.health, table.ada.sheet.max_health, table.ada.sheet.health_die) == (
        health,
        health,
        6,
    )


def test_a_slip_is_secret_until_it_is_drawn(table):
    open_pot(table, table.bo)
    assert "Ada 1" not in table.bo.everything_seen
    table.rig(4)
    draw(table, table.bo)
    assert table.ada.last_entry.text == "Bo draws “Ada 1” (Physical +1), in Ada’s handwriting."
    assert "Ada 2" not in table.bo.everything_seen


def test_a_slip_thrown_out_is_replaced_by_another_of_its_bonus(table):
    slip = table.ada.prompt.slips[2]
    table.gm.judge_slip(slip=slip.id, verdict="throw_out")
    with pytest.raises(Refusal, match="approved or forced first"):
        open_pot(table, table.ada)
    with pytest.raises(Refusal, match="different trait"):
        table.ada.rewrite_slip(slip=slip.id, text="Ada 3", stat="physical")
    table.ada.rewrite_slip(slip=slip.id, text="Juggling", stat="mental")
    assert str(table.ada.prompt.slips[2].trait) == "“Juggling” (Mental +3)"


def test_the_pot_passes_over_whoever_had_a_slip_forced_on_them(table):
    table.gm.judge_slip(slip=table.ada.prompt.slips[0].id, verdict="force")
    open_pot(table, table.ada)
    with pytest.raises(Refusal, match="Ada’s turn"):
        draw(table, table.bo)
    for player in (table.ada, table.bo, table.ada, table.bo):
        draw(table, player)
    with pytest.raises(Refusal, match="after the draw"):
        table.ada.roll_health()
    draw(table, table.bo)
    kept = [slip.trait.text for player in table.players for slip in player.prompt.draft.kept]
    assert kept[0] == "Ada 1"
    assert sorted(kept) == ["Ada 1", "Ada 2", "Ada 3", "Bo 1", "Bo 2", "Bo 3"]


def test_the_gm_draws_for_someone_who_has_left(table):
    open_pot(table, table.bo)
    table.gm.remove_seat(seat=table.bo.id)
    (wait,) = table.gm.view.waiting
    assert (wait.what, wait.skip_label) == ("Waiting on the GM to draw for Bo", "Draw for them")
    table.gm.send(wait.skip)
    assert table.ada.prompt.pot


def test_picking_a_ready_made_frank_leaves_the_draw(table):
    open_pot(table, table.bo)
    table.bo.pick_character(name="Dumpling")
    for _ in range(3):
        draw(table, table.ada)
    assert len(table.ada.prompt.draft.kept) == 3


def test_a_latecomer_draws_three_of_six(table):
    open_pot(table, table.ada)
    cy = table.join("Cy")
    write(cy)
    for player in (table.ada, table.bo) * 3:
        draw(table, player)
    with pytest.raises(Refusal, match="three of yours"):
        open_pot(table, cy)
    table.gm.open_pot(first=cy.id, slips=three("GM"))
    assert len(cy.view.board.pot.slips) == 6
    table.rig(6, 1, 1)
    for _ in range(3):
        draw(table, cy)
    assert [slip.trait.text for slip in cy.prompt.draft.kept] == ["GM 3", "Cy 1", "Cy 2"]


def test_approving_a_bundle_is_one_aside(table):
    table.gm.approve_slips(seat=table.ada.id)
    (line,) = table.bo.last_entry.lines
    assert (line.text, line.tone) == ("3 slips from Ada are approved.", "aside")


def test_anyone_writes_the_background(table):
    table.bo.write_background(text="One rowing team.")
    assert table.ada.view.board.background == "One rowing team."
