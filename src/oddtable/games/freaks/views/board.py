"""The board as a seat may see it, and whom the table is waiting for."""

from collections.abc import Iterator

from oddtable.core import board_view
from oddtable.core.messages import _
from oddtable.core.values import find
from oddtable.core.waiting import TO_ROLL, RollStep, Wait, answer_waits
from oddtable.games.freaks.play.calling import CancelAction
from oddtable.games.freaks.play.declaring import Declare
from oddtable.games.freaks.play.requests import DropRequest
from oddtable.games.freaks.play.rolling import RollAction
from oddtable.games.freaks.play.sides import next_side
from oddtable.games.freaks.state import Sight, Temptation
from oddtable.games.freaks.views import gm
from oddtable.games.freaks.views.stories import Story, stories

TO_DECLARE = RollStep(
    _("Waiting on {who} to choose assets"),
    _("Waiting on {who} to choose assets for {name}"),
    _("Go on with none"),
)


class BoardView(board_view.BoardView):
    """There are `stories` once the game session is over. An adventure's ending is read before them."""

    session: int
    stone_bonus: int
    has_freaks: bool
    judge: gm.JudgeBoard | None
    stories: tuple[Story, ...]
    after_an_ending: bool

    def under_faces(self) -> tuple[gm.Natures, ...] | None:
        return self.judge.freaks if self.judge and self.has_freaks and not self.judge.over else None


def show(sight: Sight) -> BoardView:
    state = sight.state
    return BoardView(
        session=state.board.session,
        stone_bonus=state.rules.stone_bonus,
        has_freaks=bool(state.player_characters),
        judge=gm.show(sight) if sight.knows() else None,
        stories=stories(state) if state.board.over else (),
        after_an_ending=state.progress.ending is not None,
    )


def waiting(sight: Sight) -> Iterator[Wait]:
    state, board = sight.state, sight.state.board
    for action in board.pending:
        whose = next_side(action, sight).character
        step = TO_ROLL if action.can_be_rolled else TO_DECLARE
        skip = RollAction(action.id) if action.can_be_rolled else Declare(action.id, whose)
        yield step.wait(sight, whose, skip, CancelAction(action.id), _("Call off the roll"))
    yield from answer_waits(sight, [one.character for one in board.asked_of_judge])
    for one in board.requests:
        if isinstance(one, Temptation) and not board.roll_of(one.character):  # Their roll comes first.
            seat, what = sight.player_of(one.character), _("Waiting on {who} to give in or resist")
            yield Wait(seat, what, cancel=DropRequest(one.id), cancel_label=_("Let it pass"))
    for player in sight.party.players:
        if state.character_of(player.id) is None and find(state.offers, player.id) is None:
            yield Wait(player.id, _("Waiting on {who} to become a freak"))
