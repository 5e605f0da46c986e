from fractions import Fraction

from oddtable.core.dice import Faces
from tests.games.tightrope.house_rules import Rules

NERVE_CAP = 3


def crosses(faces: Faces, rules: Rules) -> bool:
    return min(faces) > rules.falls_on


def chance_of_crossing(steps: int, rules: Rules) -> Fraction:
    return Fraction(sum(crosses((face,), rules) for face in range(1, 7)), 6) ** steps
