"""Free rolls and their odds, at a table and in its pages."""

import pytest
from playwright.sync_api import expect

from oddtable import Refusal, games
from oddtable.core.visibility import Sight
from oddtable.table.dice_statistics import face_counts
from oddtable.table.free_rolls import DiceOdds
from tests.scenarios.seated import at_table
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    return Tabletop(games.load("freaks"), "Ada", "Bo")


def test_the_log_says_what_was_counted_and_quotes_the_label(table):
    table.rig(5, 6, 1)
    table.ada.roll(dice="3d6>5 to hit")
    said = "Ada rolls 3d6>5: 1. Each die that shows 6 or more counts as one success. to hit"
    assert (table.bo.last_entry.text, table.bo.last_entry.total) == (said, 1)


def test_the_arithmetic_opens_on_a_tap(table):
    table.rig(4, 17)
    table.ada.roll(dice="2d20kh+3")
    assert table.bo.last_entry.lines[0].working == "[17]+3 = 20. The highest die is kept."


def test_fate_dice_are_counted_as_three_sided(table):
    table.rig(1, 3, 3, 2)
    table.ada.roll(dice="4dF")
    assert table.bo.last_entry.faces == (-1, 1, 1, 0)
    assert face_counts(table.bo.log)[0].counts == (1, 1, 2)


def test_say_is_plain_text(table):
    table.ada.say(text="/roll 2d6")
    assert (table.bo.last_entry.type, table.bo.last_entry.faces) == ("say", None)


def test_hidden_odds_are_hidden_for_free_rolls_too(table):
    table.gm.set_rules(rules={"show_odds": False})
    assert table.gm.ask("dice_odds", dice="2d6").histogram.mean == 7
    with pytest.raises(Refusal, match="odds hidden"):
        table.ada.ask("dice_odds", dice="2d6")


def test_only_large_odds_are_left_to_another_process(table, server):
    sight = Sight(table.state, table.table.party)
    assert DiceOdds("4d6kh3").quick_answer(sight).dice == "4d6kh3"
    assert DiceOdds("50d100").quick_answer(sight) is None
    gm = server.open_table("freaks")
    large, too_large = (
        gm.request("POST", "/questions", json={"type": "dice_odds", "dice": dice}).json()
        for dice in ("50d100", "100d1000kh50")
    )
    assert large["histogram"]["mean"] == "2525"
    assert "past the limit of work" in too_large["detail"]


def test_odds_are_charted_while_dice_are_typed(room):
    ada = at_table(room, room.server.open_table("freaks").seat("Ada"))
    ada.open("Roll dice")
    expect(ada.panel.locator(".columns > div")).to_have_count(11)
    room.review("chart-2d6", ada)
    ada.fill("Dice", "4d6kj3", within=ada.panel)
    ada.sees("“kj3” is no modifier", "#panel")
    ada.fill("Dice", "3d6! to smash", within=ada.panel)
    ada.sees("The average is 12.6. Beyond the chart, 44 or more: 0.039%.", "#panel")
    ada.unfold("The chance of each total")
    expect(ada.panel.get_by_role("row").nth(1)).to_have_text("3<1%100%1/216")
    room.review("chart-exploding", ada)
    ada.tap("Roll", exact=True, within=ada.panel)
    ada.reads("Ada rolls 3d6!: ")


def test_the_chat_box_rolls(room):
    gm = room.server.open_table("freaks", rules={"physical_dice": True})
    bo, ada = gm.seat("Bo"), at_table(room, gm.seat("Ada"))
    box = ada.page.get_by_label("Message")
    ada.tap("Log", exact=True)

    def send(text):
        box.fill(text)
        box.press("Enter")
        ada.settle()

    send("/R 2W6×10 to climb")
    assert bo.log[-1]["text"].startswith("Ada rolls 2d6*10: ")
    expect(box).to_have_value("")
    send("/roll 4d6kj3")
    ada.sees("“kj3” is no modifier", ".chat")
    expect(box).to_have_value("/roll 4d6kj3")
    send("/rolling in it")
    assert bo.log[-1]["type"] == "say"
    send("/gmrol d20 to lie")
    ada.sees("For a secret roll, type /gmroll", ".chat")
    send("\u200b／ｇｍｒｏｌｌ　ｄ２０")
    ada.page.get_by_label("To", exact=True).select_option(index=1)
    send("/roll d12")
    assert [entry["text"].partition(":")[0] for entry in gm.log[-2:]] == [
        "Ada secretly rolls 1d20",
        "Ada secretly rolls 1d12",
    ]
    assert bo.log[-1]["text"] == "Ada says: /rolling in it"

    bo.send("roll", dice="3d6r1!kh3>=5+4dF+2d20kl", faces=[1, 6, 2, 5, 4, -1, 0, 1, 1, 17, 3])
    for name in ("1, rolled again", "2, dropped", "17, dropped", "6, a success"):
        expect(ada.page.locator("#log").get_by_role("img", name=name)).to_be_visible()
    room.review("marked-dice", ada)


def test_real_fate_dice_have_keys(room):
    gm = room.server.open_table("freaks", rules={"physical_dice": True})
    ada = at_table(room, gm.seat("Ada"))
    ada.open("Roll dice")
    ada.fill("Dice", "2dF", within=ada.panel)
    expect(ada.panel.locator("[data-face]:visible")).to_have_text(["-1", "0", "1"])
    for face in (-1, 0):
        ada.tap(f"Face {face}", exact=True)
    ada.tap("Roll", exact=True, within=ada.panel)
    assert (gm.log[-1]["faces"], gm.log[-1]["total"]) == ([-1, 0], -1)
