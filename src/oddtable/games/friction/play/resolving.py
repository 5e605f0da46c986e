"""The GM's part in a scene: begin it, correct it, and resolve it or call it off."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from oddtable.core import story
from oddtable.core.cast import something_hidden
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.scenes import SceneClosed, SceneOpened
from oddtable.core.story import Score, outcomes_for
from oddtable.core.values import Id, by_id
from oddtable.games.friction.play.acting import SeenCount, attempt_at
from oddtable.games.friction.play.hindering import harmless_hinders, unseal
from oddtable.games.friction.play.struggle import RaiseBy, RaiseStruggle, SetWeights
from oddtable.games.friction.play.weights import Weight, Weights, WeightsMoved, fund, must_be_unplayed
from oddtable.games.friction.rules import OUTCOME_NAMES, STRUGGLE_LIMIT, Outcome, outcome_of
from oddtable.games.friction.state import (
    Attempt,
    CommandContext,
    Ideas,
    Result,
    Sight,
    State,
    Tally,
    recounted,
    with_attempt,
)
from oddtable.games.friction.views.log import count_change, successes

STORY_RESULTS: dict[Outcome, story.SceneResult] = {
    "critical": "critical",
    "success": "won",
    "minor": "minor",
    "failure": "lost",
}


class BeginScene(Command):
    """Open an unplayed scene, first setting any `weights`, its own among them."""

    scene: Id
    weights: Weights = msgspec.field(default_factory=dict)
    raise_by: RaiseBy = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_unplayed(context.state, self.scene)
        if self.weights or self.raise_by:
            yield from SetWeights(self.weights, self.raise_by).decide(context)
        yield SceneOpened(self.scene)


class ResolveScene(Command):
    """Read the group's successes against the Weight. There is no need to wait for everyone."""

    scene: Id
    successes: SeenCount = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        return resolve(context, attempt_at(context.state, self.scene, self.successes))


class CallOffScene(Command):
    """End the open scene with no outcome. Its Weight goes back to the reserve."""

    scene: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield from call_off(context, attempt_at(context.state, self.scene))
        yield SceneClosed()

    def while_paused(self, state: State) -> bool:
        return True


class CorrectScene(Command):
    """Correct the open scene's Weight, or the group's successes."""

    scene: Id
    weight: Weight | None = None
    successes: Annotated[int, Meta(ge=0, le=STRUGGLE_LIMIT)] | None = None
    raise_by: RaiseBy = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        attempt = attempt_at(context.state, self.scene)
        yield from RaiseStruggle(self.raise_by).decide(context)
        if self.weight is not None and self.weight != context.state.board.weights[self.scene]:
            yield WeightCorrected(self.weight)
            yield from fund(context.state, self.scene, self.weight)
        if self.successes is not None and self.successes != attempt.successes:
            yield CountCorrected(self.successes - attempt.successes)


def resolve(context: CommandContext, attempt: Attempt) -> Iterator[Event]:
    scene, weight = context.state.open_scene, context.state.board.weights[attempt.id]
    assert scene
    harmless = harmless_hinders(attempt, weight)
    yield from unseal(context, attempt, harmless)
    total = attempt.successes + harmless
    yield SceneResolved(Result(scene.id, scene.title, weight, total, outcome_of(total, weight)))


def call_off(context: CommandContext, attempt: Attempt) -> Iterator[Event]:
    """With no GM the Weight leaves the Struggle, since the reserve would make the last scene harder."""
    weight = context.state.board.weights[attempt.id]
    yield from unseal(context, attempt, harmless=len(attempt.sealed))  # No outcome was made worse.
    tallies = context.state.board.tallies
    for one in attempt.tallies:
        tallies = recounted(tallies, one.id, rolls=-one.rolls, dice=-one.dice, rolled=-one.rolled)
    yield RollsDiscarded(tallies)
    yield SceneCalledOff()
    yield WeightsMoved({attempt.id: 0})
    if context.party.no_gm:
        yield from RaiseStruggle(-weight).decide(context)


class SceneBegan(Event, tag="scene_began"):
    attempt: Attempt

    def evolve(self, state: State) -> State:
        if state.board.prize:
            state = state.with_board(prize=replace(state.board.prize, tried=()))
        return state.with_board(
            attempt=self.attempt, ideas=Ideas(), no_but_owed=False, no_but="", just_taken=()
        )

    def log_line(self, sight: Sight) -> Line:
        if self.attempt.rules.secret_weight and not sight.secrets():
            return aside(_("Its Weight is the GM’s secret."))
        weight = sight.after(self.evolve).state.board.weights[self.attempt.id]
        return aside(_("Its Weight is {weight}.", weight=weight))


class SceneResolved(Event, tag="scene_resolved"):
    reveals: ClassVar[bool] = True

    result: Result

    def evolve(self, state: State) -> State:
        """A scene that has an outcome for losing it already has its “no, but”."""
        answers = outcomes_for(by_id(state.scenes, self.result.id).outcomes, "lost")
        owed = self.result.outcome == "failure" and not answers
        results = (*state.board.results, self.result)
        return SceneClosed().evolve(state).with_board(attempt=None, results=results, no_but_owed=owed)

    def score(self, state: State) -> Score:
        return Score(result=STORY_RESULTS[self.result.outcome])

    def log_line(self, sight: Sight) -> Line:
        result, attempt = self.result, sight.state.board.open_attempt
        deeds = ("rolled", "spent", "hindered")
        sums = {deed: sum(getattr(tally, deed) for tally in attempt.tallies) for deed in deeds}
        count = _("{rolled} rolled + {spent} spent - {hindered} hindered", **sums)
        if attempt.correction:
            count = _("{sum}, {correction:+} from the GM", sum=count, correction=attempt.correction)
        # An undo quotes the text as it makes the Weight a secret again, so a secret one goes in the working.
        if attempt.rules.secret_weight:
            text = _("“{title}” is a {outcome}: {successes}.")
            working = _("{sum} against Weight {weight}.", sum=count, weight=result.weight)
        else:
            text = _("“{title}” is a {outcome}: {successes} against Weight {weight}.", weight=result.weight)
            working = _("{sum}.", sum=count)
        outcome, total = OUTCOME_NAMES[result.outcome], successes(result.successes)
        text = text.filled(title=result.title, outcome=outcome, successes=total)
        return Line(text, working=working, tone="bad" if result.outcome == "failure" else "good")


class RollsDiscarded(Event, tag="rolls_discarded"):
    """The adventure's `tallies`, without the open scene's rolls. Its spending and hindering still count."""

    tallies: tuple[Tally, ...]

    def evolve(self, state: State) -> State:
        return state.with_board(tallies=self.tallies)


class SceneCalledOff(Event, tag="scene_called_off"):
    def evolve(self, state: State) -> State:
        return state.with_board(attempt=None)

    def log_line(self, sight: Sight) -> Line:
        return Line(_("The scene is called off, with no outcome."))


class WeightCorrected(Event, tag="weight_corrected"):
    """Announces it, and clears the ticks. The Weight itself moves in the event that follows."""

    weight: int

    def evolve(self, state: State) -> State:
        return with_attempt(state, done=())

    def log_line(self, sight: Sight) -> Line:
        board = sight.state.board
        if board.hides_weight and not sight.secrets():
            return something_hidden(sight)
        before = board.weights[board.open_attempt.id]
        return Line(_("The GM corrects the Weight: {before} → {after}.", before=before, after=self.weight))


class CountCorrected(Event, tag="count_corrected"):
    change: int

    def evolve(self, state: State) -> State:
        return with_attempt(state, correction=state.board.open_attempt.correction + self.change, done=())

    def log_line(self, sight: Sight) -> Line:
        return Line(_("The GM corrects the successes ({change}).", change=count_change(sight, self.change)))
