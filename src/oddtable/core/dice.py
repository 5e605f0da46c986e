"""Sources of dice rolls, and rolled dice as they are shown."""

from collections.abc import Iterable, Sequence
from random import Random, SystemRandom
from typing import Literal, Protocol, TypeVar

from oddtable.core.messages import Text, _, ngettext
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value

Faces = tuple[int, ...]
DieMark = Literal["hit", "miss", "dropped", "rerolled", "exploded"]
Thing = TypeVar("Thing")


class Dice(Protocol):
    def roll(self, number: int, sides: int = 6) -> Faces: ...

    def finish(self) -> None:
        """Called when the roll is over."""


class FairDice:
    """Rolls from the operating system's randomness, unless given a source such as a seeded one."""

    def __init__(self, source: Random | None = None) -> None:
        self._source = source or SystemRandom()

    def roll(self, number: int, sides: int = 6) -> Faces:
        # One even draw over all outcomes, read as digits, costs one system call for the whole handful.
        outcome = self._source.randrange(sides**number)
        faces = []
        for _die in range(number):
            outcome, face = divmod(outcome, sides)
            faces.append(face + 1)
        return tuple(faces)

    def finish(self) -> None:
        pass


class TypedDice:
    """The faces of real dice, handed out in the order that they were typed.

    Too few or too many are refused by `finish`, when the number that the roll needs is known.
    """

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._rolled = 0

    def roll(self, number: int, sides: int = 6) -> Faces:
        return self.take(number, range(1, sides + 1))

    def take(self, number: int, possible: range) -> Faces:
        faces = self._faces[self._rolled : self._rolled + number]
        self._rolled += number
        for face in faces:
            if face not in possible:
                rule = _("These dice show {lowest} to {highest}, so {face} is not a face.")
                raise Refusal(rule.filled(lowest=possible[0], highest=possible[-1], face=face), "faces")
        return faces + (1,) * (number - len(faces))

    def refuse_if_short(self) -> None:
        """For a roll whose number of dice depends on their faces."""
        if (missing := self._rolled - len(self._faces)) > 0:
            more = ngettext(
                "Roll {count} more die, and add its face.",
                "Roll {count} more dice, and add their faces.",
                missing,
            )
            raise Refusal(more, "faces")

    def finish(self) -> None:
        if self._rolled != len(self._faces):
            dice = ngettext("{count:,} die", "{count:,} dice", self._rolled)
            faces = ngettext("{count:,} face", "{count:,} faces", len(self._faces))
            raise Refusal(_("This roll has {dice}, and you gave {faces}.", dice=dice, faces=faces), "faces")


def seeded(seed: int | str) -> Dice:
    return FairDice(Random(seed))


def dice_for(faces: Iterable[int] | None) -> Dice:
    return FairDice() if faces is None else TypedDice(faces)


def pick(dice: Dice, things: Sequence[Thing]) -> Thing:
    return things[dice.roll(1, len(things))[0] - 1]


class Throw(Value):
    """A handful of dice as it is shown. Faces of `hits_on` or more are marked as successes.

    `marks`, unless it is empty, says what became of each die. `fate` dice have the faces -1, 0 and 1.
    """

    label: Text
    faces: Faces
    hits_on: int | None = None
    colour: Literal["first", "second"] = "first"
    sides: int = 6
    marks: tuple[tuple[DieMark, ...], ...] = ()
    fate: bool = False

    @property
    def marked(self) -> list[tuple[int, tuple[DieMark, ...]]]:
        """Each face with its marks."""
        if self.hits_on is not None:
            return [(face, ("hit" if face >= self.hits_on else "miss",)) for face in self.faces]
        return list(zip(self.faces, self.marks or [()] * len(self.faces), strict=True))
