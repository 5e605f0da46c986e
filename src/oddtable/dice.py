"""Any dice, as people type them: roll them, or see their exact odds."""

from collections.abc import Sequence
from fractions import Fraction

from oddtable.core.dice import Faces, Throw, dice_for
from oddtable.core.notation import rolling
from oddtable.core.notation.expressions import Notation
from oddtable.core.notation.odds import distribution
from oddtable.core.notation.parser import parse
from oddtable.core.notation.words import meaning
from oddtable.core.probability import chances_of
from oddtable.core.validation import read
from oddtable.core.values import Value

__all__ = ["odds", "roll"]


class Roll(Value):
    """`dice` is the roll in standard notation. `faces` has every die, in the order rolled."""

    total: int
    dice: str
    label: str
    meaning: str
    faces: Faces
    throws: tuple[Throw, ...]


class Odds(Value):
    """Exploding dice have no last total, so `beyond` is the chance of all those that are not listed."""

    chances: dict[int, Fraction]
    mean: Fraction
    beyond: Fraction
    dice: str
    meaning: str


def roll(dice: str, *, faces: Sequence[int] | None = None) -> Roll:
    """Roll dice such as 2d6+1, 4d6kh3 or 5d6>=5. `faces` take the place of the roll."""
    notation = _notation(dice)
    listed = list(faces) if isinstance(faces, Sequence) and not isinstance(faces, str) else faces
    source = dice_for(None if faces is None else read(listed, tuple[int, ...], subject="“faces”"))
    result = rolling.roll(notation, source)
    source.finish()
    rolled = tuple(face for throw in result.throws for face in throw.faces)
    return Roll(result.total, result.dice, result.label, meaning(notation), rolled, result.throws)


def odds(dice: str) -> Odds:
    """The exact chance of each total, and the mean."""
    notation = _notation(dice)
    found = distribution(notation.expression)
    beyond = Fraction(found.below + found.above, found.cases)
    chances = chances_of(found.ways, found.cases)
    return Odds(chances, found.mean, beyond, str(notation.expression), meaning(notation))


def _notation(dice: object) -> Notation:
    return parse(dice if isinstance(dice, str) else read(dice, str, subject="“dice”"))
