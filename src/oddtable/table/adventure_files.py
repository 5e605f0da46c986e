"""The fields of an adventure's file."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Annotated, Any, Generic

from msgspec import Meta, field
from msgspec.structs import replace

from oddtable.core.state import P
from oddtable.core.story import ENDING_LIMIT, OUTCOME_LIMIT, Goal, Outcome, Phrases, Segments
from oddtable.core.toml_files import (
    CAST_LIMIT,
    CLOCK_LIMIT,
    HANDOUT_LIMIT,
    SAVED_SCENE_LIMIT,
    File,
    SetUp,
    SheetFile,
)
from oddtable.core.values import Name, OptionalName, Phrase, Prose, Value

# A name, with room for the number that tells namesakes apart.
Listed = Annotated[tuple[Phrase, ...], Meta(max_length=CAST_LIMIT)]


class GoalFile(Goal, omit_defaults=True):
    pass


class OutcomeFile(Outcome, omit_defaults=True):
    pass


class SceneFile(Value, Generic[P], omit_defaults=True):
    """`characters` and `lurking` hold names from the adventure's own characters.

    A scene that names no `chapter` is in that of the scene before it.
    """

    title: Name
    text: Prose = ""
    notes: Prose = ""
    characters: Listed = ()
    lurking: Listed = ()
    plan: P | None = None
    played: bool = False
    chapter: OptionalName = ""
    goal: GoalFile | None = None
    outcomes: Annotated[tuple[OutcomeFile, ...], Meta(max_length=OUTCOME_LIMIT)] = ()
    handouts: Phrases = ()
    temptations: Phrases = ()
    setbacks: Phrases = ()
    picture: Phrase | None = None

    @property
    def planned_foes(self) -> list[str]:
        names: list[str] = []

        def note(name: str) -> str:
            names.append(name)
            return name

        if self.plan:
            self.plan.with_foes(note)
        return list(dict.fromkeys(filter(None, names)))


class HandoutFile(Value, omit_defaults=True):
    title: Name
    text: Prose = ""
    picture: Phrase | None = None


class ClockFile(Value, omit_defaults=True):
    title: Name
    segments: Segments = 4
    hidden: bool = False


class EndingFile(Value, omit_defaults=True):
    title: Name
    text: Prose = ""
    good: bool = False
    clock: Phrase | None = None


class AdventureFile(Value, Generic[File, P, SetUp], omit_defaults=True):
    """A picture is named by its path in the adventure's ZIP file. `portraits` go by character."""

    game: str
    title: Name
    introduction: Prose = ""
    notes: Prose = ""
    characters: Annotated[tuple[File, ...], Meta(max_length=CAST_LIMIT)] = ()
    scenes: Annotated[tuple[SceneFile[P], ...], Meta(max_length=SAVED_SCENE_LIMIT)] = ()
    handouts: Annotated[tuple[HandoutFile, ...], Meta(max_length=HANDOUT_LIMIT)] = ()
    prize: OptionalName = ""
    clocks: Annotated[tuple[ClockFile, ...], Meta(max_length=CLOCK_LIMIT)] = ()
    endings: Annotated[tuple[EndingFile, ...], Meta(max_length=ENDING_LIMIT)] = ()
    portraits: Annotated[dict[Phrase, Phrase], Meta(max_length=CAST_LIMIT)] = field(default_factory=dict)
    set_up: SetUp | None = None


AnyAdventure = AdventureFile[SheetFile[Any], Any, Any]
Lookup = Callable[[str], str | None]


def chapters_of(scenes: Iterable[Any]) -> list[str]:
    """Each scene's chapter: its own, or else that of the scene before it."""
    return list(accumulate((one.chapter for one in scenes), lambda last, own: own or last))


def pictures_of(adventure: AnyAdventure) -> list[str]:
    named = [*(one.picture for one in adventure.scenes), *(one.picture for one in adventure.handouts)]
    return list(dict.fromkeys(filter(None, [*named, *adventure.portraits.values()])))


def with_pictures(adventure: AnyAdventure, rename: Lookup) -> AnyAdventure:
    return replace(
        adventure,
        scenes=tuple(replace(one, picture=one.picture and rename(one.picture)) for one in adventure.scenes),
        handouts=tuple(
            replace(one, picture=one.picture and rename(one.picture)) for one in adventure.handouts
        ),
        portraits={name: new for name, old in adventure.portraits.items() if (new := rename(old))},
    )
