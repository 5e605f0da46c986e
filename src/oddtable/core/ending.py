"""The end of the story. Only the GM's word ends it: running out of written scenes does not."""

from msgspec.structs import replace

from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.scenes import SceneEvent
from oddtable.core.state import AnyState
from oddtable.core.visibility import AnySight


class StoryEnded(SceneEvent, tag="story_ended"):
    """The table first calls off every pending roll. A game's `react` settles whatever else it has open.

    A game that ends the story by its own rules yields a subclass.
    """

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, ended=True)

    def log_line(self, sight: AnySight) -> Line:
        return Line(_("The story ends"), tone="heading")


class StoryRenewed(SceneEvent):
    """The base of a game's own event that begins another story with the same characters.

    If the last story reached one of its endings, the table first removes the clocks of them all.
    """


class StoryResumed(Event, tag="story_resumed"):
    """The table yields it when a scene opens, an adventure is loaded or a roll is called for."""

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, ended=False, progress=replace(state.progress, ending=None, prize=""))
