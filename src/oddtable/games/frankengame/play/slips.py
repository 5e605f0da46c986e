"""Writing slips, and the GM's four verdicts. A slip stays secret until it is drawn or forced (K3)."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.drafts import MakingStep
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, joined, ngettext
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.shipped import restore_shipped
from oddtable.core.values import Id, OptionalPhrase, Phrase, find, put, without
from oddtable.games.frankengame.play.making import ChooseStats, DraftEvent, own_draft
from oddtable.games.frankengame.rules import BONUSES, Stat
from oddtable.games.frankengame.sheet import Stats, Trait, Traits
from oddtable.games.frankengame.state import CommandContext, Draft, Sight, Slip, Verdict

VERDICT_LINES = {
    "approve": _("One of {player}’s slips is approved."),
    "rewrite": _("One of {player}’s slips is sent back."),
    "throw_out": _("One of {player}’s slips is thrown out."),
}


class WriteSlips(MakingStep):
    """Write your three slips: one each of +1, +2 and +3."""

    slips: Traits

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = own_draft(context)
        if draft.has_written:
            raise TooLate(_("You have already written your slips."))
        yield SlipsWritten(draft.id, three_slips(context, self.slips, draft.id))


class QuickStart(MakingStep):
    """Choose stats and write three slips in one step (K12)."""

    stats: Stats
    slips: Traits

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield from ChooseStats(self.stats).decide(context)
        yield from WriteSlips(self.slips).decide(context)


class RewriteSlip(MakingStep):
    """Rewrite a slip that the GM sent back, or replace one thrown out. It keeps its bonus (K2)."""

    slip: Id
    text: Phrase
    stat: Stat

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = own_draft(context)
        slip = find(draft.slips, self.slip)
        if slip is None or not slip.sent_back:
            raise TooLate(_("That slip is not waiting to be rewritten."))
        trait = Trait(restore_shipped(self.text, context.ideas), self.stat, slip.trait.bonus)
        if slip.verdict == "throw_out" and trait == slip.trait:
            raise Refusal(_("That one was thrown out. Write a different trait."), "text")
        yield SlipRewritten(draft.id, Slip(slip.id, draft.id, trait))


class JudgeSlip(Command):
    """Approve a slip, send it back to be rewritten, throw it out, or force it on its author."""

    slip: Id
    verdict: Verdict
    note: OptionalPhrase = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        for draft in context.state.board.drafts:
            if slip := find(draft.slips, self.slip):
                judged = replace(slip, verdict=self.verdict, note=self.note)
                yield (SlipForced if self.verdict == "force" else SlipJudged)(draft.id, judged)
                return
        raise TooLate(_("That slip is past judging: it is in the pot, or on a Frank."))


class ApproveSlips(Command):
    """Approve every slip of one player's that has no verdict yet."""

    seat: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = context.state.board.draft(self.seat)
        if draft is None or not draft.unjudged:
            raise TooLate(_("That player has no slip waiting for a verdict."))
        yield SlipsApproved(draft.id, draft.unjudged)


def three_slips(context: CommandContext, traits: tuple[Trait, ...], author: str | None) -> tuple[Slip, ...]:
    if tuple(sorted(trait.bonus for trait in traits)) != BONUSES:
        raise Refusal(_("Write three slips: one of +1, one of +2 and one of +3."), "slips")
    return tuple(Slip(context.new_id(), author, trait) for trait in restore_shipped(traits, context.ideas))


class SlipsWritten(DraftEvent, tag="slips_written"):
    slips: tuple[Slip, ...]

    def changed(self, draft: Draft) -> Draft:
        return replace(draft, slips=self.slips)

    def log_line(self, sight: Sight) -> Line:
        return aside(_("{player} hands in three folded slips.", player=sight.party.name(self.seat)))


class SlipChanged(DraftEvent):
    slip: Slip

    def changed(self, draft: Draft) -> Draft:
        return replace(draft, slips=put(draft.slips, self.slip))


class SlipRewritten(SlipChanged, tag="slip_rewritten"):
    def log_line(self, sight: Sight) -> Line:
        return aside(_("{player} hands in a fresh slip.", player=sight.party.name(self.seat)))


class SlipJudged(SlipChanged, tag="slip_judged"):
    def log_line(self, sight: Sight) -> Line:
        text = VERDICT_LINES[str(self.slip.verdict)].filled(player=sight.party.name(self.seat))
        secret = joined([str(self.slip.trait), self.slip.note]) if sight.secrets(self.seat) else ""
        return Line(text, secret, tone="aside")


class SlipsApproved(DraftEvent, tag="slips_approved"):
    slips: tuple[str, ...]

    def changed(self, draft: Draft) -> Draft:
        judged = (replace(slip, verdict="approve") if slip.id in self.slips else slip for slip in draft.slips)
        return replace(draft, slips=tuple(judged))

    def log_line(self, sight: Sight) -> Line:
        count, player = len(self.slips), sight.party.name(self.seat)
        text = ngettext(
            "{count} slip from {player} is approved.", "{count} slips from {player} are approved.", count
        )
        return aside(text.filled(player=player))


class SlipForced(SlipChanged, tag="slip_forced"):
    reveals: ClassVar[bool] = True

    def changed(self, draft: Draft) -> Draft:
        return replace(draft, slips=without(draft.slips, self.slip.id), kept=(*draft.kept, self.slip))

    def log_line(self, sight: Sight) -> Line:
        text = _("{player} must keep {trait}, and will draw one fewer.")
        note = self.slip.note if sight.secrets(self.seat) else ""
        return Line(text.filled(trait=str(self.slip.trait), player=sight.party.name(self.seat)), note)
