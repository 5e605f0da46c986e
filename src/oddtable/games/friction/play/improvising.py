"""Scenes that the GM makes up on the spot, above all the “no, but” after a failure."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.scenes import SceneEvent, SceneOpened
from oddtable.core.values import Id, Name, Prose
from oddtable.games.friction.play.struggle import RaiseBy, RaiseStruggle
from oddtable.games.friction.play.weights import Weight, fund, must_be_between_scenes, must_be_unplayed
from oddtable.games.friction.rules import SHARE_LIMIT
from oddtable.games.friction.state import CommandContext, Plan, Scene, Sight, State


class Funding(Command, kw_only=True):
    """The base of the commands that find a Weight for a scene."""

    weight: Weight
    raise_by: RaiseBy = 0

    def pay_for(self, context: CommandContext, scene_id: str) -> Iterator[Event]:
        yield from RaiseStruggle(self.raise_by).decide(context)
        yield from fund(context.state, scene_id, self.weight)


class FundScene(Funding):
    """Give an unplayed scene a Weight, out of the reserve and then the heaviest of the others."""

    scene: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_between_scenes(context.state)
        must_be_unplayed(context.state, self.scene)
        return self.pay_for(context, self.scene)


class Improvise(Funding):
    """Put a new scene next. Its Weight comes from the reserve, then from the heaviest unplayed scenes."""

    title: Name
    text: Prose = ""
    open: Annotated[bool, Meta(description="Open it at once.")] = False

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_between_scenes(context.state)
        scene = Scene(context.new_id(), self.title, Plan(min(self.weight, SHARE_LIMIT)), self.text)
        yield SceneImprovised(scene)
        yield from self.pay_for(context, scene.id)
        if self.open:
            yield SceneOpened(scene.id)


class NoBut(Improvise):
    """Answer a failure. Everyone hears the `text` at once, and it leads to a new scene."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        _must_be_owed(context.state)
        if not self.text.strip():
            raise Refusal(_("Say how the story turns: they do not get their way, but…"), "text")
        yield StoryTurned(self.text)
        yield from super().decide(context)


class PressOn(Command):
    """Go on from a failure without a new scene, and with any `text` as its “no, but”."""

    text: Prose = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        _must_be_owed(context.state)
        yield StoryTurned(self.text)


def _must_be_owed(state: State) -> None:
    if not state.board.no_but_owed:
        raise TooLate(_("No failure is waiting for its “no, but”."))


class SceneImprovised(SceneEvent, tag="scene_improvised"):
    """It goes ahead of every unplayed scene."""

    scene: Scene

    def evolve(self, state: State) -> State:
        at = len(state.scenes) - len(state.unplayed_scenes)
        return replace(state, scenes=(*state.scenes[:at], self.scene, *state.scenes[at:]))

    def log_line(self, sight: Sight) -> Line | None:
        return aside(_("“{title}” is the next scene.", title=self.scene.title)) if sight.secrets() else None


class StoryTurned(Event, tag="story_turned"):
    text: str = ""

    def evolve(self, state: State) -> State:
        return state.with_board(no_but_owed=False, no_but=self.text)

    def log_line(self, sight: Sight) -> Line:
        if not self.text:
            return Line(_("The group limps on."))
        # An aside, since the story already has this text at the head of the scene that it leads to.
        return Line(_("No, but…"), quote=self.text, tone="aside")
