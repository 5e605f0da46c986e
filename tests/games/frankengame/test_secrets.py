"""The board that a player's views are given. Whatever is secret must make no difference to it."""

from oddtable.core.visibility import Sight
from oddtable.games.frankengame.game import GAME
from tests.games.frankengame.test_making import draw, open_pot, three, write
from tests.tabletop import Tabletop


def board_of(table, player):
    return Sight(table.state, table.table.party, player.seat).state.board


def making(text):
    table = Tabletop(GAME, "Ada", "Bo")
    table.ada.choose_stats(stats={"physical": 2, "mental": 3, "social": 3})
    table.ada.write_slips(slips=three(text))
    write(table.bo)
    return table


def test_another_players_slips_are_face_down_until_they_are_drawn():
    first, second = tables = making("Juggling"), making("Knitting")
    assert board_of(first, first.ada).drafts[0].slips[0].trait.text == "Juggling 1"
    assert board_of(first, first.bo) == board_of(second, second.bo)
    for table in tables:
        open_pot(table, table.bo)
    assert board_of(first, first.bo) == board_of(second, second.bo)
    assert len(board_of(first, first.bo).pot.slips) == 6


def test_a_forced_slip_is_public_and_its_note_is_not():
    table = making("Juggling")
    table.gm.judge_slip(slip=table.ada.prompt.slips[0].id, verdict="force", note="Too weak.")
    (own,), (seen,) = (board_of(table, player).drafts[0].kept for player in table.players)
    assert (own.note, seen.note, seen.trait) == ("Too weak.", "", own.trait)


def test_whoever_draws_a_slip_does_not_get_the_note_to_its_author():
    table = making("Juggling")
    table.gm.judge_slip(slip=table.ada.prompt.slips[0].id, verdict="approve", note="Just about.")
    open_pot(table, table.bo)
    table.rig(4)
    draw(table, table.bo)
    (slip,) = board_of(table, table.bo).draft(table.bo.id).kept
    assert (slip.trait.text, slip.note) == ("Juggling 1", "")


def attacked_from_hiding(**actor):
    table = Tabletop(GAME, "Ada")
    table.ada.pick_character(name="Dumpling")
    howling = {"text": "Howling", "stat": "social", "bonus": 2}
    wolf = table.add("Wolf", stats={"physical": 5, "social": 3}, traits=[howling])
    opponent = {"character": table.ada.character.id}
    table.gm.call_test(kind="attack", actor={"character": wolf, **actor}, opponent=opponent, best_splits=True)
    return board_of(table, table.ada)


def test_a_hidden_attacker_is_only_a_number_of_dice():
    board = attacked_from_hiding()
    assert board.pending[0].actor.pool == 5
    assert attacked_from_hiding(action=2) == board
    assert attacked_from_hiding(stat="social", trait=0, difficulty="easy") == board
