"""How a verb's result reads to people, in a form that names no game."""

from collections.abc import Iterator
from fractions import Fraction

from oddtable.core.dice import Throw
from oddtable.core.values import Value

Row = tuple[str | Fraction, ...]


class Chart(Value):
    """A table. A `Fraction` in a cell is a chance, drawn as a bar, which is full at `tallest`.

    `best` is the row to point out.
    """

    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    best: int | None = None
    tallest: Fraction = Fraction(1)


Printout = Iterator[str | Throw | Chart]
