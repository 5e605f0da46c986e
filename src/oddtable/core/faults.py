"""What is wrong with something that was sent or typed, fault by fault."""

from collections.abc import Sequence

from oddtable.core.messages import Message, _, joined
from oddtable.core.refusal import Refusal
from oddtable.core.terms import quotable

FAULTS_NAMED = 30

FieldPath = tuple[str | int, ...]


def dotted(path: FieldPath) -> str | None:
    return ".".join(map(str, path)) or None


def label(path: FieldPath, subject: str) -> str:
    """What to call a field, for people, who count from 1: ("traits", 0, "text") is “traits 1 text”."""
    if len(path) > 1 and path[0] == "sheet":
        path = path[1:]
    words = [str(part + 1) if isinstance(part, int) else quotable(part) for part in path]
    return _("“{text}”", text=" ".join(words)) if words else subject


def located(place: str, fault: str) -> Message:
    """A fault's whole sentence, after the name of the place that it is in."""
    return _("{place}: {fault}", place=place, fault=fault)


class BrokenRule(Refusal):
    """One field breaks a rule. `sentence` leaves the blank `{field}` open, for a page's own label."""

    def __init__(self, path: FieldPath, subject: str, sentence: Message) -> None:
        super().__init__(sentence.filled(field=label(path, subject)), dotted(path))
        self.sentence = sentence

    @property
    def rule(self) -> str:
        """The English sentence without its subject, such as "must be a whole number"."""
        return self.sentence.removeprefix("{field} ").removesuffix(".")


class Faults(Refusal):
    """Several faults at once, one to a line."""

    def __init__(self, faults: Sequence[Refusal]) -> None:
        self.faults = faults[:FAULTS_NAMED]
        super().__init__(joined((fault.message for fault in self.faults), "\n"), faults[0].field)
