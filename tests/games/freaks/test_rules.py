"""Rolling an action in FREAKS!."""

import pytest

from oddtable import Refusal
from oddtable.games import freaks
from oddtable.games.freaks.rules import damage_kept, skill_value


def outcome(**options):
    roll = freaks.roll(**options)
    return roll.success, roll.damage


def test_an_effortless_task_needs_no_skill():
    assert outcome(difficulty="effortless", faces=[2, 4]) == (True, 0)


def test_an_expert_who_fails_a_legendary_task_counts_as_unskilled():
    roll = freaks.roll(skill="expert", difficulty="legendary", faces=[1, 1])
    assert (roll.target, roll.success, roll.damage) == (7, False, 3)
    assert skill_value("expert", roll.damage) == 0


def test_damage_past_a_weakness_is_not_kept():
    assert (skill_value("decent", 3), damage_kept("decent", 3)) == (-1, 2)


@pytest.mark.parametrize(
    ("difficulty", "target", "damage"),
    [("effortless", 4, 0), ("easy", 5, 0), ("medium", 6, 0), ("hard", 7, 1), ("really-hard", 8, 2)],
)
def test_reaching_the_target_succeeds_and_missing_it_may_hurt(difficulty, target, damage):
    task = {"skill": "decent", "difficulty": difficulty}
    assert outcome(**task, faces=[2, target - 2]) == (True, 0)
    assert outcome(**task, faces=[2, target - 3]) == (False, damage)


def test_no_damage_without_a_skill_or_with_the_house_rule_off():
    failure = {"difficulty": "legendary", "faces": [1, 1]}
    assert outcome(**failure) == (False, 0)
    assert outcome(**failure, skill="expert", rules={"skill_damage": False}) == (False, 0)


def test_a_target_of_two_cannot_fail():
    assert outcome(skill="expert", difficulty="effortless", faces=[1, 1]) == (True, 0)


def test_the_actor_must_roll_higher_unless_the_table_says_otherwise():
    assert outcome(against="decent", faces=[5, 6, 3, 3]) == (True, 0)
    assert outcome(against="decent", faces=[3, 4, 3, 3]) == (False, 0)
    assert outcome(against="decent", faces=[3, 4, 3, 3], rules={"ties": "actor"}) == (True, 0)


def test_losing_a_contest_deals_no_damage():
    assert outcome(skill="decent", difficulty="legendary", against="expert", faces=[1, 1, 6, 6]) == (False, 0)


def test_the_cap_holds_both_sides_assets_but_not_a_stone():
    rules = {"asset_bonus_cap": 2, "stone_bonus": 1}
    roll = freaks.roll(bonus=5, stone=True, against="decent", against_bonus=4, rules=rules)
    assert (roll.actor.bonus, roll.defender.bonus) == (3, 2)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"skill": "expret"}, "Did you mean “expert”"),
        ({"bonus": -1}, "“bonus” must be at least 0"),
        ({"against_bonus": 1}, "give “against” too"),
        ({"stone": True, "rules": {"stone_bonus": 0}}, "stone_bonus"),
        ({"against": "decent", "faces": [1, 2]}, "4 dice, and you gave 2 faces"),
    ],
)
def test_a_senseless_roll_is_refused(options, complaint):
    with pytest.raises(Refusal, match=complaint):
        freaks.roll(**options)
