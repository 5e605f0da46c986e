"""Refuses, before any die is thrown, a roll that is too large, could not end or cannot be what was meant."""

from oddtable.core.messages import _, joined
from oddtable.core.notation.expressions import (
    OPERATIONS,
    Arithmetic,
    Expression,
    Pool,
    TensAndUnits,
    parts_of,
)
from oddtable.core.refusal import Refusal

DICE_LIMIT = 100
SIDES_LIMIT = 1000
NUMBER_LIMIT = 1_000_000
TOTAL_LIMIT = 1_000_000_000
THROWS_LIMIT = 400
"""The dice that a roll may throw on average, with its rerolls and explosions."""


def check_limits(expression: Expression) -> None:
    dice, throws = 0, 0.0
    for part in parts_of(expression):
        dice += part.number if isinstance(part, Pool) else 2 * isinstance(part, TensAndUnits)
        if dice > DICE_LIMIT:
            raise Refusal(_("A roll can have at most {limit} dice.", limit=DICE_LIMIT))
        if isinstance(part, Pool):
            if not 1 <= part.sides <= SIDES_LIMIT:
                raise Refusal(_("A die has from 1 to {limit:,} sides.", limit=SIDES_LIMIT))
            throws += _mean_throws(part)
        elif isinstance(part, int):
            check_number(part)
    if throws > THROWS_LIMIT:
        raise Refusal(
            _("With its rerolls, a roll can throw at most {limit} dice on average.", limit=THROWS_LIMIT)
        )
    if isinstance(expression, Arithmetic):
        _checked_bounds(expression)


def check_number(number: int) -> None:
    if abs(number) > NUMBER_LIMIT:
        raise Refusal(_("A number in a roll can be at most {limit:,}.", limit=NUMBER_LIMIT))


def check_slips(expression: Expression) -> None:
    """Refuses a modifier that does not fit its dice, as in 2d6d8 for 2d6+d8, or 2d6>=7 for a total of 7."""
    for pool in parts_of(expression):
        if not isinstance(pool, Pool):
            continue
        if pool.selection and pool.selection.number > pool.number and not pool.explodes:
            raise Refusal(_("{dice} keeps or drops more dice than it rolls.", dice=str(pool)))
        for one in (*pool.rerolls, pool.success if pool.number > 1 else None):
            if one and one.number not in pool.faces:
                fault = _("No die in {dice} can show {number}.", dice=str(pool), number=one.number)
                raise Refusal(joined([fault, _("Dice are compared one by one, not as a total.")]))


def _mean_throws(pool: Pool) -> float:
    if not (pool.rerolls or pool.explodes):
        return pool.number
    ways = pool.face_ways()
    ending = sum(ways[:-1] if pool.explodes else ways)
    if not ending:
        raise Refusal(_("{dice} would never end, since every face rolls again.", dice=str(pool)))
    each = 1 + sum(map(pool.rerolled, pool.faces)) / pool.sides if pool.once else pool.sides / sum(ways)
    return pool.number * each * sum(ways) / ending


def _checked_bounds(expression: Expression) -> tuple[int, int]:
    """The lowest and highest total if no die explodes. Refuses a bad divisor or too large a total."""
    match expression:
        case int():
            return expression, expression
        case TensAndUnits():
            return 11, 66
        case Pool(success=success, faces=faces):
            kept = len(expression.kept(expression.number))
            return (0, kept) if success else (kept * faces[0], kept * faces[-1])
    left, right = _checked_bounds(expression.left), _checked_bounds(expression.right)
    if expression.sign == "/":
        _check_divisor(expression, *right)
    corners = [OPERATIONS[expression.sign](one, other) for one in left for other in right]
    if max(map(abs, corners)) > TOTAL_LIMIT:
        raise Refusal(_("A roll can come to at most {limit:,}.", limit=TOTAL_LIMIT))
    return min(corners), max(corners)


def _check_divisor(division: Arithmetic, lowest: int, highest: int) -> None:
    if lowest <= 0 <= highest:
        raise Refusal(_("{dice} could divide by zero.", dice=str(division)))
    if any(isinstance(part, Pool) and part.explodes for part in parts_of(division.right)):
        raise Refusal(_("A roll cannot be divided by exploding dice."))
