import pytest

from oddtable import Refusal


def test_a_player_renames_only_their_own_seat_and_never_to_pass_for_another(table):
    ada, bo = table.players[:2]
    ada.send({"type": "rename_seat", "name": " The  GM "})
    assert ada.seat.name == "The GM (player)"
    for sender, fields, why in [
        (ada, {"name": bo.seat.name.upper()}, "already at this table"),
        (ada, {"name": "Cy", "seat": bo.id}, "Only the GM"),
        (table.gm, {"name": "Cy"}, "goes by that title"),
    ]:
        with pytest.raises(Refusal, match=why):
            sender.send({"type": "rename_seat", **fields})
