"""Rolls notation as a hand would: a pool's dice together, then their rerolls, then the dice that they add."""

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


class Result(Value):
    """`counted` must be read with the total. `working` has the arithmetic, and the rest of the meaning."""

    dice: str
    total: int
    throws: tuple[Throw, ...]
    label: str
    counted: Text
    working: Text


def roll(notation: Notation, dice: Dice) -> Result:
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
    return Result(str(expression), total, tuple(throws), notation.label, counted, working)


def _roll_pool(pool: Pool, dice: Dice) -> tuple[Throw, int]:
    faces: list[int] = []
    marks: list[list[DieMark]] = []
    standing: list[int] = []
    fresh = pool.number
    while fresh:
        number, fresh, may_reroll = fresh, 0, True
        while number:
            wave, number = _throw(pool, number, dice), 0
            for face in wave:
                rerolled = may_reroll and pool.rerolled(face)
                exploded = not rerolled and pool.explodes and face == pool.faces[-1]
                standing += [] if rerolled else [len(faces)]
                faces.append(face)
                marks.append(["rerolled"] if rerolled else ["exploded"] if exploded else [])
                number, fresh = number + rerolled, fresh + exploded
            may_reroll = not pool.once
    total, kept = 0, pool.kept(len(standing))
    for place, at in enumerate(sorted(standing, key=faces.__getitem__)):
        if place not in kept:
            marks[at].append("dropped")
            continue
        total += (score := pool.score(faces[at]))
        if pool.success:
            marks[at].append("hit" if score else "miss")
    shown = tuple(map(tuple, marks)) if any(marks) else ()
    return Throw(str(pool), tuple(faces), sides=pool.sides, marks=shown, fate=pool.fate), total


def _throw(pool: Pool, number: int, dice: Dice) -> Faces:
    if not isinstance(dice, TypedDice):
        return tuple(pool.faces[face - 1] for face in dice.roll(number, pool.sides))
    faces = dice.take(number, pool.faces)
    if pool.rerolls or pool.explodes:
        dice.refuse_if_short()  # The faces that stand in for missing ones might be rerolled for ever.
    return faces
