"""The names by which the parts of an adventure's file refer to one another."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from oddtable.core.faults import located
from oddtable.core.foes import Foes
from oddtable.core.messages import Message, _, any_of
from oddtable.core.state import Character, Sheet
from oddtable.core.story import Goal, Outcome
from oddtable.core.terms import same_term, unknown_term
from oddtable.table.adventure_files import AnyAdventure, Lookup, pictures_of

Key = TypeVar("Key")
GoalKind = TypeVar("GoalKind", bound=Goal)
OutcomeKind = TypeVar("OutcomeKind", bound=Outcome)


class References(NamedTuple):
    """Turns each kind of reference from a name into an id, or back. A broken one becomes None."""

    character: Lookup
    scene: Lookup
    clock: Lookup
    handout: Lookup
    ending: Lookup

    def goal(self, goal: Goal, kind: type[GoalKind]) -> GoalKind:
        return replace(kind(**asdict(goal)), foe=goal.foe and self.character(goal.foe))

    def outcome(self, one: Outcome, kind: type[OutcomeKind]) -> OutcomeKind:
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


def by_title(parts: Iterable[Any], keys: Iterable[Key]) -> Callable[[str], Key | None]:
    """Finds the key of one of `parts` by its label, whatever the letter case and punctuation."""
    labelled = dict(zip(labels(one.title for one in parts), keys, strict=True))
    return lambda name: labelled.get(name if name in labelled else same_term(name, labelled) or "")


def foes_in(adventure: AnyAdventure) -> Foes[Sheet]:
    return Foes(Character(str(at), Sheet(one.name)) for at, one in enumerate(adventure.characters))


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
