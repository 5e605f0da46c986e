"""Rolls notation as a hand would: a pool's dice together, then their rerolls, then the dice that they add."""

from collections.abc import Iterator
from typing import NamedTuple

from oddtable.core.dice import Dice, DieMark, Faces, Throw, TypedDice
from oddtable.core.messages import Text, _, joined
from oddtable.core.notation.expressions import (
    OPERATIONS,
    Arithmetic,
    Expression,
    Notation,
    Pool,
    TensAndUnits,
    written,
)
from oddtable.core.notation.words import meaning, what_is_counted
from oddtable.core.values import Value


class RolledDice(Value):
    """`counted` says what the total counts, where that is in doubt. `working` explains the rest."""

    dice: str
    total: int
    throws: tuple[Throw, ...]
    label: str
    counted: Text
    working: Text


class _Die(NamedTuple):
    face: int
    marks: list[DieMark]


def roll(notation: Notation, dice: Dice) -> RolledDice:
    throws: list[Throw] = []
    scores: list[int] = []

    def total_of(expression: Expression) -> int:
        match expression:
            case int():
                return expression
            case Arithmetic(sign, left, right):
                return OPERATIONS[sign](total_of(left), total_of(right))
            case TensAndUnits():
                tens, units = faces = dice.roll(2)
                throw, score = Throw(str(expression), faces), 10 * tens + units
            case Pool():
                throw, score = _roll_pool(expression, dice)
        throws.append(throw)
        scores.append(score)
        return score

    expression = notation.expression
    total, counted, explained = total_of(expression), what_is_counted(notation), meaning(notation)
    working = "" if explained == counted else explained
    if working and isinstance(expression, Arithmetic):
        sum_written = written(expression, lambda group: f"[{scores.pop(0)}]")
        working = joined([_("{sum} = {total}.", sum=sum_written, total=total), working])
    return RolledDice(str(expression), total, tuple(throws), notation.label, counted, working)


def _roll_pool(pool: Pool, dice: Dice) -> tuple[Throw, int]:
    thrown = list(_every_die(pool, dice))
    standing = sorted((die for die in thrown if "rerolled" not in die.marks), key=lambda die: die.face)
    total, kept = 0, pool.kept(len(standing))
    for place, die in enumerate(standing):
        if place not in kept:
            die.marks.append("dropped")
            continue
        total += pool.score(die.face)
        if pool.success:
            die.marks.append("hit" if pool.score(die.face) else "miss")
    faces, marks = tuple(die.face for die in thrown), tuple(tuple(die.marks) for die in thrown)
    return Throw(str(pool), faces, sides=pool.sides, marks=marks if any(marks) else (), fate=pool.fate), total


def _every_die(pool: Pool, dice: Dice) -> Iterator[_Die]:
    """In the order thrown. Each one that is rerolled or explodes is marked so."""
    number = pool.number
    while number:
        handful = list(_with_rerolls(pool, number, dice))
        yield from handful
        number = sum("exploded" in die.marks for die in handful)


def _with_rerolls(pool: Pool, number: int, dice: Dice) -> Iterator[_Die]:
    may_reroll = True
    while number:
        faces, number = _throw(pool, number, dice), 0
        for face in faces:
            if may_reroll and pool.rerolled(face):
                number += 1
                yield _Die(face, ["rerolled"])
            else:
                yield _Die(face, ["exploded"] if pool.explodes and face == pool.faces[-1] else [])
        may_reroll = not pool.once


def _throw(pool: Pool, number: int, dice: Dice) -> Faces:
    if not isinstance(dice, TypedDice):
        return tuple(pool.faces[face - 1] for face in dice.roll(number, pool.sides))
    faces = dice.take(number, pool.faces)
    if pool.rerolls or pool.explodes:
        dice.refuse_if_short()  # The faces that stand in for missing ones might be rerolled for ever.
    return faces
