"""A freak's two natures through the pages: claims, temptation, favours, and the stories at the end."""

from playwright.sync_api import expect

from oddtable.games.freaks.game import GAME
from oddtable.table.content import inspiration

CHASES, LOYAL = "Chases whatever runs", "Never leaves one of the pack behind"


def one_tap(person, name):
    """The button is in view with no scrolling."""
    button = person.page.get_by_role("button", name=name).first
    expect(button).to_be_in_viewport()
    person.press(button)


def a_stone_is_claimed(room, judge, ada):
    ada.tap(LOYAL)
    ada.sees("Claimed", "#prompt")
    room.review("claim", ada)
    one_tap(judge, "Give the stone")
    ada.sees("1 white", "#prompt")


def a_temptation_is_given_in_to(room, judge, ada):
    one_tap(judge, f"Tempt: {CHASES}")
    ada.sees("Roll for a white stone: 72%", "#prompt")
    room.review("tempted", ada)
    one_tap(ada, "Give in")
    ada.sees("1 black", "#prompt")


def a_temptation_is_resisted(judge, ada):
    one_tap(judge, f"Tempt: {CHASES}")
    one_tap(ada, "Resist")
    ada.tick("A discreet vet")
    ada.tap("Show the Judge first")
    one_tap(judge, "Yes, Gerald may")
    ada.sees("The Judge says yes", "#prompt")
    ada.tap("Roll", exact=True)
    ada.sees("1 favour owed", "#prompt")


def the_favour_is_called_in(judge, ada):
    judge.tap("Call in a favour: A discreet vet")
    ada.reads("A discreet vet calls in a favour from Gerald")
    expect(ada.prompt).not_to_contain_text("favour owed")


def a_fight_is_proposed(room, judge, ada):
    ada.unfold("Propose a roll")
    ada.choose("Maul")
    ada.tap("The Mob", within=ada.page.locator("#faces"))
    ada.tap("Ask the Judge")
    judge.sees("Gerald asks to roll Maul against The Mob (Save vs. deception)", "#prompt")
    room.review("proposed", judge)
    one_tap(judge, "Fight")
    ada.sees("A fight: Gerald (Maul)", "#prompt")
    ada.tap("Roll", exact=True)
    ada.reads("takes 1 damage")


def the_stones_tell_the_story(room, judge, ada):
    judge.unfold("Stop for tonight")
    judge.tap("End game session 1")
    ada.sees(f"Gave in: “{CHASES}”", "#board")
    room.review("stories", ada)
    judge.tap("Start game session 2")
    ada.sees("Game session 2", "#board")
    expect(ada.prompt.get_by_role("button", name=LOYAL)).to_be_visible()


def test_an_evening_of_two_natures(room):
    judge = room.start("FREAKS!", "now")
    ada = room.join("Ada")
    ada.tap("Gerald")
    judge.tap("Begin")
    a_stone_is_claimed(room, judge, ada)
    a_temptation_is_given_in_to(room, judge, ada)
    a_temptation_is_resisted(judge, ada)
    the_favour_is_called_in(judge, ada)
    a_fight_is_proposed(room, judge, ada)
    the_stones_tell_the_story(room, judge, ada)
    an_idea_is_of_the_chosen_kind(judge)


def an_idea_is_of_the_chosen_kind(judge):
    judge.tap("Tools and corrections for Gerald")
    judge.unfold("Advancement")
    judge.choose("New asset")
    judge.choose("Wealth", within=judge.panel)
    judge.tap("Inspire me", within=judge.panel)
    field = judge.panel.get_by_label("The asset")
    expect(field).not_to_have_value("")
    assert field.input_value() in inspiration(GAME)["wealth"]
