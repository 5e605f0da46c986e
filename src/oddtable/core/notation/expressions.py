"""A roll as a tree of dice, numbers and arithmetic. `str` writes any part of it in standard notation."""

import operator
from collections.abc import Callable
from typing import Literal, TypeAlias

from oddtable.core.values import Value

FATE_FACES = range(-1, 2)
COMPARISONS = {
    "<": (True, False, False),
    "<=": (True, True, False),
    "=": (False, True, False),
    ">=": (False, True, True),
    ">": (False, False, True),
}
"""Whether each sign matches the faces below its number, the number itself, and the faces above it."""
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Comparison(Value):
    sign: str
    number: int

    def matches(self, face: int) -> bool:
        below, at, above = COMPARISONS[self.sign]
        return at if face == self.number else below if face < self.number else above

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


class Selection(Value):
    """Keeps or drops so many of the highest or lowest dice."""

    kind: Literal["kh", "kl", "dh", "dl"]
    number: int

    def kept(self, dice: int) -> range:
        """The places that count, among so many dice in rising order."""
        number = min(self.number, dice)
        if self.kind in ("kl", "dl"):
            return range(number) if self.kind == "kl" else range(number, dice)
        return range(dice - number, dice) if self.kind == "kh" else range(dice - number)

    def __str__(self) -> str:
        return f"{self.kind}{self.number}"


class Pool(Value):
    """Dice of one kind. They are rerolled, explode, are selected and are counted, always in that order."""

    number: int
    sides: int
    fate: bool = False
    rerolls: tuple[Comparison, ...] = ()
    once: bool = False
    explodes: bool = False
    selection: Selection | None = None
    success: Comparison | None = None

    @property
    def faces(self) -> range:
        return FATE_FACES if self.fate else range(1, self.sides + 1)

    def rerolled(self, face: int) -> bool:
        return any(one.matches(face) for one in self.rerolls)

    def kept(self, dice: int) -> range:
        return self.selection.kept(dice) if self.selection else range(dice)

    def score(self, face: int) -> int:
        return int(self.success.matches(face)) if self.success else face

    def face_ways(self) -> list[int]:
        """The ways for one die to settle on each face, after any rerolls."""
        if not self.rerolls:
            return [1] * self.sides
        stays = [int(not self.rerolled(face)) for face in self.faces]
        again = self.sides - sum(stays)
        return [stay * self.sides + again for stay in stays] if self.once else stays

    def __str__(self) -> str:
        text = f"{self.number}d{'F' if self.fate else self.sides}"
        for reroll in self.rerolls:
            text += ("ro" if self.once else "r") + str(reroll).removeprefix("=")
        return f"{text}{'!' * self.explodes}{self.selection or ''}{self.success or ''}"


class TensAndUnits(Value):
    """Two six-sided dice, read as digits."""

    def __str__(self) -> str:
        return "d66"


class Arithmetic(Value):
    """A minus sign before dice is read as taking them from 0."""

    sign: str
    left: "Expression"
    right: "Expression"

    def __str__(self) -> str:
        """Brackets show that what follows a count of successes is no part of its target."""
        return written(self, lambda one: f"({one})" if isinstance(one, Pool) and one.success else str(one))


DiceGroup: TypeAlias = Pool | TensAndUnits
Expression: TypeAlias = int | DiceGroup | Arithmetic


def written(expression: Expression, write: Callable[[DiceGroup], str]) -> str:
    """With only the brackets that it needs. `write` is called for each group of dice, from left to right."""
    match expression:
        case int():
            return str(expression)
        case Arithmetic("+" | "-" as sign, left, int(right)) if right < 0:
            return written(Arithmetic("-" if sign == "+" else "+", left, -right), write)
        case Arithmetic(sign, left, right):
            before = "" if (sign, left) == ("-", 0) else written(left, write)
            after = written(right, write)
            if _binding(left) < _binding(expression):
                before = f"({before})"
            if _binding(right) <= _binding(expression) or after.startswith("-"):
                after = f"({after})"
            return f"{before}{sign}{after}"
    return write(expression)


def _binding(expression: Expression) -> int:
    if isinstance(expression, Arithmetic):
        return 1 if expression.sign in "+-" else 2
    return 3


def parts_of(expression: Expression) -> list[Expression]:
    """The expression and all that is inside it, from left to right."""
    if isinstance(expression, Arithmetic):
        return [expression, *parts_of(expression.left), *parts_of(expression.right)]
    return [expression]


class Notation(Value):
    """All that was typed. `numbers` has the named numbers that it uses, and the values that they had."""

    expression: Expression
    label: str = ""
    numbers: tuple[tuple[str, int], ...] = ()
