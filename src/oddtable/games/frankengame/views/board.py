"""The board as a seat sees it, and whom the table is waiting for."""

from collections.abc import Iterator
from functools import partial

from oddtable.core.messages import _
from oddtable.core.values import Value, find
from oddtable.core.waiting import Wait
from oddtable.games.frankengame.play.advice import as_foreseen, best_split
from oddtable.games.frankengame.play.making import RollHealth, ScrapDraft, has_drawn
from oddtable.games.frankengame.play.pot import DrawSlip, bound_for_the_pot
from oddtable.games.frankengame.play.proposals import DropProposal
from oddtable.games.frankengame.play.rolling import CancelTest, Defend, RollTest
from oddtable.games.frankengame.play.rounds import on_stage
from oddtable.games.frankengame.play.sides import actors_traits
from oddtable.games.frankengame.play.slips import ApproveSlips
from oddtable.games.frankengame.sheet import Stats, Trait
from oddtable.games.frankengame.state import Draft, Sight, Slip, Test

AWAITED = {
    "roll": (_("Waiting on {who} to roll"), _("Waiting on {who} to roll for {name}")),
    "defend": (_("Waiting on {who} to defend"), _("Waiting on {who} to defend for {name}")),
    "resist": (_("Waiting on {who} to resist"), _("Waiting on {who} to resist for {name}")),
}


class KeptSlip(Value):
    """A slip that has been drawn or forced, and so is public."""

    id: str
    trait: Trait
    author: str
    forced: bool


class Slab(Value):
    """A Frank in the making."""

    player: str
    stats: Stats
    kept: tuple[KeptSlip, ...]
    drawing: bool


class PotView(Value):
    """The pot as it goes round. `queue` names those who still want slips, whoever draws next first."""

    left: int
    queue: tuple[str, ...]
    last_drawn: tuple[str, KeptSlip] | None


class Place(Value):
    """One character's place in the round."""

    id: str
    name: str
    health: int
    full_health: int
    acted: bool


class BoardView(Value):
    """`gm` adds the controls that change with every roll, and so are kept out of the GM's prompt."""

    pot: PotView | None
    slabs: tuple[Slab, ...]
    background: str
    round: int
    turns: tuple[Place, ...]
    gm: bool


def kept_slip(sight: Sight, slip: Slip) -> KeptSlip:
    author = sight.party.name(slip.author) if slip.author else "the GM"
    return KeptSlip(slip.id, slip.trait, author, slip.verdict == "force")


def _slab(sight: Sight, draft: Draft) -> Slab:
    pot = sight.state.board.pot
    kept = tuple(kept_slip(sight, slip) for slip in draft.kept)
    return Slab(sight.party.name(draft.id), draft.stats, kept, bool(pot and pot.queue[0] == draft.id))


def _pot_view(sight: Sight) -> PotView | None:
    board, pot = sight.state.board, sight.state.board.pot
    if pot is None:
        return None
    drawn = (
        (sight.party.name(draft.id), kept_slip(sight, slip))
        for draft in board.drafts
        if (slip := find(draft.kept, pot.last_drawn))
    )
    queue = tuple(map(sight.party.name, pot.queue))
    return PotView(len(pot.slips), queue, next(drawn, None))


def show(sight: Sight) -> BoardView:
    board = sight.state.board
    playing = () if sight.all_played else on_stage(sight.state, sight.party)
    return BoardView(
        pot=_pot_view(sight),
        slabs=tuple(_slab(sight, draft) for draft in _drafts(sight)),
        background=board.background,
        round=board.round,
        turns=tuple(
            Place(one.id, one.name, one.sheet.health_left, one.sheet.full_health, one.id in board.acted)
            for one in playing
        ),
        gm=sight.secrets(),
    )


def _drafts(sight: Sight) -> list[Draft]:
    """Those of players who are at the table, or in the draw."""
    board = sight.state.board
    drawers = board.pot.drawers if board.pot else ()
    return [draft for draft in board.drafts if draft.id in drawers or find(sight.party.players, draft.id)]


def waiting(sight: Sight) -> Iterator[Wait]:
    board = sight.state.board
    for test in board.tests:
        yield _split_wait(sight, test)
    for proposal in board.proposals:
        what = _("Waiting on {who} to answer {name}", name=sight.name(proposal.character))
        yield Wait(None, what, cancel=DropProposal(proposal.id), cancel_label="Turn it down")
    if board.drafts:
        yield from _making_waits(sight)


def _split_wait(sight: Sight, test: Test) -> Wait:
    side = test.to_split
    seat = sight.player_of(side.character)
    acts = side is test.actor
    own, for_another = AWAITED["roll" if acts else "defend" if test.attack else "resist"]
    skip = None
    if sight.secrets():
        best = best_split(as_foreseen(test, actors_traits(sight.state, test)))
        skip = (RollTest if acts else Defend)(test.id, best, acting_for=seat)
    return Wait(
        seat,
        own if seat else for_another.filled(name=sight.name(side.character)),
        skip,
        CancelTest(test.id),
        skip_label="Roll for them" if acts else "Split for them",
        cancel_label="Call off the test",
    )


def _making_waits(sight: Sight) -> Iterator[Wait]:
    state, pot = sight.state, sight.state.board.pot
    if pot:
        drawer = pot.queue[0]
        here = find(sight.party.players, drawer)
        draw = DrawSlip(pot.id, acting_for=drawer if here else None)
        what = (
            _("Waiting on {who} to draw")
            if here
            else _("Waiting on {who} to draw for {name}", name=sight.party.name(drawer))
        )
        yield Wait(drawer if here else None, what, draw, skip_label="Draw for them")
    elif (bound := bound_for_the_pot(state, sight.party)) and all(draft.ready for draft in bound):
        yield Wait(None, _("Waiting on {who} to open the pot"))
    for draft in state.board.drafts:
        if find(sight.party.players, draft.id):
            yield from _draft_waits(sight, draft)


def _draft_waits(sight: Sight, draft: Draft) -> Iterator[Wait]:
    player = sight.party.name(draft.id)
    or_scrap = partial(
        Wait,
        draft.id,
        cancel=ScrapDraft(draft.id),
        cancel_label="Scrap their Frank",
        cancel_confirm=f"Throw away {player}’s unfinished Frank? They would start again.",
    )
    if not draft.has_written:
        yield or_scrap(_("Waiting on {who} to write slips"))
    if any(slip.verdict is None for slip in draft.slips):
        yield Wait(
            None,
            _("Waiting on {who} to judge {player}’s slips", player=player),
            ApproveSlips(draft.id),
            skip_label="Pass them all",
        )
    if any(slip.sent_back for slip in draft.slips):
        yield or_scrap(_("Waiting on {who} to rewrite a slip"))
    if draft.health_die:
        yield or_scrap(_("Waiting on {who} to choose a name"))
    elif has_drawn(sight.state, draft):
        yield Wait(
            draft.id,
            _("Waiting on {who} to roll Health"),
            RollHealth(acting_for=draft.id),
            skip_label="Roll for them",
        )
