"""The board as a seat sees it, and whom the table is waiting for."""

from collections.abc import Iterator
from functools import partial

from oddtable.core import board_view
from oddtable.core.messages import _
from oddtable.core.seats import Party
from oddtable.core.values import find
from oddtable.core.waiting import TO_ROLL, RollStep, Wait, answer_waits
from oddtable.games.frankengame.play.advice import best_split
from oddtable.games.frankengame.play.making import RollHealth, ScrapDraft
from oddtable.games.frankengame.play.pot import DrawSlip, bound_for_the_pot
from oddtable.games.frankengame.play.rolling import CancelTest, split_command
from oddtable.games.frankengame.play.rounds import yet_to_act
from oddtable.games.frankengame.state import Draft, Pot, Sight, Test

SPLIT = _("Split for them")
TO_DEFEND = RollStep(_("Waiting on {who} to defend"), _("Waiting on {who} to defend for {name}"), SPLIT)
TO_RESIST = RollStep(_("Waiting on {who} to resist"), _("Waiting on {who} to resist for {name}"), SPLIT)


class BoardView(board_view.BoardView):
    """`party` names the seats in `pot` and `drafts`.

    The table is `in_play` while anyone is on the stage. With no GM, only an open scene has a `round`.
    Only the GM is given `to_act`: the id and name of each character who has a turn left.
    """

    pot: Pot | None
    drafts: tuple[Draft, ...]
    party: Party
    background: str
    in_play: bool
    round: int | None
    acted: tuple[str, ...]
    to_act: tuple[tuple[str, str], ...] | None

    def turns_on_faces(self) -> dict[str, bool]:
        return dict.fromkeys(self.acted, True)


def show(sight: Sight) -> BoardView:
    state, board, party = sight.state, sight.state.board, sight.party
    drawers = board.pot.drawers if board.pot else ()
    in_play = not state.ended and bool(sight.present)
    return BoardView(
        pot=board.pot,
        drafts=tuple(draft for draft in board.drafts if draft.id in drawers or find(party.players, draft.id)),
        party=party if board.drafts else Party(),
        background=board.background,
        in_play=in_play,
        round=board.round if in_play and (state.open_scene or not party.no_gm) else None,
        acted=board.acted if in_play else (),
        to_act=tuple([(one.id, one.name) for one in yet_to_act(state, party)]) if sight.knows() else None,
    )


def waiting(sight: Sight) -> Iterator[Wait]:
    board = sight.state.board
    yield from (_split_wait(sight, test) for test in board.pending)
    yield from answer_waits(sight, [one.character for one in board.proposals])
    if board.drafts:
        yield from _making_waits(sight)


def _split_wait(sight: Sight, test: Test) -> Wait:
    step = TO_ROLL if not test.defending else TO_DEFEND if test.attack else TO_RESIST
    character = test.to_split.character
    # Nobody but the GM can skip, and the GM's own pools are split on their cards.
    seat = sight.player_of(character) if sight.knows() else None
    skip = split_command(test, best_split(test, sight.state), seat) if seat else None
    return step.wait(sight, character, skip, CancelTest(test.id), _("Call off the test"))


def _making_waits(sight: Sight) -> Iterator[Wait]:
    state, pot = sight.state, sight.state.board.pot
    if pot:
        seat = pot.queue[0] if find(sight.party.players, pot.queue[0]) else None
        for_absent = _("Waiting on {who} to draw for {name}", name=sight.party.name(pot.queue[0]))
        what = _("Waiting on {who} to draw") if seat else for_absent
        yield Wait(seat, what, DrawSlip(pot.id, acting_for=seat), skip_label=_("Draw for them"))
    elif (bound := bound_for_the_pot(state, sight.party)) and all(draft.ready for draft in bound):
        yield Wait(None, _("Waiting on {who} to open the pot"))
    drafts = [draft for draft in state.board.drafts if find(sight.party.players, draft.id)]
    if any(draft.unjudged for draft in drafts):
        yield Wait(None, _("Waiting on {who} to judge the slips"))
    for draft in drafts:
        yield from _draft_waits(sight, draft)


def _draft_waits(sight: Sight, draft: Draft) -> Iterator[Wait]:
    seat, player = draft.id, sight.party.name(draft.id)
    confirm = _("Throw away {player}’s unfinished Frank? They would start again.", player=player)
    or_scrap = partial(
        Wait, seat, cancel=ScrapDraft(seat), cancel_label=_("Scrap their Frank"), cancel_confirm=confirm
    )
    if not draft.has_written:
        yield or_scrap(_("Waiting on {who} to write slips"))
    if draft.sent_back:
        yield or_scrap(_("Waiting on {who} to rewrite a slip"))
    if draft.health_die:
        yield or_scrap(_("Waiting on {who} to choose a name"))
    elif sight.state.board.has_drawn(draft):
        what = _("Waiting on {who} to roll Health")
        yield Wait(seat, what, RollHealth(acting_for=seat), skip_label=_("Roll for them"))
