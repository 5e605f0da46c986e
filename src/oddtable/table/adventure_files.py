"""An adventure's file: its fields, and the names by which its parts refer to one another."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import accumulate
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from oddtable.core.faults import located
from oddtable.core.foes import Foes
from oddtable.core.messages import Message, _, any_of
from oddtable.core.state import Character, P, Sheet
from oddtable.core.story import ENDING_LIMIT, OUTCOME_LIMIT, Goal, Outcome, Phrases, Segments
from oddtable.core.terms import same_term, unknown_term
from oddtable.core.toml_files import (
    CAST_LIMIT,
    CLOCK_LIMIT,
    HANDOUT_LIMIT,
    SAVED_SCENE_LIMIT,
    File,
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


class AdventureFile(Value, Generic[File, P], omit_defaults=True):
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


AnyAdventure = AdventureFile[SheetFile[Any], Any]
Lookup = Callable[[str], str | None]
G = TypeVar("G", bound=Goal)
O = TypeVar("O", bound=Outcome)  # noqa: E741


class References(NamedTuple):
    """Turns each kind of reference from a name into an id, or back. One to nothing becomes None."""

    character: Lookup
    scene: Lookup
    clock: Lookup
    handout: Lookup
    ending: Lookup

    def goal(self, goal: Goal, kind: type[G]) -> G:
        return replace(kind(**asdict(goal)), foe=goal.foe and self.character(goal.foe))

    def outcome(self, one: Outcome, kind: type[O]) -> O:
        return replace(
            kind(**asdict(one)),
            clock=one.clock and self.clock(one.clock),
            handout=one.handout and self.handout(one.handout),
            reveal=one.reveal and self.character(one.reveal),
            next=one.next and self.scene(one.next),
            ending=one.ending and self.ending(one.ending),
        )

    def handouts(self, handouts: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(self.handout, handouts)))


def labels(titles: Iterable[str]) -> list[str]:
    """The titles as a file refers to them: the second "Cellar" is "Cellar (2)"."""
    seen: Counter[str] = Counter()
    labelled: dict[str, None] = {}
    for title in titles:
        label = title
        while label in labelled:
            seen[title] += 1
            label = f"{title} ({seen[title] + 1})"
        labelled[label] = None
    return list(labelled)


def by_title(parts: Iterable[Any], ids: Iterable[str]) -> Lookup:
    """Finds the id of one of `parts` by its label, whatever the letter case and punctuation."""
    labelled = dict(zip(labels(one.title for one in parts), ids, strict=True))
    return lambda name: labelled.get(name) or labelled.get(same_term(name, labelled) or "")


def chapters_of(scenes: Iterable[Any]) -> list[str]:
    """Each scene's chapter: its own, or else that of the scene before it."""
    return list(accumulate((one.chapter for one in scenes), lambda last, own: own or last))


def foes_in(adventure: AnyAdventure) -> Foes[Sheet]:
    return Foes(Character(str(at), Sheet(one.name)) for at, one in enumerate(adventure.characters))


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


def unclear_names(adventure: AnyAdventure, pictures: Collection[str]) -> Iterator[Message]:
    """Each name that refers to nothing in the file, or to more than one thing."""
    foes = foes_in(adventure)
    faults: list[Message] = []

    def character(name: str) -> None:
        if not foes.named(name, None):
            faults.append(unknown_term(name, foes.labelled, _("There is no character called “{typed}”.")))
        elif name not in foes.labelled and len(namesakes := foes.called(name)) > 1:
            choices = any_of(_("“{text}”", text=foes.labels[one.id]) for one in namesakes)
            faults.append(
                _("Several characters are called “{name}”. Write {choices}.", name=name, choices=choices)
            )

    def one_of(parts: Iterable[Any], unknown: Message) -> Lookup:
        known = dict.fromkeys(labels(one.title for one in parts))

        def check(name: str) -> None:
            if name not in known and not same_term(name, known):
                faults.append(unknown_term(name, known, unknown))

        return check

    check = References(
        character,
        one_of(adventure.scenes, _("There is no scene called “{typed}”.")),
        one_of(adventure.clocks, _("There is no clock called “{typed}”.")),
        one_of(adventure.handouts, _("There is no handout called “{typed}”.")),
        one_of(adventure.endings, _("There is no ending called “{typed}”.")),
    )
    for scene in adventure.scenes:
        for name in scene.characters + scene.lurking:
            character(name)
        check.goal(scene.goal or Goal(), Goal)
        check.handouts(scene.handouts)
        for outcome in scene.outcomes:
            check.outcome(outcome, Outcome)
        yield from (located(_("Scene “{title}”", title=scene.title), fault) for fault in faults)
        faults.clear()
    for ending in adventure.endings:
        if ending.clock:
            check.clock(ending.clock)
        yield from (located(_("Ending “{title}”", title=ending.title), fault) for fault in faults)
        faults.clear()
    for name in adventure.portraits:
        character(name)
    yield from faults
    for name in pictures_of(adventure):
        if name not in pictures:
            yield _("The picture “{name}” is missing. Zip it together with the TOML file.", name=name)
    for handout in adventure.handouts:
        if not (handout.text.strip() or handout.picture):
            yield located(
                _("Handout “{title}”", title=handout.title), _("A handout needs some text or a picture.")
            )
