"""The board as a seat may see it, and whom the table is waiting for."""

from collections.abc import Iterator
from functools import partial

from oddtable.core import board_view
from oddtable.core.messages import _
from oddtable.core.values import Value, find
from oddtable.core.waiting import Wait
from oddtable.games.freaks.play.calling import CancelAction
from oddtable.games.freaks.play.declaring import Declare
from oddtable.games.freaks.play.requests import DropRequest
from oddtable.games.freaks.play.rolling import RollAction
from oddtable.games.freaks.play.sides import next_side
from oddtable.games.freaks.state import Sight, Temptation
from oddtable.games.freaks.views import gm
from oddtable.games.freaks.views.stories import Story, stories


class StoneCount(Value):
    character: str
    name: str
    black: int
    white: int


class BoardView(board_view.BoardView):
    """There are `stories` once the game session is over. An adventure's ending is read before them."""

    session: int
    stones: tuple[StoneCount, ...]
    stone_bonus: int
    judge: gm.JudgeBoard | None
    stories: tuple[Story, ...]
    after_an_ending: bool

    def under_faces(self) -> tuple[gm.Natures, ...] | None:
        return self.judge.freaks if self.judge and self.judge.freaks and not self.judge.over else None


def show(sight: Sight) -> BoardView:
    state = sight.state
    freaks = state.player_characters
    stones = [StoneCount(one.id, one.name, one.sheet.black_stones, one.sheet.white_stones) for one in freaks]
    judge = gm.show(sight) if sight.knows() else None
    told = stories(state) if state.board.over else ()
    ended = state.progress.ending is not None
    return BoardView(state.board.session, tuple(stones), state.rules.stone_bonus, judge, told, ended)


def waiting(sight: Sight) -> Iterator[Wait]:
    state = sight.state
    for action in state.board.pending:
        whose = next_side(action, sight).character
        seat, name = sight.player_of(whose), sight.name(whose)
        wait = partial(Wait, seat, cancel=CancelAction(action.id), cancel_label=_("Call off the roll"))
        if action.can_be_rolled:
            own, judges = _("Waiting on {who} to roll"), _("Waiting on {who} to roll for {name}", name=name)
            yield wait(own if seat else judges, RollAction(action.id), skip_label=_("Roll for them"))
        else:
            own = _("Waiting on {who} to choose assets")
            judges = _("Waiting on {who} to choose assets for {name}", name=name)
            yield wait(own if seat else judges, Declare(action.id, whose), skip_label=_("Go on with none"))
    for request in state.board.requests:
        drop, name = DropRequest(request.id), sight.name(request.character)
        if not isinstance(request, Temptation):
            what = _("Waiting on {who} to answer {name}", name=name)
            yield Wait(None, what, cancel=drop, cancel_label=_("Say no"))
        elif not state.board.roll_of(request.character):  # Their roll comes first.
            what = _("Waiting on {who} to give in or resist")
            yield Wait(sight.player_of(request.character), what, cancel=drop, cancel_label=_("Let it pass"))
    for player in sight.party.players:
        if state.character_of(player.id) is None and find(state.offers, player.id) is None:
            yield Wait(player.id, _("Waiting on {who} to become a freak"))
