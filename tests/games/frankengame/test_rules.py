"""Rolling a Frankengame test."""

import pytest

from oddtable import Refusal
from oddtable.games import frankengame

EXAMPLE = {
    "pool": 5,
    "action": 2,
    "against": 2,
    "against_action": 1,
    "against_difficulty": "difficult",
    "faces": [3, 5, 4, 5, 6, 5, 4],
}


def outcome(**options):
    roll = frankengame.roll(**options)
    return roll.success, roll.rank, roll.damage


def test_a_failed_opponents_quality_die_still_counts():
    assert outcome(**EXAMPLE) == (True, 2, 4)


def test_a_house_rule_makes_opposing_quality_need_an_action_success():
    assert outcome(**EXAMPLE, rules={"opposing_quality": "on_success"}) == (True, 3, 6)


@pytest.mark.parametrize(("difficulty", "least"), [("easy", 4), ("normal", 5), ("difficult", 6)])
def test_the_difficulty_sets_the_face_that_succeeds(difficulty, least):
    assert outcome(pool=1, action=1, difficulty=difficulty, faces=[least]) == (True, 0, 1)
    assert outcome(pool=1, action=1, difficulty=difficulty, faces=[least - 1]) == (False, None, 0)


def test_quality_is_nothing_without_an_action_success():
    assert outcome(pool=4, action=1, faces=[4, 6, 6, 6]) == (False, None, 0)


@pytest.mark.parametrize(("rank", "damage"), list(enumerate([1, 2, 4, 6, 8, 10, 10, 10])))
def test_damage_follows_the_rank(rank, damage):
    assert outcome(pool=8, action=1, faces=[5] + [4] * rank + [3] * (7 - rank)) == (True, rank, damage)


def test_the_last_house_damage_serves_all_higher_ranks():
    assert outcome(pool=4, action=1, faces=[6, 6, 6, 6], rules={"damage": [0, 7]}) == (True, 3, 7)


def test_a_tie_goes_to_the_aggressor_unless_the_table_says_otherwise():
    tie = {"pool": 1, "action": 1, "against": 1, "against_action": 1, "faces": [5, 5]}
    assert outcome(**tie) == (True, 0, 1)
    assert outcome(**tie, rules={"ties": "opponent"}) == (False, None, 0)


def test_no_success_on_either_side_is_not_a_tie():
    assert outcome(pool=1, action=1, against=1, against_action=1, faces=[1, 1]) == (False, None, 0)


def test_rank_stops_at_zero():
    assert outcome(pool=2, action=1, against=3, faces=[5, 4, 6, 6, 6]) == (True, 0, 1)


def test_fair_dice_fill_both_parts_of_the_pool():
    hand = frankengame.roll(pool=30, action=12).hand
    assert (len(hand.action), len(hand.quality)) == (12, 18)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"action": 0}, "“action” must be at least 1"),
        ({"action": 4}, "from 1 to 3 action dice, not 4"),
        ({"against": 2, "against_action": 3}, "from 0 to 2 action dice, not 3"),
        ({"against_action": 1}, "give “against” too"),
        ({"faces": [1, 2]}, "3 dice, and you gave 2 faces"),
        ({"faces": [1, 2, 3, 4]}, "3 dice, and you gave 4 faces"),
        ({"faces": [1, 2, 7]}, "“faces 3” must be at most 6"),
        ({"difficulty": "hard"}, "Choose easy, normal or difficult"),
        ({"rules": {"damage": []}}, "“damage” must have at least 1 entry"),
    ],
)
def test_a_senseless_roll_is_refused(options, complaint):
    with pytest.raises(Refusal, match=complaint):
        frankengame.roll(**{"pool": 3, "action": 1} | options)
