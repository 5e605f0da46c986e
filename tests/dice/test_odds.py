"""Exact odds, by two other routes: icepool, and rolling every possible run of faces."""

import operator
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddtable import Refusal, dice
from oddtable.core import probability
from oddtable.core.notation.histogram import histogram
from oddtable.core.notation.odds import distribution
from oddtable.core.notation.parser import parse
from oddtable.core.notation.rolling import roll

SIGNS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
DEPTH = 45
"""icepool stops exploding after so many dice, which leaves out less than NEGLIGIBLE."""
NEGLIGIBLE = Fraction(1, 10**12)


@st.composite
def pools(draw, explodes=False):
    """Notation, and the same dice in icepool."""
    number, sides = draw(st.integers(0, 2 if explodes else 6)), draw(st.sampled_from([4, 5, 6, 8, "F"]))
    die = icepool.Die([-1, 0, 1]) if sides == "F" else icepool.d(sides)
    typed, faces = f"{number}d{sides}", die.outcomes()
    if reroll := draw(st.sampled_from(["", "", "r", "ro"] if sides != "F" else [""])):
        face = draw(st.sampled_from(faces[:-1]))
        typed, die = f"{typed}{reroll}{face}", die.reroll([face], depth=1 if reroll == "ro" else "inf")
    sign, target = draw(st.sampled_from([None, None, *SIGNS])), draw(st.sampled_from(faces))
    counting = f"{sign}{target}" if sign else ""

    def score(face):
        return int(SIGNS[sign](face, target)) if sign else face

    if explodes:
        one = die.map(score)
        for _ in range(DEPTH):
            one = die.map({face: score(face) for face in faces} | {faces[-1]: score(faces[-1]) + one})
        return f"{typed}!{counting}", number @ one
    kind, many = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"])), draw(st.integers(0, number))
    keep = number if not kind else many if kind[0] == "k" else number - many
    pool = die.pool(number)
    kept = (pool.highest if kind in ("kh", "dl") else pool.lowest)(keep).expand()
    return f"{typed}{kind and f'{kind}{many}'}{counting}", kept.map(
        lambda hand: sum(map(score, hand)), star=False
    )


def joined_by(sign, left, right):
    return f"({left[0]}){sign}({right[0]})", ARITHMETIC[sign](left[1], right[1])


def divided(left, divisor):
    return f"({left[0]})/({divisor[0]})", left[1] // divisor[1]


NUMBERS = st.integers(-3, 3).map(lambda number: (str(number), icepool.Die([number])))
DIVISORS = st.sampled_from([("2", 2), ("-3", -3), ("4", 4), ("d2", icepool.d(2))])
FINITE = st.recursive(
    pools(),
    lambda inner: (
        st.builds(joined_by, st.sampled_from("+-*"), inner, inner | NUMBERS)
        | st.builds(divided, inner, DIVISORS)
    ),
    max_leaves=3,
)
EXPLODING = pools(explodes=True)
ENDLESS = (
    EXPLODING
    | st.builds(joined_by, st.sampled_from("+-"), EXPLODING, EXPLODING)
    | st.builds(joined_by, st.sampled_from("+-*"), NUMBERS | st.just(("dF", icepool.d(3) - 2)), EXPLODING)
)


def chances_of(die):
    return {total: die.probability(total) for total in die if die[total]}


@settings(max_examples=150)
@given(FINITE)
def test_finite_odds_are_icepools(case):
    typed, die = case
    odds = dice.odds(typed)
    assert (odds.chances, odds.mean, odds.beyond) == (chances_of(die), die.mean(), 0)


@settings(max_examples=50)
@given(ENDLESS | st.builds(divided, ENDLESS, DIVISORS))
def test_endless_odds_are_what_icepools_approach(case):
    typed, die = case
    odds = dice.odds(typed)
    assert sum(odds.chances.values()) + odds.beyond == 1
    assert 0 <= odds.beyond < Fraction(1, 1_000_000)
    assert abs(odds.mean - die.mean()) < 1000 * NEGLIGIBLE
    for total in range(min(odds.chances), max(odds.chances) + 1):
        assert abs(odds.chances.get(total, 0) - die.probability(total)) < NEGLIGIBLE


class OutOfFaces(Exception):
    pass


class Scripted:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, number, sides=6):
        if number > len(self.faces):
            raise OutOfFaces(sides)
        return tuple(self.faces.pop(0) for _ in range(number))


def every_roll(notation, most_dice):
    """The chance of each total, over all the runs of faces that end within so many dice."""
    chances, runs = Counter(), [((), Fraction(1))]
    while runs:
        faces, chance = runs.pop()
        try:
            chances[roll(notation, Scripted(faces)).total] += chance
        except OutOfFaces as stop:
            (sides,) = stop.args
            runs += [((*faces, face + 1), chance / sides) for face in range(sides) if len(faces) < most_dice]
    return chances


@pytest.mark.parametrize(
    "typed",
    [
        *("2d3ro1kh1", "3d3ro<3dl1>=3", "d66/10", "3dFkl2", "2d3r2", "d3r1!", "d3ro3!"),
        *(f"2d3!{kind}{many}" for kind in ("kh", "kl", "dh", "dl") for many in (1, 3)),
        *("2d3!kh2=2", "2d3!dl1<3", "2d3!dh1>1-d2"),
    ],
)
def test_the_odds_are_those_of_the_roll_itself(typed):
    rolled, odds = every_roll(parse(typed), 9), dice.odds(typed)
    unfinished = 1 - sum(rolled.values())
    assert unfinished < Fraction(1, 25)
    for total in rolled.keys() | odds.chances.keys():
        assert 0 <= odds.chances.get(total, 0) - rolled[total] <= unfinished


@pytest.mark.parametrize(
    ("typed", "total", "chance", "mean"),
    [
        ("4d6kh3", 18, "7/432", "15869/1296"),
        ("d6!", 13, "1/216", "21/5"),
        ("d6!-d6!", 0, "1/7", "0"),
        ("d6!/2", 3, "1/36", "9/5"),
        ("2d6!kh1", 6, "11/36", "161/36"),
        ("d66", 66, "1/36", "77/2"),
        ("0d6", 0, "1", "0"),
    ],
)
def test_known_odds(typed, total, chance, mean):
    odds = dice.odds(typed)
    assert (odds.chances[total], odds.mean) == (Fraction(chance), Fraction(mean))


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        *((f"3d6{keep} Nine", "3d6") for keep in ("kh", "kl")),
        *((f"3d6{modifier} Nine", "0d6") for modifier in ("dh", "dl", "=")),
        ("3d6<Nine", "3d1"),
    ],
)
def test_a_named_number_may_be_more_than_the_dice_can_reach(typed, same):
    odds = distribution(parse(typed, {"Nine": 9}).expression)
    assert probability.chances_of(odds.ways, odds.cases) == dice.odds(same).chances


def test_a_chart_says_what_is_left_beyond_it():
    chart = histogram(distribution(parse("d6!").expression))
    assert (chart.columns[-1].highest, chart.above) == (27, Fraction(3, 6**5))
    assert chart.summary == "The average is 4.2. Beyond the chart, 28 or more: 0.039%."


@pytest.mark.parametrize("typed", ["2d6", "d100", "30d20", "d6!-2d8!", "d20*d20", "d2*1000000", "0d6"])
def test_a_chart_accounts_for_every_roll_in_few_columns(typed):
    chart = histogram(distribution(parse(typed).expression))
    assert chart.below + sum(column.chance for column in chart.columns) + chart.above == 1
    assert len(chart.columns) <= 50
    assert chart.columns[0].at_least == 1 - chart.below


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("100d1000kh50", "past the limit of work"),
        ("d6!/1000000", "past the limit of work"),
        ("d1000*1000+d1000", "at most 100,000 totals"),
        ("d6!*d6!", "exploding dice times exploding dice"),
    ],
)
def test_what_is_past_the_limits_of_odds_still_rolls(typed, says):
    with pytest.raises(Refusal, match=says):
        dice.odds(typed)
    assert dice.roll(typed).faces
