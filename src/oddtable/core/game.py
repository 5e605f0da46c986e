"""What a game hands to the table.

Its commands, questions and events are found in its `play` and `views`. Its folder also holds `templates/`,
`static/` and `content/`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from oddtable.core.autoplay import Autoplay
from oddtable.core.board_view import BoardView
from oddtable.core.commands import CommandContext
from oddtable.core.events import Event
from oddtable.core.house_rules import Rules
from oddtable.core.messages import _
from oddtable.core.seats import Seat
from oddtable.core.sheet_files import file_of
from oddtable.core.state import B, P, S, State
from oddtable.core.toml_files import SetUpFile, SheetFile
from oddtable.core.values import Value
from oddtable.core.visibility import Sight
from oddtable.core.waiting import Wait


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[Rules, S, P, B]):
    name: str
    package: str
    title: str
    tagline: str
    credit: str
    gm_title: str = _("GM")
    paces_scenes: bool = False
    """Its rules say when a scene may open, so its own prompts begin scenes and end the story."""

    rules: type[Rules]
    sheet: type[S]
    plan: type[P]
    board: type[B]
    """`rules`, `plan` and `board` are made with no arguments."""

    sheet_file: type[SheetFile[S]] = SheetFile
    """How a file holds a character. By default, it has the sheet's own fields."""

    set_up_file: type[SetUpFile] | None = None
    """How an adventure's file holds the rules, in a game whose GM writes them."""

    react: Callable[[CommandContext[Rules, S, P, B], Event], Iterable[Event]] = lambda context, event: (
        event,
    )
    """Called with each event that is a `CastEvent` or a `SceneEvent`, before it happens.

    It yields the event itself, with any of its own before or after, or raises a Refusal.
    """

    show: Callable[[Sight[Rules, S, P, B]], BoardView] = lambda sight: BoardView()
    """The board as the sight shows it. Every player gets the same one."""

    prompt: Callable[[Sight[Rules, S, P, B], Seat], Value | None]
    """What this seat can do now, with all that it needs to choose."""

    waiting: Callable[[Sight[Rules, S, P, B]], Iterable[Wait]]
    """Whom the table is waiting for."""

    scene_may_open: Callable[[State[Rules, S, P, B]], bool] = lambda state: True
    """Whether `react` would let a scene open now. If not, no page offers it."""

    ready_made_fit: Callable[[State[Rules, S, P, B]], bool] = lambda state: True
    """Whether the ready-made characters suit the table as it is now. If not, no page offers them."""

    own_content: Callable[[], object] = lambda: None
    """Whatever the game reads from `content/` by itself, so that its text is translated too."""

    autoplay: Autoplay | None = None
    """Without it, the game has no stand-ins, no lesson and no play without a GM."""

    def title_at(self, state: State[Rules, S, P, B]) -> str:
        return state.board.title or self.title

    def __post_init__(self) -> None:
        if self.sheet_file is SheetFile:
            object.__setattr__(self, "sheet_file", file_of(self.sheet, None))


AnyGame = Game[Any, Any, Any, Any]
