"""With no GM: players judge one another's slips and proposals, and the table looks after the pot (K18)."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.autoplay import Choice, Option
from oddtable.core.commands import Command
from oddtable.core.messages import _, all_of, joined
from oddtable.core.seats import Party
from oddtable.core.values import find
from oddtable.games.frankengame.play.confirming import ConfirmTest, usual_terms
from oddtable.games.frankengame.play.pot import DrawSlip, OpenPot, bound_for_the_pot, left_out, who_may_start
from oddtable.games.frankengame.play.proposals import DropProposal, proposal_words
from oddtable.games.frankengame.play.slips import ApproveSlips, JudgeSlip
from oddtable.games.frankengame.rules import Difficulty
from oddtable.games.frankengame.state import Draft, Proposal, Sight, Slip, State, Verdict

VERDICTS: tuple[tuple[Verdict, str, str], ...] = (
    ("approve", _("Approve it"), ""),
    ("rewrite", _("Send back"), _("It is too vague.")),
    ("throw_out", _("Throw out"), _("It is too strong.")),
    ("force", _("Force it"), _("It is useless, so its author keeps it.")),
)
# With how often the table picks each, when nobody else is there to judge.
DIFFICULTIES: tuple[tuple[Difficulty, str, int], ...] = (
    ("easy", _("Easy"), 2),
    ("normal", _("Normal"), 3),
    ("difficult", _("Difficult"), 1),
)


def pot_move(state: State, party: Party) -> Command | None:
    """Draws for whoever has left, and opens the pot once nobody could still join it."""
    if pot := state.board.pot:
        return None if find(party.players, pot.queue[0]) else DrawSlip(pot.id)
    ready = who_may_start(state, party)
    return (
        OpenPot(ready[0].id) if ready and (state.board.pot_was_opened or not left_out(state, party)) else None
    )


def pot_choices(sight: Sight) -> Iterator[Choice]:
    """One slip at a time for the whole table, so that the turn to judge never moves while someone reads."""
    state, party = sight.state, sight.party
    for draft in bound_for_the_pot(state, party):
        if slip := next((one for one in draft.slips if one.verdict is None), None):
            yield _slip_judgement(party, draft, slip)
            return
    if (ready := who_may_start(state, party)) and (missing := left_out(state, party)):
        question = _("No slips yet from {players}. Wait, or they will draw later as latecomers.")
        first = ready[0].id
        stir = Option(_("Stir the pot"), OpenPot(first))
        yield Choice(f"pot {first}", question.filled(players=all_of(missing)), (stir,), first)


def _slip_judgement(party: Party, draft: Draft, slip: Slip) -> Choice:
    player = party.name(draft.id)
    options = [
        Option(label, JudgeSlip(slip.id, verdict), note, appeal=int(verdict == "approve"))
        for verdict, label, note in VERDICTS
    ]
    if others := [str(one.trait) for one in draft.slips if one.verdict is None and one is not slip]:
        with_others = _("With {traits}.", traits=all_of(others))
        options.insert(0, Option(_("Approve them all"), ApproveSlips(draft.id), with_others, appeal=3))
    question = _("{player} wrote {trait}. Does it go in the pot?", player=player, trait=str(slip.trait))
    return Choice(f"slip {slip.id}", question, tuple(options), about=draft.id)


def proposal_judgement(sight: Sight, proposal: Proposal, seat: str | None) -> Choice:
    terms = usual_terms(sight.state, proposal)
    options = [
        Option(label, ConfirmTest(proposal.id, replace(terms, difficulty=difficulty)), appeal=appeal)
        for difficulty, label, appeal in DIFFICULTIES
    ]
    options.append(Option(_("Turn it down"), DropProposal(proposal.id), appeal=0))
    what = _("“{text}”", text=proposal.what) if proposal.what else ""
    question = joined([proposal_words(sight, proposal), what, _("How hard is that?")])
    return Choice(f"proposal {proposal.id}", question, tuple(options), about=seat)
