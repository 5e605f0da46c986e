"""Frankengame through its pages alone: the GM at a laptop, the players on phones."""

import re
from itertools import cycle

from playwright.sync_api import expect

from oddtable.games.frankengame.game import GAME
from oddtable.table.content import inspiration

SLIPS = {
    "Ada": ["Lifting carts", "Being good at everything", "Reading gravestones"],
    "Bo": ["Identifying spoons", "Calming horses", "Biting through rope"],
    "Cy": ["Looming at shopkeepers", "Playing dead", "Counting bats"],
}


def group(person, name):
    return person.prompt.get_by_role("group", name=name)


def lay_out_a_body(player):
    for stat in ("Physical", "Physical", "Mental", "Mental", "Social"):
        player.tap(f"Raise {stat}")
    expect(player.prompt.get_by_text("All 5 points are spent.")).to_be_visible()
    player.tap("These are my stats")


def write_slips(player):
    for bonus, text in enumerate(SLIPS[player.name], start=1):
        player.fill(f"+{bonus} when", text)
    player.choose("Social", within=group(player, "The +1 slip"))


def judge(gm, text, verdict, note=""):
    slip = group(gm, text)
    gm.press(slip.locator("summary"))
    gm.fill("A word to", note, within=slip)
    gm.tap(verdict, within=slip)


def strikes_down(player, foe):
    entries = player.page.locator("#log .entry:has(.die)")
    player.sees("opposes with", "#prompt")
    rolls = entries.count()
    player.tap("Roll", within=player.prompt)
    expect(entries).to_have_count(rolls + 1)
    return f"{foe} is down!" in entries.last.text_content()


def call_in_three_taps(gm, player, frank, suggestion, answer="Roll"):
    before = gm.taps, player.taps
    gm.choose(frank)
    gm.choose(suggestion)
    gm.tap("Call it")
    player.tap(answer, within=player.prompt)
    assert (gm.taps - before[0], player.taps - before[1]) == (3, 1)


def unspent_points_are_refused(room, ada):
    ada.tap("These are my stats")
    ada.sees("share exactly 5 more points, not 0. Add 5.", "#prompt")
    room.review("stats", ada)


def the_gm_scraps_a_draft(gm, cy):
    lay_out_a_body(cy)
    with gm.page.expect_event("dialog") as asked:
        gm.tap("Scrap their Frank")
    assert "Throw away Cy’s unfinished Frank" in asked.value.message
    expect(cy.prompt.get_by_text("The GM scrapped your unfinished Frank")).to_be_in_viewport()


def everyone_hands_in_slips(room, ada, players):
    for player in players:
        lay_out_a_body(player)
    slip = group(ada, "The +2 slip")
    ada.choose("Mental", within=slip)
    ada.tap("Inspire me", within=slip)
    expect(slip.get_by_role("textbox")).not_to_have_value("")
    assert slip.get_by_role("textbox").input_value() in inspiration(GAME)["mental_traits"]
    for player in players:
        write_slips(player)
    room.review("slips", ada)
    for player in players:
        player.tap("Hand them in")


def the_gm_judges_them_in_secret(room, gm, ada, cy):
    gm.tap("Read the slips")
    judge(gm, "Being good at everything", "Send back", "Too broad.")
    judge(gm, "Identifying spoons", "Force it")
    ada.sees("The GM says: Too broad.", "#prompt")
    room.review("verdicts", gm, ada)
    ada.fill("+2 when", "Throwing my own arm")
    ada.tap("Hand it in")
    gm.sees("Throwing my own arm", "#prompt")
    for name in SLIPS:
        gm.tap("Approve", within=gm.prompt.get_by_role("region", name=f"{name}’s slips"))
    assert "Lifting carts" not in cy.page.content()


def the_pot_goes_round_through_a_restart(room, gm, ada, bo, cy):
    gm.sees("to open the pot", "#waiting")
    expect(gm.page.locator("#waiting button")).to_have_count(0)
    gm.choose("Bo", exact=True)
    gm.tap("Stir the pot")
    for player in (bo, cy, ada):
        player.tap("Draw a slip")
    room.server.restart()
    for person in (gm, ada, bo, cy):
        person.sees("5 slips left", "#board")
    room.review("draw", gm, bo)
    for player in (bo, cy, ada, cy, ada):
        player.settle()
        player.tap("Draw a slip")


def each_rolls_health_and_chooses_a_name(room, bo, players):
    bo.sees("Identifying spoons", "#prompt")
    room.review("health", bo)
    for player in players:
        player.tap("Throw the switch")
        player.sees("It lives!", "#prompt")
        player.fill("What is it called?", f"{player.name}stein")
    room.review("name", bo)
    for player in players:
        expect(player.page.get_by_role("button", name="Get off the slab")).to_be_in_viewport()
        player.tap("Get off the slab")


def one_background_is_sent_and_the_other_stays_typed(ada, bo):
    for player in (ada, bo):
        player.unfold("What ties the Franks together")
        player.fill("Our background", f"{player.name}’s rowing team.")
    ada.tap("Write it in the notebook")
    bo.sees("Ada’s rowing team.", "#board")
    expect(ada.page.get_by_label("Our background")).to_be_hidden()
    expect(bo.page.get_by_label("Our background")).to_have_value("Bo’s rowing team.")


def a_turn_is_ended_without_a_test(gm, cy):
    cy.tap("End my turn")
    expect(gm.page.locator(".stage-face", has_text="Cystein")).to_contain_text("✓ acted")


def a_player_claims_a_trait_and_splits(room, gm, bo, cy):
    gm.choose("Bostein", within=group(gm, "Who acts?"))
    gm.choose("Social", within=group(gm, "Who acts?"))
    gm.choose("Easy", within=group(gm, "Who acts?"))
    gm.tap("Call the test")
    bo.tap("Use +1 Identifying spoons")
    expect(gm.page.get_by_role("button", name="Refuse the trait")).to_be_in_viewport()
    expect(bo.prompt).not_to_contain_text("damage")
    bo.fill("Action dice", 3)
    expect(bo.prompt.locator(".verdict:visible")).to_contain_text("You succeed 88%")
    bo.fill("Action dice", 2)
    expect(bo.prompt.locator(".verdict:visible")).to_contain_text("You succeed 75%")
    room.review("split", gm, bo)
    bo.tap("Roll", within=bo.prompt)
    expect(cy.page.locator("#latest .die")).to_have_count(3)


def the_gm_calls_an_attack_on_a_new_minion(room, gm, ada):
    gm.choose("Attack")
    gm.choose("Adastein", within=group(gm, "Who acts?"))
    gm.choose("Physical", within=group(gm, "Who acts?"))
    gm.choose("New minion", within=group(gm, "Who opposes?"))
    gm.sees("3 dice against 2", "#prompt")
    gm.tap("Call the test")
    gm.sees("Give the minion a name.", "#prompt")
    gm.fill("Minion’s name", "The miller")
    gm.fill("Minion’s number", 1)
    gm.tick("Split my characters’ dice")
    gm.sees("3 dice against 1", "#prompt")
    room.review("call", gm)
    gm.tap("Call the test")
    gm.sees("They succeed", "#prompt")
    room.review("defend", gm, ada)
    gm.tap("Stand your ground")
    expect(ada.page.locator(".stage-face", has_text="The miller")).to_contain_text("Health 1/1")


def the_franks_take_turns_until_it_is_down(room, gm, ada, bo, cy):
    gm.tick("Split my characters’ dice")
    expect(gm.page.get_by_role("radio", name="Attack")).to_be_checked()
    gm.choose("The miller", within=group(gm, "Who opposes?"))
    attackers, attacker = cycle((cy, bo, ada)), ada
    while not strikes_down(attacker, "The miller"):
        attacker = next(attackers)
        gm.choose(f"{attacker.name}stein", within=group(gm, "Who acts?"))
        gm.tap("Call the test")
    cy.reads("(The miller 1 → 0). The miller is down!")
    room.review("downed", gm, ada)


def test_from_blank_sheets_to_the_end_of_a_fight(room):
    gm = room.start("Frankengame")
    players = ada, bo, cy = [room.join(name) for name in SLIPS]
    unspent_points_are_refused(room, ada)
    the_gm_scraps_a_draft(gm, cy)
    everyone_hands_in_slips(room, ada, players)
    the_gm_judges_them_in_secret(room, gm, ada, cy)
    the_pot_goes_round_through_a_restart(room, gm, ada, bo, cy)
    each_rolls_health_and_chooses_a_name(room, bo, players)
    one_background_is_sent_and_the_other_stays_typed(ada, bo)
    a_turn_is_ended_without_a_test(gm, cy)
    a_player_claims_a_trait_and_splits(room, gm, bo, cy)
    the_gm_calls_an_attack_on_a_new_minion(room, gm, ada)
    the_franks_take_turns_until_it_is_down(room, gm, ada, bo, cy)


def the_gm_calls_suggested_tests(room, gm, ada, bo):
    call_in_three_taps(gm, ada, "Dumpling", "Burst the straps")
    assert ada.taps == 3
    gm.sees("Professor Gherkin succeeds", "#prompt")
    gm.choose("Dumpling")
    gm.sees("3 dice, 2 on action", "#prompt")
    gm.sees("Dumpling has acted this round.", "#prompt")
    room.review("suggested", gm)
    call_in_three_taps(gm, bo, "Professor Gherkin", "Make the bailiff talk")


def a_player_proposes_a_test(room, gm, ada):
    gm.tap("Begin: A Mob")
    ada.unfold("Propose a test")
    ada.fill("What are you trying?", "Hug the tea urn")
    ada.choose("Hugging far too hard")
    room.review("proposing", ada)
    ada.tap("Ask the GM")
    gm.sees("6 dice, 3 on action", "#prompt")
    room.review("proposal", gm)
    gm.tap("Confirm the test")
    ada.sees("6 dice", "#prompt")
    room.review("six-dice", ada)
    ada.tap("Roll", within=ada.prompt)


def a_lurking_foe_is_revealed_by_its_attack(gm, ada, bo):
    gm.tap("Begin: Grubb")
    assert "The Stock" not in ada.page.content()
    call_in_three_taps(gm, bo, "Professor Gherkin", "A hundred slaps", "Stand your ground")
    gm.reads("The Stock attacks Professor Gherkin")
    ada.sees("The Stock", "#faces")


def the_gm_asks_who_would_win(room, gm):
    gm.tap("Begin: The Stroke of Midnight")
    gm.unfold("Who would win?")
    gm.page.get_by_label("Strikes second").select_option(label="The Repossessor")
    gm.sees("against 2 dice and 8 Health", "#prompt")
    room.review("who-would-win", gm)


def the_table_counts_until_the_scene_is_decided(gm, players, suggestion):
    """The GM taps whatever is offered: the form is already on the next Frank, and the foe has a button."""
    outcome = gm.page.get_by_role("button", name="Tell them what comes of it")
    foes_move = gm.prompt.get_by_role("button", name=re.compile("^Let "))
    waiting = gm.page.locator("#waiting")
    a_player = re.compile("|".join(one.name for one in players))
    while True:
        expect(waiting).not_to_contain_text(a_player)
        if outcome.is_visible():
            return
        if defends := foes_move.is_visible():
            gm.press(foes_move)
        else:
            gm.choose(suggestion)
            gm.tap("Call it")
        expect(waiting).to_contain_text(a_player)
        player = next(one for one in players if one.name in waiting.text_content())
        player.tap("Stand your ground" if defends else "Roll", within=player.prompt)


def the_gm_tells_the_outcome_but_spares_the_clock(gm):
    clock = gm.page.get_by_role("checkbox", name="Advance “Midnight”")
    if clock.is_visible():
        gm.press(clock)
    gm.tap("Tell them what comes of it")


def test_the_starter_adventure_to_an_ending_with_a_gm_who_counts_nothing(room):
    gm = room.start("Frankengame", "now")
    players = ada, bo = room.join("Ada"), room.join("Bo")
    ada.tap("Dumpling")
    bo.tap("Professor Gherkin")

    def play_out(suggestion):
        the_table_counts_until_the_scene_is_decided(gm, players, suggestion)
        the_gm_tells_the_outcome_but_spares_the_clock(gm)

    gm.tap("Begin: Everything Must Go")
    the_gm_calls_suggested_tests(room, gm, ada, bo)
    play_out("Burst the straps")
    a_player_proposes_a_test(room, gm, ada)
    play_out("Cross underneath")
    a_lurking_foe_is_revealed_by_its_attack(gm, ada, bo)
    play_out("Find the stairs")
    gm.tap("Begin: The Small Print")
    play_out("Make sense of clause 9")
    the_gm_asks_who_would_win(room, gm)
    play_out("Find a way up")
    ada.sees(re.compile("The Goods Say Otherwise|Sold as One Lot"))
    bo.tap("Sheets")
    room.review("sheets", bo)


def the_gm_adds_a_character(room, gm):
    gm.tap("Add a character")
    gm.fill("Name", "Igor", within=gm.panel)
    gm.fill("Trait 1", "Lurching", within=gm.panel)
    room.review("new-character", gm)
    gm.tap("Add the character")
    gm.sees("Health 3", "#cast")
    assert "Health\N{NO-BREAK SPACE}3" in gm.page.locator("#cast").text_content()


def full_health_follows_a_correction(gm):
    gm.unfold("Igor")
    gm.tap("Tools and corrections for Igor")
    gm.tap("Raise Physical", within=gm.panel)
    gm.tap("Save the corrections")
    gm.sees("4 of 4", "#cast")


def the_gm_opens_a_scene_with_a_misspelt_foe(room, gm):
    gm.tap("Scenes")
    gm.tap("New scene", within=gm.panel)
    gm.fill("Title", "The cellar", within=gm.panel)
    gm.fill("Test 1", "Shove past", within=gm.panel)
    gm.fill("Foe’s name", "Ygor", within=gm.panel)
    room.review("new-scene", gm)
    gm.tap("Save and open it")


def the_misspelling_is_pointed_out_and_mended(gm, ada):
    ada.unfold("Pick a ready-made")
    ada.tap("Lefty Lefty")
    gm.sees("none of your characters is named Ygor", "#prompt")
    gm.tap("Edit the scene", within=gm.prompt)
    gm.fill("Foe’s name", "igor", within=gm.panel)
    gm.tap("Save the scene")


def a_hidden_foe_gives_no_odds(room, gm, ada):
    gm.tick("Reveal them to the players")
    gm.tap("Call it")
    ada.sees("Lefty Lefty is opposed by someone", "#prompt")
    room.review("someone", ada)
    ada.sees("No odds: the GM has not revealed", "#prompt")
    assert "%" not in ada.prompt.inner_text()
    ada.tap("Roll", within=ada.prompt)


def an_unticked_reveal_stays_unticked(gm, ada):
    reveal = gm.page.get_by_role("checkbox", name="Reveal them to the players")
    expect(reveal).not_to_be_checked()
    gm.unfold("Call another test")
    gm.choose("Igor", within=group(gm, "Who acts?"))
    gm.tick("Reveal them to the players", within=group(gm, "Who acts?"))
    gm.tap("Call the test")
    gm.tap("Add a character")
    gm.fill("Name", "Bat", within=gm.panel)
    gm.tap("Add the character")
    gm.sees("Bat", "#prompt")
    gm.choose("Igor", within=group(gm, "Who acts?"))
    expect(reveal).to_have_count(2)
    for box in reveal.all():
        expect(box).not_to_be_checked()
    assert "Igor" not in ada.page.content()


def the_last_scene_ends_the_rounds(gm, ada):
    gm.tap("End the story")
    for person in (gm, ada):
        person.sees("The End")
        expect(person.page.locator("#board")).not_to_contain_text("Round")
    expect(gm.page.get_by_role("button", name="Call the test")).to_be_hidden()


def test_the_gm_prepares_and_corrects_through_the_forms(room):
    gm = room.start("Frankengame")
    the_gm_adds_a_character(room, gm)
    full_health_follows_a_correction(gm)
    the_gm_opens_a_scene_with_a_misspelt_foe(room, gm)
    ada = room.join("Ada")
    the_misspelling_is_pointed_out_and_mended(gm, ada)
    a_hidden_foe_gives_no_odds(room, gm, ada)
    an_unticked_reveal_stays_unticked(gm, ada)
    the_last_scene_ends_the_rounds(gm, ada)
