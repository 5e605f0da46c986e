"""Scenes that the GM makes up on the spot, above all the “no, but” after a failure."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.scenes import SceneEvent
from oddtable.core.values import Id, Name, Prose
from oddtable.games.friction.play.struggle import RaiseStruggle
from oddtable.games.friction.play.weights import Weight, fund, must_be_between_scenes, must_be_unplayed
from oddtable.games.friction.state import SHARE_LIMIT, CommandContext, Plan, Scene, Sight, State, unplayed

Rise = Annotated[int, Meta(ge=0, description="First raise the Struggle by this, in the open.")]


class FundScene(Command):
    """Give an unplayed scene a Weight, out of the reserve and then the heaviest of the others."""

    scene: Id
    weight: Weight
    raise_by: Rise = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_between_scenes(context.state, "Weight is moved")
        must_be_unplayed(context.state, self.scene)
        yield from RaiseStruggle(self.raise_by).decide(context)
        yield from fund(context.state, self.scene, self.weight)


class Improvise(Command):
    """Put a new scene next. Its Weight comes from the reserve, then from the heaviest unplayed scenes."""

    title: Name
    weight: Weight
    text: Prose = ""
    raise_by: Rise = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_between_scenes(context.state, "A scene is improvised")
        scene = Scene(context.new_id(), self.title, Plan(min(self.weight, SHARE_LIMIT)), self.text)
        yield SceneImprovised(scene)
        yield from FundScene(scene.id, self.weight, self.raise_by).decide(context)


class NoBut(Improvise):
    """Answer a failure. Everyone hears the `text` at once, and it leads to a new scene."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        _must_be_owed(context.state)
        if not self.text.strip():
            raise Refusal("Say how the story turns: they do not get their way, but…", "text")
        yield StoryTurned(self.text)
        yield from super().decide(context)


class PressOn(Command):
    """Go on from a failure without a new scene."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        _must_be_owed(context.state)
        yield StoryTurned()


def _must_be_owed(state: State) -> None:
    if not state.board.no_but_owed:
        raise TooLate("No failure is waiting for its “no, but”.")


class SceneImprovised(SceneEvent, tag="scene_improvised"):
    """It goes ahead of every unplayed scene."""

    scene: Scene

    def evolve(self, state: State) -> State:
        at = len(state.scenes) - len(unplayed(state))
        return replace(state, scenes=(*state.scenes[:at], self.scene, *state.scenes[at:]))

    def log_line(self, sight: Sight) -> Line | None:
        return aside(f"“{self.scene.title}” is the next scene.") if sight.secrets() else None


class StoryTurned(Event, tag="story_turned"):
    text: str = ""

    def evolve(self, state: State) -> State:
        return state.with_board(no_but_owed=False, no_but=self.text)

    def log_line(self, sight: Sight) -> Line:
        # The story has the text once, at the head of the scene that it leads to.
        return Line("No, but…", quote=self.text, tone="aside") if self.text else Line("The group limps on.")
