import pytest

from oddtable import Refusal
from oddtable.core.messages import encode_stored


def test_the_x_card_stops_play_but_not_talk(table):
    table.bo.pause()
    with pytest.raises(Refusal, match="paused"):
        table.ada.roll(dice="d6")
    table.ada.say(text="Let's skip ahead.")
    table.gm.resume()
    table.ada.roll(dice="d6")
    assert [entry.type for entry in table.gm.log[-4:]] == ["pause", "say", "resume", "roll"]


@pytest.mark.parametrize(
    "signal", [{"type": "pause"}, {"type": "add_boundary", "kind": "veils", "topic": "teeth"}]
)
def test_a_signal_is_stored_the_same_whoever_sends_it(table, signal):
    stored = set()
    for sender in (table.ada, table.bo, table.gm):
        sender.send(signal)
        stored.add(encode_stored(table.moves.pop()))
        table.history.pop()
    assert len(stored) == 1
