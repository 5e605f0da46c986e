"""There is always a way on: whoever the table waits for can end the wait with what their own page offers."""

import re
from functools import lru_cache
from html import unescape
from itertools import islice

import pytest

from oddtable import Refusal
from oddtable.web.rendering import macro, tag_of
from tests.contract.random_play import NAMES, Evening, rehearsal
from tests.tabletop import Player

TRIES = 60
COMMAND_TYPE = re.compile(r'data-command="(\w+)"|"type":"(\w+)"')


@lru_cache
def offered_by(game, prompt):
    """The types of command that this prompt has a form or a button for."""
    html = macro(game, "prompt.html", tag_of(prompt))(prompt) if prompt else ""
    return {form or button for form, button in COMMAND_TYPE.findall(unescape(html))}


def plays_an_offered_move(evening, seat):
    """The bot fills in the fields, but may use only the commands that the seat is offered."""
    offered = offered_by(evening.table.game, seat.prompt)
    moves = list(evening.bot.moves(evening.table, evening.random))
    evening.random.shuffle(moves)
    for sender, command in moves:
        if command.get("acting_for", sender.id) == seat.id and command["type"] in offered:
            try:
                sender.send(command)
            except Refusal:
                continue
            return True
    return False


def can_end(evening, wait):
    table = evening.table
    seat = Player(table, wait.seat) if wait.seat else table.gm
    with rehearsal(table):
        # A wait's own buttons are on the GM's page alone.
        if seat.seat.is_gm and (button := wait.skip or wait.cancel):
            seat.send(button)
            return wait not in table.gm.view.waiting
        return any(
            plays_an_offered_move(evening, seat) and wait not in table.gm.view.waiting for _ in range(TRIES)
        )


def someone_can_play(evening):
    with rehearsal(evening.table):
        return any(plays_an_offered_move(evening, seat) for _ in range(TRIES) for seat in evening.seats)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_there_is_always_a_way_on(name, seed):
    evening = Evening(name, seed)
    table = evening.table
    for _ in islice(evening.steps(120), 0, None, 3):
        # The waits for approval of an imported character come first, and are the table's own.
        waits = table.gm.view.waiting[len(table.state.offers) :]
        for wait in waits:
            assert can_end(evening, wait), wait.what
        if not waits:
            assert not table.state.board.pending, "A roll is pending, and the table waits for nobody."
            assert someone_can_play(evening) or not table.state.cast
