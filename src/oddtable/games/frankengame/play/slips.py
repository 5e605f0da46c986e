"""Writing slips, and the GM's four verdicts. A slip stays secret until it is drawn or forced (K3)."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, OptionalPhrase, Phrase, find, put, without
from oddtable.core.wording import count
from oddtable.games.frankengame.play.making import draft_of, own_draft, with_draft
from oddtable.games.frankengame.sheet import BONUSES, Stat, Trait, Traits
from oddtable.games.frankengame.state import CommandContext, Sight, Slip, State, Verdict


class WriteSlips(Command):
    """Write your three slips: one each of +1, +2 and +3."""

    by: ClassVar[Sender] = "player"

    slips: Traits

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = own_draft(context)
        if draft.has_written:
            raise TooLate("You have already written your slips.")
        yield SlipsWritten(draft.id, three_slips(context, self.slips, draft.id))


class RewriteSlip(Command):
    """Rewrite a slip that the GM sent back, or replace one thrown out. It keeps its bonus (K2)."""

    by: ClassVar[Sender] = "player"

    slip: Id
    text: Phrase
    stat: Stat

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = own_draft(context)
        slip = find(draft.slips, self.slip)
        if slip is None or not slip.sent_back:
            raise TooLate("That slip is not waiting to be rewritten.")
        trait = Trait(self.text, self.stat, slip.trait.bonus)
        if slip.verdict == "throw_out" and trait == slip.trait:
            raise Refusal("The GM threw that one out. Write a different trait.", "text")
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
        raise TooLate("That slip is past judging: it is in the pot, or on a Frank.")


class ApproveSlips(Command):
    """Approve every slip of one player's that has no verdict yet."""

    seat: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = find(context.state.board.drafts, self.seat)
        if draft is None or all(slip.verdict for slip in draft.slips):
            raise TooLate("That player has no slip waiting for a verdict.")
        yield SlipsApproved(draft.id, tuple(slip.id for slip in draft.slips if slip.verdict is None))


def three_slips(context: CommandContext, traits: tuple[Trait, ...], author: str | None) -> tuple[Slip, ...]:
    if tuple(sorted(trait.bonus for trait in traits)) != BONUSES:
        raise Refusal("Write three slips: one of +1, one of +2 and one of +3.", "slips")
    return tuple(Slip(context.new_id(), author, trait) for trait in traits)


class SlipsWritten(Event, tag="slips_written"):
    seat: str
    slips: tuple[Slip, ...]

    def evolve(self, state: State) -> State:
        return with_draft(state, self.seat, slips=self.slips)

    def log_line(self, sight: Sight) -> Line:
        return aside(f"{sight.party.name(self.seat)} hands the GM three folded slips.")


class SlipChanged(Event):
    """A slip that is still with its author is now as it stands here."""

    seat: str
    slip: Slip

    def evolve(self, state: State) -> State:
        return with_draft(state, self.seat, slips=put(draft_of(state, self.seat).slips, self.slip))


class SlipRewritten(SlipChanged, tag="slip_rewritten"):
    def log_line(self, sight: Sight) -> Line:
        return aside(f"{sight.party.name(self.seat)} hands in a fresh slip.")


class SlipJudged(SlipChanged, tag="slip_judged"):
    def log_line(self, sight: Sight) -> Line:
        author = sight.party.name(self.seat)
        does = {"approve": "approves", "rewrite": "sends back"}.get(self.slip.verdict or "", "throws out")
        if sight.secrets(self.seat):
            return Line(f"The GM {does} {author}’s slip {self.slip.trait}.", self.slip.note, tone="aside")
        return aside(f"The GM {does} one of {author}’s slips.")


class SlipsApproved(Event, tag="slips_approved"):
    seat: str
    slips: tuple[str, ...]

    def evolve(self, state: State) -> State:
        slips = draft_of(state, self.seat).slips
        judged = (replace(slip, verdict="approve") if slip.id in self.slips else slip for slip in slips)
        return with_draft(state, self.seat, slips=tuple(judged))

    def log_line(self, sight: Sight) -> Line:
        slips = count(len(self.slips), "slip")
        return aside(f"The GM approves {slips} from {sight.party.name(self.seat)}.")


class SlipForced(Event, tag="slip_forced"):
    reveals: ClassVar[bool] = True

    seat: str
    slip: Slip

    def evolve(self, state: State) -> State:
        draft = draft_of(state, self.seat)
        return with_draft(
            state, self.seat, slips=without(draft.slips, self.slip.id), kept=(*draft.kept, self.slip)
        )

    def log_line(self, sight: Sight) -> Line:
        return Line(
            f"The GM forces {self.slip.trait} on {sight.party.name(self.seat)}, who will draw one fewer.",
            quote=self.slip.note if sight.secrets(self.seat) else "",
        )
