"""The pot: approved slips go in, and come out one at a time on whoever draws them."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import ClassVar, cast

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.dice import pick
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, all_of, joined, ngettext
from oddtable.core.refusal import Forbidden, Refusal, TooLate
from oddtable.core.seats import Party
from oddtable.core.values import Id, by_id, find, ids_of, rotated, without
from oddtable.games.frankengame.play.making import DraftEvent
from oddtable.games.frankengame.play.slips import SlipsApproved, three_slips
from oddtable.games.frankengame.rules import BONUSES, STATS
from oddtable.games.frankengame.sheet import Trait, Traits
from oddtable.games.frankengame.state import CommandContext, Draft, Pot, Sight, Slip, State


def bound_for_the_pot(state: State, party: Party) -> list[Draft]:
    """The drafts of those still at the table who have written slips and not yet drawn, in seat order."""
    drafts = (state.board.draft(seat.id) for seat in party.players)
    return [draft for draft in drafts if draft and draft.has_written and not draft.at_the_pot]


def left_out(state: State, party: Party) -> tuple[str, ...]:
    """The names of the players who have neither a Frank nor slips."""
    written = [draft.id for draft in state.board.drafts if draft.has_written]
    return tuple(
        seat.name for seat in party.players if not (seat.id in written or state.character_of(seat.id))
    )


def is_late(state: State, party: Party) -> bool:
    """Whether whoever draws next is a latecomer (K10): the others have drawn, or have ready-made Franks."""
    board, has_franks = state.board, bool(state.player_characters)
    if board.pot_was_opened:
        return has_franks or any(draft.at_the_pot for draft in board.drafts)
    return has_franks and len(bound_for_the_pot(state, party)) == 1


def who_may_start(state: State, party: Party, *, approving: bool = False) -> list[Draft]:
    """Those who could draw first if the pot opened now, `approving` any slips that have no verdict yet."""
    drafts = [] if state.board.pot else bound_for_the_pot(state, party)
    ready = [draft for draft in drafts if (not draft.sent_back if approving else draft.ready)]
    return ready if ready == drafts or is_late(state, party) else []


class OpenPot(Command):
    """Put the approved slips in the pot and name who draws first.

    A latecomer draws alone, and the GM adds three `slips` to theirs.
    With `approve`, every slip that has no verdict yet is approved first (K12).
    """

    first: Id
    slips: Traits = ()
    approve: bool = False

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if context.state.board.pot:
            raise TooLate(_("The pot is already going round."))
        late = is_late(context.state, context.party)
        for draft in self._drawers(context, late):
            if self.approve and draft.unjudged:
                yield SlipsApproved(draft.id, draft.unjudged)
        drawers = self._drawers(context, late)
        if unready := [context.party.name(draft.id) for draft in drawers if not draft.ready]:
            fault = _("Every slip must be approved or forced first. Look at those of {players}.")
            raise Refusal(fault.filled(players=all_of(unready)))
        traits = self.slips or (_spare_traits(context) if context.party.no_gm and len(drawers) == 1 else ())
        if late and drawers[0].wants and not traits:
            fault = _("A latecomer draws from their own slips and three of yours. Write them.")
            raise Refusal(fault, "slips")
        if self.slips and len(drawers) > 1:
            raise Refusal(_("You add slips only for someone who draws alone."), "slips")
        slips = tuple(slip for draft in drawers for slip in draft.slips)
        added = three_slips(context, traits, None) if traits else ()
        queue = ids_of(draft for draft in drawers if draft.wants)
        yield PotOpened(Pot(context.new_id(), slips + added, ids_of(drawers), queue))

    def _drawers(self, context: CommandContext, late: bool) -> list[Draft]:
        drafts = bound_for_the_pot(context.state, context.party)
        first = find(drafts, self.first)
        if first is None:
            raise Refusal(_("Whoever draws first must have written their slips, and not drawn yet."), "first")
        return [first] if late else rotated(drafts, drafts.index(first))


def _spare_traits(context: CommandContext) -> tuple[Trait, ...]:
    """With no GM, these are added for someone who draws alone: one of each stat (K18)."""
    ideas = cast(Mapping[str, tuple[str, ...]], context.ideas)
    stats = pick(context.dice, list(permutations(STATS)))
    return tuple(
        Trait(pick(context.dice, ideas[f"{stat}_traits"]), stat, bonus)
        for stat, bonus in zip(stats, BONUSES, strict=True)
    )


class DrawSlip(Command):
    """Draw one slip at random, on your turn. The GM draws for a player who has left the table."""

    by: ClassVar[Sender] = "anyone"

    pot: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        pot = context.state.board.pot
        if pot is None or pot.id != self.pot:
            raise TooLate(_("That slip has been drawn, and the pot has moved on."))
        drawer, *others = pot.queue
        stands_in = context.seat.is_gm and not find(context.party.players, drawer)
        if context.seat.id != drawer and not stands_in:
            raise Forbidden(_("It is {player}’s turn to draw.", player=context.party.name(drawer)))
        slip = pick(context.dice, pot.slips)
        queue = (*others, drawer) if by_id(context.state.board.drafts, drawer).wants > 1 else tuple(others)
        yield SlipDrawn(drawer, slip, queue, context.new_id())


class PotOpened(Event, tag="pot_opened"):
    pot: Pot

    def evolve(self, state: State) -> State:
        for seat in self.pot.drawers:
            state = state.with_draft(replace(by_id(state.board.drafts, seat), slips=(), at_the_pot=True))
        return state.with_board(pot=self.pot if self.pot.queue else None, pot_was_opened=True)

    def log_line(self, sight: Sight) -> Line:
        if not self.pot.queue:
            return Line(_("Every slip was forced, so there is nothing to draw."))
        slips = ngettext("{count} slip", "{count} slips", len(self.pot.slips))
        text = _("The pot is stirred, with {slips} in it. {player} draws first.")
        return Line(text.filled(slips=slips, player=sight.party.name(self.pot.queue[0])))


class SlipDrawn(DraftEvent, tag="slip_drawn"):
    """With the last draw the pot is put away, and any slip left in it is never read."""

    reveals: ClassVar[bool] = True

    slip: Slip
    queue: tuple[str, ...]
    next_id: str

    def changed(self, draft: Draft) -> Draft:
        return replace(draft, kept=(*draft.kept, self.slip))

    def evolve(self, state: State) -> State:
        pot = state.board.pot
        assert pot
        left = Pot(self.next_id, without(pot.slips, self.slip.id), pot.drawers, self.queue, self.slip.id)
        return super().evolve(state).with_board(pot=left if self.queue else None)

    def log_line(self, sight: Sight) -> Line:
        if self.slip.author is None and sight.party.no_gm:
            text = _("{player} draws {trait}, in handwriting that nobody recognises.")
        elif self.slip.author is None:
            text = _("{player} draws {trait}, in the GM’s handwriting.")
        elif self.slip.author == self.seat:
            text = _("{player} draws {trait}, in their own handwriting.")
        else:
            author = sight.party.name(self.slip.author)
            text = _("{player} draws {trait}, in {author}’s handwriting.", author=author)
        text = text.filled(player=sight.party.name(self.seat), trait=str(self.slip.trait))
        return Line(text if self.queue else joined([text, _("That was the last draw.")]))
