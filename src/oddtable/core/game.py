"""What a game hands to the table. Its folder also holds `templates/`, `static/` and `content/`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from oddtable.core.commands import Command, CommandContext, Question
from oddtable.core.events import Event
from oddtable.core.foes import WithFoes
from oddtable.core.house_rules import Rules
from oddtable.core.seats import Seat
from oddtable.core.state import B, Plan, S, State
from oddtable.core.toml_files import SheetFile
from oddtable.core.values import Value
from oddtable.core.visibility import Sight
from oddtable.core.waiting import Wait


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[Rules, S, Plan, B]):
    name: str
    package: str
    title: str
    tagline: str
    credit: str
    gm_title: str = "GM"
    paces_scenes: bool = False
    """Its rules say when a scene may open, so its own prompts begin scenes and end the story."""

    rules: type[Rules]
    sheet: type[S]
    sheet_file: type[SheetFile[S]]
    plan: type[Plan]
    board: type[B]
    """`rules`, `plan` and `board` are made with no arguments."""

    commands: tuple[type[Command], ...]
    events: tuple[type[Event], ...]
    questions: tuple[type[Question], ...] = ()

    react: Callable[[CommandContext[Rules, S, Plan, B], Event], Iterable[Event]]
    """The game's say on an event of `core.cast` or `core.scenes`, before it happens.

    It yields the event itself, with any of its own before or after, or raises a Refusal.
    """

    show: Callable[[Sight[Rules, S, Plan, B]], Value]
    """The board as these eyes may see it. Every player gets the same one."""

    prompt: Callable[[Sight[Rules, S, Plan, B], Seat], Value | None]
    """What this seat can do now, with all that it needs to choose."""

    waiting: Callable[[Sight[Rules, S, Plan, B]], Iterable[Wait]]
    """Whom the table is waiting for."""

    making: Callable[[State[Rules, S, Plan, B], Seat], bool] = lambda state, seat: False
    """Whether this player is part of the way through a character, where that takes several steps."""

    scene_may_open: Callable[[State[Rules, S, Plan, B]], bool] = lambda state: True
    """Whether `react` would let a scene open now. If not, no page offers it."""

    with_foes: WithFoes[Plan] = lambda plan, rename: plan
    """A plan with each foe's name put through `rename`, where a plan can name foes."""


AnyGame = Game[Any, Any, Any, Any]
