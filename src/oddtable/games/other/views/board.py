"""What everyone sees, and whom the table is waiting for."""

from collections.abc import Iterator

from oddtable.core import board_view
from oddtable.core.messages import _
from oddtable.core.waiting import Wait
from oddtable.games.other.play.rolling import AnswerCall, CancelCall
from oddtable.games.other.rules import SetUp
from oddtable.games.other.state import Sight


class BoardView(board_view.BoardView):
    set_up: SetUp | None


def show(sight: Sight) -> BoardView:
    return BoardView(sight.state.board.set_up)


def waiting(sight: Sight) -> Iterator[Wait]:
    board = sight.state.board
    if board.set_up is None and not (sight.present or sight.state.ended):
        yield Wait(None, _("Waiting on {who} to set the game up"))
    for call in board.pending:
        yield Wait(
            sight.player_of(call.character),
            _("Waiting on {who} to roll {roll}", roll=call.attempt.roll.name),
            AnswerCall(call.id),
            CancelCall(call.id),
            skip_label=_("Roll it for them"),
            cancel_label=_("Call it off"),
        )
