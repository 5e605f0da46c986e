"""What happens to the story in any game: goals are counted, outcomes told, and an ending is reached."""

from typing import Any, ClassVar

from msgspec.structs import replace

from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.scenes import SceneEvent
from oddtable.core.state import AnyState
from oddtable.core.story import Detour, Ending, SceneResult
from oddtable.core.visibility import AnySight

RESULTS = {
    "won": _("The scene is won."),
    "downed": _("The foe is down, and the scene is won."),
    "critical": _("The scene is a triumph."),
    "minor": _("The scene is won, but only just."),
    "lost": _("The scene is lost."),
    "late": _("Time has run out, and the scene is lost."),
}


def _with_progress(state: AnyState, **changes: Any) -> AnyState:
    return replace(state, progress=replace(state.progress, **changes))


class GoalCounted(Event, tag="goal_counted"):
    """The counts as they now stand."""

    successes: int
    failures: int
    rounds: int
    acted: tuple[str, ...]

    def evolve(self, state: AnyState) -> AnyState:
        counts = {"successes": self.successes, "failures": self.failures, "rounds": self.rounds}
        return _with_progress(state, round=state.progress.rounds + 1, acted=self.acted, **counts)


class RoundBought(Event, tag="round_bought"):
    def evolve(self, state: AnyState) -> AnyState:
        return _with_progress(state, extra_round=True)

    def log_line(self, sight: AnySight) -> Line:
        return Line(_("That buys one more round."), tone="good")


class GoalDecided(Event, tag="goal_decided"):
    result: SceneResult

    def evolve(self, state: AnyState) -> AnyState:
        return _with_progress(state, result=self.result)


class OutcomeTold(Event, tag="outcome_told"):
    reveals: ClassVar[bool] = True

    result: SceneResult
    text: str

    def evolve(self, state: AnyState) -> AnyState:
        return _with_progress(state, result=self.result, finished=True, afterword=self.text)

    def log_line(self, sight: AnySight) -> Line | None:
        return Line(_("What came of it"), quote=self.text, tone="heading") if self.text.strip() else None


class SetbackTold(Event, tag="setback_told"):
    """With no GM, how the story goes on after a failed roll."""

    text: str

    def evolve(self, state: AnyState) -> AnyState:
        return _with_progress(state, setback=self.text)

    def log_line(self, sight: AnySight) -> Line:
        return Line(_("No, but…"), quote=self.text)


class Rested(SceneEvent, tag="rested"):
    """A game's `react` does the healing."""


class ChapterBegan(SceneEvent, tag="chapter_began"):
    """Comes just before its first scene opens. In `react`, `progress.chapter` is still the last one."""

    title: str

    def evolve(self, state: AnyState) -> AnyState:
        return _with_progress(state, chapter=self.title)

    def log_line(self, sight: AnySight) -> Line:
        return Line(self.title, tone="heading")


class ChapterEnded(SceneEvent, tag="chapter_ended"):
    """Follows the outcome of a chapter's last scene, if another chapter is to come."""


class ScenesSkipped(SceneEvent, tag="scenes_skipped"):
    """They stay unplayed, behind all the others, so that a GM can still use them."""

    scenes: tuple[str, ...]
    before: str

    def evolve(self, state: AnyState) -> AnyState:
        scenes = tuple(sorted(state.scenes, key=lambda one: one.id in self.scenes))
        return replace(state, scenes=scenes, detours=(*state.detours, Detour(self.scenes, self.before)))


class EndingsWritten(Event, tag="endings_written"):
    """All of the adventure's endings, and the `prize` that a good one wins."""

    endings: tuple[Ending, ...]
    prize: str

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, endings=self.endings, prize=self.prize)

    def log_line(self, sight: AnySight) -> Line | None:
        return aside(_("The endings are written.")) if sight.secrets() else None


class EndingReached(SceneEvent, tag="ending_reached"):
    """The table then ends the story, unless the game paces its scenes: then its `react` does."""

    reveals: ClassVar[bool] = True

    ending: Ending
    prize: str

    def evolve(self, state: AnyState) -> AnyState:
        return _with_progress(state, ending=self.ending, prize=self.prize, finished=True)

    def log_line(self, sight: AnySight) -> Line:
        return Line(self.ending.title, quote=self.ending.text, tone="heading")
