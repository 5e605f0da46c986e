"""Friction Engine's odds and plans, held against real rolls, icepool and trying every choice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import icepool
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddtable import Refusal
from oddtable.core.probability import decimal, percent
from oddtable.games import friction
from oddtable.games.friction.probability.scenes import quarrel_odds, scene_odds

seeded = settings(derandomize=True, deadline=None, max_examples=40)


@cache
def successes(dice):
    return dice @ (icepool.d6 >= 5)


def test_nine_dice_at_weight_five():
    odds = friction.odds(dice=[4, 2, 3], weight=5)
    assert (odds.failure, odds.critical) == (Fraction(12800, 19683), Fraction(835, 19683))


def test_an_evening_of_four_scenes():
    plan = friction.plan(dice=[4, 4, 3], weights=[3, 4, 5, 7], resource=3)
    assert (percent(plan.clean_run, 2), decimal(plan.fewest_failures, 4)) == ("50.02%", "0.5299")


@pytest.mark.parametrize(
    "scene",
    [
        {"dice": [3, 1], "weight": 3},
        {"dice": [2, 1], "weight": 4, "spend": 2},
        {"dice": [1, 1], "weight": 2, "rules": {"rolls_per_scene": 2}},
    ],
    ids=str,
)
def test_odds_match_every_roll(scene):
    dice = sum(map(len, friction.roll(**scene).rolls))
    rolls = Counter(
        friction.roll(**scene, faces=faces).outcome for faces in product(range(1, 7), repeat=dice)
    )
    odds = msgspec.structs.asdict(friction.odds(**scene))
    assert odds == {outcome: Fraction(rolls[outcome], rolls.total()) for outcome in odds}


def test_a_large_scene_matches_icepool():
    margin = successes(120) + 3 - 45
    odds = friction.odds(dice=[6] * 20, weight=45, spend=3)
    assert (odds.critical, odds.success) == (margin.probability(">", 0), margin.probability(0))
    assert (odds.minor, odds.failure) == (margin.probability(-1), margin.probability("<", -1))


def test_a_scene_with_every_roll_in_is_certain():
    assert scene_odds(0, weight=5, successes=4).minor == 1


def test_a_quarrel_matches_icepool():
    margin = successes(4) + 1 - successes(5)
    odds = quarrel_odds(4, 5, stake=1)
    assert (odds.win, odds.draw, odds.lose) == tuple(margin.probability(side, 0) for side in (">", "==", "<"))


@seeded
@given(st.integers(0, 12), st.lists(st.integers(1, 9), min_size=1, max_size=5), st.integers(0, 8))
def test_a_plan_matches_trying_every_way_to_spend(dice, weights, resource):
    rolls = [(rolled, successes(dice).probability(rolled)) for rolled in successes(dice)]

    @cache
    def least(loss, scene, stock):
        if scene == len(weights):
            return 0
        return sum(
            chance
            * min(
                loss(rolled + spent < weights[scene] - 1, least(loss, scene + 1, stock - spent))
                for spent in range(stock + 1)
            )
            for rolled, chance in rolls
        )

    plan = friction.plan(dice=[dice], weights=weights, resource=resource)
    assert plan.clean_run == 1 - least(max, 0, resource)
    assert plan.fewest_failures == least(lambda failed, later: failed + later, 0, resource)


def test_a_long_clean_run_matches_icepool():
    weights = range(30, 60)
    costs = icepool.Die([0])
    for weight in weights:
        costs = (costs + (weight - 1 - successes(120)).clip(0, None)).clip(None, 101)
    plan = friction.plan(dice=[6] * 20, weights=weights, resource=100)
    assert plan.clean_run == costs.probability("<=", 100)


@pytest.mark.parametrize("aim", ["brutal", "fair", "gentle", 0, 0.35, "95%"])
def test_no_rising_division_comes_much_nearer_than_the_suggestion(aim):
    party = {"dice": [4, 4, 3], "resource": 3}
    suggestion = friction.suggest(**party, struggle=19, scenes=4, aim=aim)
    divisions = [weights for weights in combinations_with_replacement(range(1, 17), 4) if sum(weights) == 19]
    nearest = min(abs(friction.plan(**party, weights=one).clean_run - suggestion.aim) for one in divisions)
    assert abs(suggestion.clean_run - suggestion.aim) <= nearest + Fraction(1, 400)


@seeded
@given(st.integers(1, 30), st.integers(1, 8), st.integers(0, 60), st.integers(0, 9), st.fractions(0, 1))
def test_a_suggestion_builds_to_a_climax(dice, scenes, spare, resource, aim):
    party = {"dice": [dice], "resource": resource}
    suggestion = friction.suggest(**party, struggle=scenes + spare, scenes=scenes, aim=aim)
    weights = suggestion.weights
    assert (sum(weights), len(weights), list(weights)) == (scenes + spare, scenes, sorted(weights))
    assert weights[-1] > weights[0] or scenes == 1 or spare == 0
    assert suggestion.clean_run == friction.plan(**party, weights=weights).clean_run


def test_the_largest_suggestion_meets_its_aim():
    suggestion = friction.suggest(dice=[6] * 20, struggle=1200, scenes=30, resource=100, aim="1/2")
    assert percent(suggestion.clean_run) == "50%"


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"dice": [100, 21]}, "“dice” must add up to at most 120, not 121"),
        ({"dice": []}, "“dice” must have at least 1 entry"),
        ({"scenes": 31}, "“scenes” must be at most 30"),
        ({"resource": 101}, "“resource” must be at most 100"),
        ({"struggle": 3}, "a Struggle of 3 cannot fill 4 scenes"),
        *[
            ({"aim": aim}, "“aim” must be a chance")
            for aim in (50, "1.5", "1/0", "1e999999999", float("nan"), None)
        ],
    ],
)
def test_a_question_past_the_limits_is_refused(options, complaint):
    with pytest.raises(Refusal, match=complaint):
        friction.suggest(**{"dice": [4], "struggle": 40, "scenes": 4} | options)
