"""The GM has the last word, and is seen to."""

import pytest

from oddtable import Refusal, games
from oddtable.core.refusal import Forbidden, NotFound
from tests.tabletop import Tabletop


def test_the_gm_acts_for_a_player_in_plain_sight(table):
    table.gm.make_walker(name="Maud", nerve=1, acting_for=table.bo.id)
    assert table.bo.sheet.name == "Maud"
    assert table.ada.last_entry.by_gm


def test_a_player_cannot_act_for_another(table):
    with pytest.raises(Forbidden):
        table.ada.roll(dice="d6", acting_for=table.bo.id)


def test_a_correction_is_told_in_words(table):
    table.gm.correct(character=table.ada.character.id, sheet={"nerve": 7})
    assert table.bo.last_entry.text == "The GM corrects Pip: nerve 3 → 7."


def test_a_new_name_is_part_of_the_story(table):
    table.gm.correct(character=table.ada.character.id, sheet={"name": "Pippa"})
    assert (table.bo.last_entry.text, table.bo.last_entry.aside) == ("Pip is now called Pippa.", False)


def test_correcting_a_hidden_character_is_told_as_no_more_than_that(table):
    table.gm.correct(character=table.add("The miller"), sheet={"nerve": 7})
    assert table.bo.last_entry.text == "The GM changed something hidden."
    assert "miller" not in table.bo.everything_seen
    assert (table.gm.last_entry.fuller_lines, table.bo.last_entry.fuller_lines) == ((0,), ())


def test_a_hidden_character_is_refused_like_one_that_does_not_exist():
    table, refusals = Tabletop(games.load("other"), "Ada", start="now"), []
    for character in (table.add("The miller"), "nobody"):
        with pytest.raises(NotFound) as refused:
            table.ada.ask("roll_odds", character=character, roll="Dash")
        refusals.append(str(refused.value))
    assert refusals[0] == refusals[1]


def test_a_change_of_house_rule_leaves_a_called_roll_alone(table):
    table.gm.call_dare(character=table.ada.character.id)
    table.gm.set_rules(rules={"falls_on": 3})
    table.rig(2)
    table.ada.walk(dare=table.ada.prompt.dare, steps=1)
    assert table.ada.sheet.applause == 1


def test_players_get_no_odds_when_the_table_hides_them(table):
    table.gm.set_rules(rules={"show_odds": False})
    assert table.ada.last_entry.text == "The house rule “Show odds” is now off."
    with pytest.raises(Forbidden):
        table.ada.ask("dice_odds", dice="d6")
    assert table.gm.ask("dice_odds", dice="d6").dice == "1d6"


def test_real_dice_need_their_house_rule_and_are_marked(table):
    with pytest.raises(Refusal, match="Physical dice"):
        table.ada.roll(dice="2d6", faces=[6, 6])
    table.gm.set_rules(rules={"physical_dice": True})
    with pytest.raises(Refusal, match="2 dice, and you gave 1 face"):
        table.ada.roll(dice="2d6", faces=[6])
    table.ada.roll(dice="2d6", faces=[6, 6])
    assert (table.bo.last_entry.total, table.bo.last_entry.typed) == (12, True)


def test_the_gm_sees_where_a_veteran_departs_from_a_new_character(table):
    table.bo.import_character(file='game = "Tightrope"\nname = "Old Hand"\nnerve = 8')
    assert table.gm.view.offers[0].departures == ("A new walker has a Nerve of at most 3.",)
    assert table.bo.character is None
    table.gm.approve_character(seat=table.bo.id)
    assert table.bo.sheet.nerve == 8


def test_the_log_calls_the_gm_what_the_game_does():
    table = Tabletop(games.load("freaks"), "Ada")
    table.gm.correct(character=table.add("The mob"), sheet={"name": "The crowd"})
    assert table.ada.last_entry.text == "The Judge changed something hidden."
