"""What people type is read kindly, or refused in their own terms."""

import pytest

from oddtable import Refusal, games
from oddtable.cli.serve import serve
from oddtable.core.house_rules import HouseRules, amend
from oddtable.core.toml_files import parse_toml
from oddtable.core.validation import read


def test_a_switch_can_be_set_in_the_words_that_the_table_uses():
    assert amend(HouseRules(), {"show_odds": "Off", "physical_dice": "on"}) == HouseRules(
        show_odds=False, physical_dice=True
    )


def test_choices_are_listed_in_the_games_order():
    with pytest.raises(Refusal, match="easy, normal or difficult"):
        read({"tests": [{"difficulty": "zzz"}]}, games.load("frankengame").plan)


def test_a_no_break_space_is_named_where_toml_cannot_take_it():
    assert parse_toml('name = "Dr\xa0No"') == {"name": "Dr\xa0No"}
    with pytest.raises(Refusal, match=r"line 2, column 5.*no-break"):
        parse_toml('game = "x"\r\nname\xa0= "Igor"')


def test_a_port_that_cannot_exist_is_refused_plainly(tmp_path):
    with pytest.raises(Refusal, match="--port must be from 1 to 65535"):
        serve(port=99999, data=tmp_path, no_browser=True)
