"""Friction Engine through the pages alone."""

import re

from playwright.sync_api import expect

from tests.browser import LAPTOP


def make(player, name, power, influence, points):
    player.fill("Name", name)
    player.choose(power)
    player.choose(influence)
    player.fill("Points on Power", points)
    player.tap("Join the group")


def roll(player, skill, what, faces, label="What do you do?"):
    player.fill(label, what)
    player.fill("Type the faces", faces)
    player.tap(f"Roll {skill}")


def is_uncovered(field):
    return field.evaluate("""(field) => {
        const { x, y, width, height } = field.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === field;
    }""")


def prepare(gm, title, share):
    gm.tap("Prepare a scene")
    gm.fill("Title", title, within=gm.panel)
    gm.fill("Share of the Struggle", share, within=gm.panel)
    gm.tap("Save the scene")
    gm.sees(title, "#prompt")
    if gm.panel.is_visible():
        gm.tap("Close", exact=True)


def prepare_two_scenes_for_real_dice(gm):
    gm.open("House rules")
    gm.tick("physical dice", within=gm.panel)
    gm.tap("Save", within=gm.panel)
    gm.tap("Close", exact=True)
    prepare(gm, "The toll bridge", 5)
    prepare(gm, "The duke's bath", 8)


def make_two_characters(room, gm, ada, bo):
    room.review("making", ada)
    ada.page.evaluate("document.querySelector('#now').scrollTo(0, 0)")
    assert is_uncovered(ada.page.get_by_label("Points on Power"))
    make(ada, "Zoë", "Technology", "Deception", 4)
    make(bo, "Hbo", "Melee", "Persuasion", 2)
    bo.unfold("Change your character")
    bo.fill("Name", "Hob")
    bo.tap("Save the changes")
    gm.sees("Hob", "#prompt")


def roll_the_struggle(room, gm, bo):
    gm.sees("2 faces: Zoë and Hob, in that order", "#prompt")
    room.review("gathering", gm)
    gm.fill("Type the faces", "34")
    gm.tap("Roll the Struggle")
    bo.reads("The Struggle is 13.")


def weigh_and_open_the_first_scene(room, gm, ada):
    ada.tap("Take Resource")
    gm.sees("Resource just taken: Zoë 1", "#prompt")
    gm.sees("A clean run, with 3 Resource well spent", "#prompt")
    gm.fill("The duke's bath", 20)
    gm.sees("more than the Struggle has left", "#prompt")
    gm.tap("Set these Weights")
    expect(gm.prompt.get_by_text("more than the Struggle has left").locator("visible=true")).to_have_count(1)
    gm.fill("The duke's bath", 7)
    gm.sees("This leaves 2 in the reserve", "#prompt")
    room.review("between", gm, ada)
    gm.tap("Open the scene")
    gm.reads("“The duke's bath” 8 → 7")


def roll_a_minor_success(room, gm, ada, bo):
    ada.sees("5 to go", "#prompt")
    ada.tap("Roll Deception")
    ada.sees("First say aloud what you do", "#prompt")
    ada.sees("4 for Technology, or 2 for Deception", "#prompt")
    ada.fill("What do you do?", "Enter chooses no skill.")
    ada.page.keyboard.press("Enter")
    room.review("acting", ada)
    roll(ada, "Technology", "I oil the troll.", "5623")
    roll(bo, "Persuasion", "I admire his bridge.", "6511")
    gm.sees("minor success", "#prompt")
    ada.sees("4 of 5", "#prompt")


def correct_the_count_and_undo_it(gm, ada):
    gm.unfold("Correct the scene")
    gm.tap("Raise Successes")
    gm.tap("Correct it")
    ada.sees("5 of 5", "#prompt")
    gm.tap("Undo")
    ada.sees("4 of 5", "#prompt")


def hinder_it_into_a_failure(room, gm, ada, bo):
    ada.tap("Done")
    gm.unfold("Name a prize")
    gm.fill("The prize", "the toll box")
    gm.tap("Set the prize")
    expect(bo.prompt.get_by_text("You: +1 Resource, and the toll box")).to_be_in_viewport()
    expect(bo.prompt.get_by_role("button", name="Spend")).to_be_in_viewport()
    room.review("tempted", bo)
    bo.unfold("Hinder")
    bo.fill("How do you hinder?", "I pocket the toll.")
    room.review("deciding", bo, gm)
    bo.tap("Hinder", exact=True)
    ada.sees("Will that do for the scene?", "#prompt")
    expect(ada.page.locator("#latest").get_by_text("Hob hinders")).to_be_in_viewport()
    gm.sees("Hob holds the toll box.", "#board")
    gm.sees("3 of 5", "#prompt")
    gm.tap("Resolve the scene")
    ada.reads("“The toll bridge” is a failure: 3 successes against Weight 5.")


def turn_the_story(room, gm, bo):
    gm.fill("What happens instead?", "He throws you in, but the river goes your way.")
    gm.fill("The new scene’s title", "Downstream")
    gm.sees("The duke's bath 7 → 6", "#prompt")
    room.review("no-but", gm)
    gm.tap("Turn the story")
    bo.sees("the river goes your way", "#prompt")


def settle_a_quarrel(room, gm, ada, bo):
    ada.unfold("Pick a quarrel")
    ada.fill("Your move", "I magnetise his pockets.")
    expect(ada.prompt.locator("[name=approach]:checked")).to_have_count(0)
    ada.choose("Technology")
    ada.fill("Resource staked", 1)
    ada.sees("Persuasion (draw", "#prompt")
    room.review("challenging", ada)
    ada.tap("Challenge them")
    expect(ada.prompt.get_by_role("button", name="Let it go")).to_be_in_viewport()
    bo.sees("may have staked up to 2", "#prompt")
    bo.sees("A quarrel over the toll box", "#prompt")
    expect(bo.prompt.get_by_role("button", name="Back down")).to_be_in_viewport()
    expect(bo.prompt.get_by_text("Their 4, then your 2 for Melee or 4 for Persuasion")).to_be_visible()
    assert is_uncovered(bo.page.get_by_label("Type the faces").first)
    room.review("answering", bo)
    roll(bo, "Persuasion", "I was only minding it.", "5111 6222", "Your move")
    gm.reads("Zoë wins the quarrel with Hob, 2 to 1. Zoë staked 1 Resource.")
    for player in (ada, bo):
        expect(player.page.locator("#latest").get_by_text("Zoë wins the quarrel")).to_be_in_viewport()


def arrive_late(gm, cy):
    make(cy, "Wick", "Sorcery", "Intimidation", 5)
    gm.fill("Type the faces", "2")
    gm.tap("Add to the Struggle")
    gm.reads("Wick arrives late, and brings trouble. The Struggle is 21.")


def spend_for_a_critical_success(room, gm, bo, cy):
    gm.tap("Open the scene")
    roll(cy, "Sorcery", "I part the river.", "55111")
    cy.tap("Spend")
    gm.sees("3 of 3", "#prompt")
    bo.tap("Spend")
    bo.sees("nothing beats a critical success", "#prompt")
    bo.tap("Sit this one out")
    bo.sees("You are sitting out", "#prompt")
    expect(gm.prompt.locator("[data-confirm^='Still to roll: Zoë.']")).to_have_text("Resolve the scene")
    gm.tap("Resolve the scene")
    cy.reads("“Downstream” is a critical success")
    gm.sees("and a gift besides", "#prompt")
    gm.sees("This leaves 7 in the reserve", "#prompt")
    room.review("last", gm)


def end_early_with_a_reckoning(room, gm, bo):
    gm.tap("End the adventure")
    bo.sees("grit in the gears", "#board")
    bo.sees("You faced 8 of it, and were spared the other 13.", "#board")
    bo.sees("Zoë walks away with the toll box.", "#board")
    bo.sees("Zoë beat Hob", "#board")
    bo.sees("The adventure is over", "#prompt")
    room.review("reckoning", bo, gm)


def begin_another_adventure(gm, bo):
    gm.tap("Begin another adventure")
    gm.tap("The shelf", within=gm.prompt)
    gm.tap("Open Return to Sender")
    gm.tap("Take the whole adventure")
    expect(gm.panel).to_be_hidden()
    gm.fill("Type the faces", "111")
    gm.tap("Roll the Struggle")
    bo.reads("The Struggle is 14.")
    bo.sees("You have 1 Resource", "#prompt")


def test_an_adventure_from_blank_sheets_to_the_reckoning_and_the_next(room):
    gm = room.start("Friction Engine")
    prepare_two_scenes_for_real_dice(gm)
    ada, bo = room.join("Ada"), room.join("Bo")
    make_two_characters(room, gm, ada, bo)
    roll_the_struggle(room, gm, bo)
    weigh_and_open_the_first_scene(room, gm, ada)
    roll_a_minor_success(room, gm, ada, bo)
    correct_the_count_and_undo_it(gm, ada)
    hinder_it_into_a_failure(room, gm, ada, bo)
    turn_the_story(room, gm, bo)
    settle_a_quarrel(room, gm, ada, bo)
    cy = room.join("Cy")
    arrive_late(gm, cy)
    spend_for_a_critical_success(room, gm, bo, cy)
    end_early_with_a_reckoning(room, gm, bo)
    begin_another_adventure(gm, bo)


def begin_with_brutal_weights(room, gm, ada, bo):
    ada.sees("Your Power raises the Struggle that everyone faces. Your Influence does not.", "#prompt")
    expect(ada.prompt.get_by_role("button", name="Unit Nine")).to_contain_text("Power 2 · Influence 4")
    room.review("picking", ada)
    ada.tap("Old Mother Gasket")
    bo.tap("Deacon Pell")
    gm.sees("Deacon Pell", "#prompt")
    gm.tap("Roll the Struggle")
    room.review("planner", gm)
    weight, brutal = (
        gm.page.get_by_role("spinbutton", name="Its Weight"),
        gm.page.get_by_role("region", name="Brutal"),
    )
    gm.unfold("Propose Weights")
    brutal.scroll_into_view_if_needed()
    proposed = brutal.get_by_role("button").inner_text().removeprefix("Use ").split(",")[0]
    room.review("proposing", gm)
    gm.tap("Use ", within=brutal)
    expect(weight).to_have_value(proposed)

    # The proposal is now what is saved, and must still replace what is typed over it.
    weight.fill("50")
    if not brutal.is_visible():
        gm.unfold("Propose Weights")
    brutal.scroll_into_view_if_needed()
    gm.tap("Use ", within=brutal)
    expect(weight).to_have_value(proposed)


def play_a_scene_in_five_taps(gm, *players):
    taps = [person.taps for person in (gm, *players)]
    gm.tap("Open the scene")
    for player in players:
        player.fill("What do you do?", "I claim to be from head office.")
        player.tap("Roll", within=player.prompt)
    gm.sees("The dice are in", "#prompt")
    gm.tap("Resolve the scene")
    gm.tap("Tell them what comes of it")
    assert [person.taps - before for person, before in zip((gm, *players), taps, strict=True)] == [3, 1, 1]


def play_a_scene_on_the_ideas_offered(room, gm, ada, bo):
    gm.tap("Open the scene")
    gm.tap("Offer them ideas")
    ada.sees("Or something else", "#prompt")
    room.review("ideas", ada)
    ada.press(ada.prompt.locator(".idea").first)
    bo.unfold("Or something else")
    bo.fill("What do you do?", "I ask a pigeon.")
    bo.tap("Roll Persuasion")
    gm.reads("I ask a pigeon.")
    gm.tap("Resolve the scene")
    gm.tap("Tell them what comes of it")


def play_on_to_an_ending(gm, ada, bo):
    next_step = gm.prompt.get_by_role("button", name=re.compile(r"Open the scene|Begin another"))
    while next_step.text_content() == "Open the scene":
        play_a_scene_in_five_taps(gm, ada, bo)


def show_the_verdict_on_a_tv(room, gm, ada):
    gm.open("Invite and seats")
    gm.choose("A TV")
    gm.fill("Name", "Lounge", within=gm.panel)
    gm.tap("Add the seat")
    tv = room.person("Lounge", LAPTOP)
    tv.page.goto(gm.page.get_by_label("One-time link for Lounge").input_value())
    expect(tv.page.locator(".verdict .stamp")).to_be_in_viewport()
    expect(ada.page.locator(".verdict")).to_be_hidden()
    room.review("verdict", tv)
    gm.tap("Close", exact=True)
    return tv


def test_the_starter_adventure_is_played_to_an_ending_in_few_taps(room):
    gm = room.start("Friction Engine", "now")
    ada, bo = room.join("Ada"), room.join("Bo")
    begin_with_brutal_weights(room, gm, ada, bo)
    play_a_scene_in_five_taps(gm, ada, bo)
    assert ada.taps == 3
    room.review("starter", gm, ada)
    tv = show_the_verdict_on_a_tv(room, gm, ada)
    play_a_scene_on_the_ideas_offered(room, gm, ada, bo)
    play_on_to_an_ending(gm, ada, bo)
    ada.sees(re.compile(r"Wednesday Dawns|Alphabetical Order|Six-Day Week|All the Days at Once"), "#telling")
    ada.sees("The reckoning", "#board")
    tv.reads("The adventure ends")
    expect(tv.page.locator("#log").get_by_text("Deacon Pell rolled")).to_be_hidden()


def test_a_spoken_roll_against_a_secret_weight_takes_two_taps_and_shows_no_odds(room):
    gm = room.start("Friction Engine", "now")
    gm.open("House rules")
    gm.tick("secret weight", within=gm.panel)
    gm.tap("Save", within=gm.panel)
    gm.tap("Close", exact=True)
    ada = room.join("Ada")
    ada.tap("Unit Nine")
    gm.tap("Roll the Struggle")
    gm.tap("Open the scene")
    ada.sees("0 of ?", "#prompt")
    expect(ada.page.locator(".chance, .chart")).to_have_count(0)
    room.review("secret", ada)
    taps = ada.taps
    ada.tick("I have said it aloud")
    ada.tap("4 dice")
    expect(ada.prompt.locator(".die")).to_have_count(4)
    assert ada.taps - taps == 2

    gm.tap("Correct", within=gm.page.locator("#cast"))
    gm.fill("Resource", 3, within=gm.panel)
    gm.tap("Save the corrections")
    ada.sees("You have 3 Resource", "#prompt")


def play_a_scene_that_needs_a_weight(gm):
    gm.open("Scenes and adventure")
    gm.tap("New scene")
    gm.fill("Title", "An encore", within=gm.panel)
    gm.fill("Share of the Struggle", 50, within=gm.panel)
    gm.tap("Save the scene")
    gm.sees("Next: An encore", "#prompt")
    if gm.panel.is_visible():
        gm.tap("Close", exact=True)
    gm.tap("Open the scene")
    gm.reads("Its Weight is 50.")
    gm.tap("Resolve the scene")
    gm.tap("Go on without one")


def test_an_adventure_that_is_made_up_scene_by_scene_ends_only_when_the_gm_says_so(room):
    gm = room.start("Friction Engine")
    ada = room.join("Ada")
    make(ada, "Zoë", "Technology", "Deception", 4)
    gm.tap("Roll the Struggle")
    for title in ("The pit", "The pendulum"):
        gm.fill("The new scene’s title", title)
        gm.fill("Its Weight", 1)
        gm.tap("Open it now")
        ada.sees(title, "#scene")
        gm.tap("Resolve the scene")
        gm.sees("What happens next?", "#prompt")
    assert "last scene" not in gm.page.locator("main").inner_text()
    ada.fill("How much?", 3)
    ada.tap("Take Resource")
    gm.sees("Resource just taken: Zoë 3", "#prompt")
    room.review("improvising", gm, ada)
    play_a_scene_that_needs_a_weight(gm)
    gm.tap("End the adventure")
    ada.sees("The reckoning", "#board")
