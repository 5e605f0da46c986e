"""The board as a seat sees it, and whom the table is waiting for."""

from collections.abc import Iterator
from functools import partial

from oddtable.core import board_view
from oddtable.core.messages import _, all_of
from oddtable.core.seats import Party
from oddtable.core.values import Value, find
from oddtable.core.waiting import Wait
from oddtable.games.frankengame.play.advice import as_foreseen, best_split
from oddtable.games.frankengame.play.making import RollHealth, ScrapDraft
from oddtable.games.frankengame.play.pot import DrawSlip, bound_for_the_pot
from oddtable.games.frankengame.play.proposals import DropProposal
from oddtable.games.frankengame.play.rolling import CancelTest, Defend, RollTest
from oddtable.games.frankengame.play.rounds import in_round
from oddtable.games.frankengame.play.slips import ApproveSlips
from oddtable.games.frankengame.state import Draft, Pot, Sight, Test

AWAITED = {
    "roll": (_("Waiting on {who} to roll"), _("Waiting on {who} to roll for {name}")),
    "defend": (_("Waiting on {who} to defend"), _("Waiting on {who} to defend for {name}")),
    "resist": (_("Waiting on {who} to resist"), _("Waiting on {who} to resist for {name}")),
}


class Turn(Value):
    """One character's place in the round."""

    id: str
    name: str
    down: bool
    acted: bool


class BoardView(board_view.BoardView):
    """`party` names the seats in `pot` and `drafts`.

    `gm` adds the controls that change with every roll, and so are kept out of the GM's prompt.
    With no GM, play is `in_rounds` only while a scene is open.
    """

    pot: Pot | None
    drafts: tuple[Draft, ...]
    party: Party
    background: str
    round: int
    turns: tuple[Turn, ...]
    gm: bool
    in_rounds: bool

    def turns_on_faces(self) -> dict[str, bool]:
        return {one.id: True for one in self.turns if one.acted}


def show(sight: Sight) -> BoardView:
    board, players = sight.state.board, sight.party.players
    drawers = board.pot.drawers if board.pot else ()
    return BoardView(
        pot=board.pot,
        drafts=tuple(draft for draft in board.drafts if draft.id in drawers or find(players, draft.id)),
        party=sight.party if board.drafts else Party(),
        background=board.background,
        round=board.round,
        turns=tuple(
            Turn(one.id, one.name, one.sheet.down, one.id in board.acted)
            for one in (() if sight.state.ended else in_round(sight.state, sight.party))
        ),
        gm=sight.knows(),
        in_rounds=not sight.party.no_gm or sight.state.open_scene is not None,
    )


def waiting(sight: Sight) -> Iterator[Wait]:
    board = sight.state.board
    for test in board.pending:
        yield _split_wait(sight, test)
    # Waits that are worded alike share one row.
    askers = [sight.name(one.character) for one in board.proposals]
    for proposal, name in zip(board.proposals, askers, strict=True):
        what = _("Waiting on {who} to answer {name}", name=all_of(askers))
        yield Wait(
            None, what, cancel=DropProposal(proposal.id), cancel_label=_("Turn {name} down", name=name)
        )
    if board.drafts:
        yield from _making_waits(sight)


def _split_wait(sight: Sight, test: Test) -> Wait:
    character, acts = test.to_split.character, not test.defending
    seat = sight.player_of(character)
    own, for_another = AWAITED["roll" if acts else "defend" if test.attack else "resist"]
    what = own if seat else for_another.filled(name=sight.name(character))
    if not sight.knows():  # Only the GM can skip, so nobody else pays for finding the best split.
        return Wait(seat, what)
    best = best_split(as_foreseen(test, sight.state))
    skip = (RollTest if acts else Defend)(test.id, best, acting_for=seat)
    label = _("Roll for them") if acts else _("Split for them")
    return Wait(seat, what, skip, CancelTest(test.id), label, _("Call off the test"))


def _making_waits(sight: Sight) -> Iterator[Wait]:
    state, pot = sight.state, sight.state.board.pot
    if pot:
        seat = pot.queue[0] if find(sight.party.players, pot.queue[0]) else None
        for_absent = _("Waiting on {who} to draw for {name}", name=sight.party.name(pot.queue[0]))
        what = _("Waiting on {who} to draw") if seat else for_absent
        yield Wait(seat, what, DrawSlip(pot.id, acting_for=seat), skip_label=_("Draw for them"))
    elif (bound := bound_for_the_pot(state, sight.party)) and all(draft.ready for draft in bound):
        yield Wait(None, _("Waiting on {who} to open the pot"))
    for draft in state.board.drafts:
        if find(sight.party.players, draft.id):
            yield from _draft_waits(sight, draft)


def _draft_waits(sight: Sight, draft: Draft) -> Iterator[Wait]:
    seat, player = draft.id, sight.party.name(draft.id)
    confirm = _("Throw away {player}’s unfinished Frank? They would start again.", player=player)
    or_scrap = partial(
        Wait, seat, cancel=ScrapDraft(seat), cancel_label=_("Scrap their Frank"), cancel_confirm=confirm
    )
    if not draft.has_written:
        yield or_scrap(_("Waiting on {who} to write slips"))
    if draft.unjudged:
        what = _("Waiting on {who} to judge the slips")
        yield Wait(None, what, ApproveSlips(seat), skip_label=_("Pass {player}’s slips", player=player))
    if any(slip.sent_back for slip in draft.slips):
        yield or_scrap(_("Waiting on {who} to rewrite a slip"))
    if draft.health_die:
        yield or_scrap(_("Waiting on {who} to choose a name"))
    elif sight.state.board.has_drawn(draft):
        what = _("Waiting on {who} to roll Health")
        yield Wait(seat, what, RollHealth(acting_for=seat), skip_label=_("Roll for them"))
