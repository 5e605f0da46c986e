"""Finishing a scene with one of its outcomes, and the story with one of its endings."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.ending import StoryEnded
from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.pending import RollCancelled
from oddtable.core.refusal import NotFound, TooLate
from oddtable.core.scenes import SceneClosed
from oddtable.core.state import AnyState, known
from oddtable.core.story import Ending, Outcome, outcomes_for
from oddtable.core.story_events import ChapterEnded, EndingReached, OutcomeTold, Rested, ScenesSkipped
from oddtable.core.values import Id, find
from oddtable.table.characters import Reveal
from oddtable.table.clocks import AdvanceClock
from oddtable.table.handouts import ShowHandout
from oddtable.table.table import Clock, TableContext

Consequence = Literal["clock", "handout", "reveal", "rest", "next", "ending"]
CONSEQUENCES: tuple[Consequence, ...] = get_args(Consequence)


class FinishScene(Command):
    """End the latest scene with one of its outcomes, counting from 0, or with none the one that it earned.

    Only the `consequences` that are listed follow. With no list, all do.
    """

    scene: Id
    outcome: Annotated[int, Meta(ge=0)] | None = None
    consequences: Annotated[tuple[Consequence, ...], Meta(max_length=len(CONSEQUENCES))] = CONSEQUENCES

    def decide(self, context: TableContext) -> Iterator[Event]:
        return self.finish(context, self.chosen(context.state))

    def finish(self, context: TableContext, outcome: Outcome) -> Iterator[Event]:
        result = context.state.progress.result
        if context.state.open_scene:
            yield from (RollCancelled(one.id) for one in context.state.board.pending)
            yield SceneClosed()
        earned = result if result and outcomes_for([outcome], result) else outcome.when
        yield OutcomeTold(earned, outcome.text)
        yield from self._consequences(context, outcome)
        if _ends_a_chapter(context.state):
            yield ChapterEnded()

    def chosen(self, state: AnyState) -> Outcome:
        scene, progress = find(state.scenes, self.scene), state.progress
        if scene is None or scene.id != progress.scene or progress.finished:
            raise TooLate(_("That scene is over."))
        if self.outcome is None:
            result = progress.result or "won"
            return next(iter(outcomes_for(scene.outcomes, result)), Outcome(result))
        if self.outcome >= len(scene.outcomes):
            raise NotFound(_("That scene has no such outcome."), "outcome")
        return scene.outcomes[self.outcome]

    def _consequences(self, context: TableContext, outcome: Outcome) -> Iterator[Event]:
        """One that refers to something since removed is left out."""
        play, wanted = context.table.play, self.consequences
        if "handout" in wanted and (handout := find(play.handouts, outcome.handout)):
            yield from ShowHandout(handout.id).decide(context)
        if "reveal" in wanted and (character := find(context.state.cast, outcome.reveal)):
            yield from Reveal(character.id).decide(context)
        if "rest" in wanted and outcome.rest:
            yield Rested()
        advanced = find(play.clocks, outcome.clock) if "clock" in wanted else None
        if advanced:
            yield from AdvanceClock(advanced.id, outcome.segments).decide(context)
        if "ending" in wanted and (ending := ending_after(context.state, outcome, advanced)):
            yield from reach(context, ending)
        elif "next" in wanted and outcome.next:
            yield from skip_to(context.state, outcome.next)


class LeaveScene(Command):
    """With no GM, leave the open scene under the X-card. The story goes on as if it was won, and unsaid."""

    by: ClassVar[Sender] = "anyone"
    anonymous: ClassVar[bool] = True

    def decide(self, context: TableContext) -> Iterator[Event]:
        context.must_be_gm_if_there_is_one()
        scene = context.state.open_scene
        if scene is None or not context.table.safety.paused:
            raise TooLate(_("That scene is over."))
        won = next(
            iter(outcomes_for(scene.outcomes, "won")), scene.outcomes[0] if scene.outcomes else Outcome()
        )
        context.seat = context.party.first_gm
        yield from FinishScene(scene.id).finish(context, replace(won, text="", handout=None, reveal=None))

    def while_paused(self, state: AnyState) -> bool:
        return True


class ReachEnding(Command):
    """End the story now, with one of the adventure's endings."""

    ending: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        ending = known(context.state.endings, self.ending, _("There is no such ending."), "ending")
        if context.state.progress.ending:
            raise TooLate(_("The story has already ended."))
        if context.state.open_scene:
            yield SceneClosed()
        yield from reach(context, ending)


def _ends_a_chapter(state: AnyState) -> bool:
    upcoming = state.next_scene.chapter if state.next_scene else ""
    return bool(state.progress.chapter) and upcoming not in ("", state.progress.chapter) and not state.ended


def ending_after(state: AnyState, outcome: Outcome, clock: Clock | None) -> Ending | None:
    """The ending of the `clock` if the outcome is about to fill it, or else the outcome's own ending."""
    filled = clock.id if clock and clock.filled + outcome.segments >= clock.segments else ""
    return next((one for one in state.endings if one.clock == filled), find(state.endings, outcome.ending))


def reach(context: TableContext, ending: Ending) -> Iterator[Event]:
    """An ending's words may say that its clock has run out, so the clock fills however the ending came."""
    if clock := find(context.table.play.clocks, ending.clock):
        yield from AdvanceClock(clock.id, clock.segments).decide(context)
    yield EndingReached(ending, context.state.prize if ending.good else "")
    if not (context.game.paces_scenes or context.state.ended):
        yield StoryEnded()


def skip_to(state: AnyState, scene_id: str) -> Iterator[Event]:
    """Makes an unplayed scene the next one."""
    unplayed = [one.id for one in state.unplayed_scenes]
    if scene_id in unplayed[1:]:
        yield ScenesSkipped(tuple(unplayed[: unplayed.index(scene_id)]), scene_id)
