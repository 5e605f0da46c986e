"""FREAKS! through the pages alone, with the players on phones."""

import re
from itertools import count, cycle

from playwright.sync_api import expect

RESULT = re.compile("succeeds|fails|A win for")
# Each scene's suggested rolls, with the faces thrown. The bedroom is lost, and the rest are won.
STARTER_ROLLS = {
    "Torches": {"Talk the mob": "6 6 1 1", "burning wagon": "6 6", "riot permit": "6 6"},
    "pink bedroom": {"cipher": "1 1", "maid": "1 1", "drainpipe": "1 1"},
    "Goose Lane": {"Outwit": "6 6 1 1", "hedge": "6 6", "Run for it": "6 6"},
    "Waxworks": {"keep still": "1 1 6 6", "Overthrow": "6 6 1 1", "Snatch her": "6 6", "boiler": "6 6"},
    "The head comes off": {"Persuade": "6 6 1 1", "father": "6 6 1 1", "show of your lives": "6 6"},
}
BROKEN_WORDS = """labels => labels.flatMap(({firstChild: text}) =>
  [...text.data.matchAll(/\\S+/g)].filter(word => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String))"""


def results(person):
    return person.page.locator("#log .entry:has(.die)")


def fold(person, summary):
    """The fold of this name, opened."""
    found = person.page.locator(f"details:has(> summary:has-text('{summary}'))").first
    if found.get_attribute("open") is None:
        person.press(found.locator("> summary"))
    return found


def open_tools(judge, name):
    judge.tap(f"Tools and corrections for {name}")
    judge.sees(name, "#panel-title")


def pick(person, label, option):
    menu = person.page.get_by_label(label).and_(person.page.locator("select:visible")).first
    menu.select_option(menu.locator("option", has_text=option).first.get_attribute("value"))


def slots_in_view(player):
    return player.prompt.locator("form.urgent input[required]:visible")


def describe_the_monster(room, ada):
    ada.fill("Name", "Grub")
    ada.fill("Kind of monster", "Ghoul")
    ada.fill("Monstrous quality 1", "Sizes up friends by cooking time")
    ada.tap("On to the traits")
    ada.sees("at least one redeeming quality", "#prompt")
    ada.fill("Redeeming quality 1", "Carries snails across the road")
    room.review("monster", ada)
    ada.tap("On to the traits")


def rank_the_traits(room, ada):
    ada.choose("Self")
    expect(ada.prompt.get_by_role("radio", name="Coordination", exact=True)).to_be_checked()
    ada.choose("Body")
    room.review("traits", ada)
    ada.tap("On to the skills")


def name_the_skills(room, ada, trait, *names):
    ada.sees(f"{trait} skills", "#prompt form.urgent h2")
    expect(ada.prompt.locator("[aria-current=step]")).to_have_text(trait)
    expect(slots_in_view(ada)).to_have_count(len(names))
    for at, name in enumerate(names):
        slots_in_view(ada).nth(at).fill(name)
        if name == "Tunnel":
            room.review("skills", ada)
    ada.tap("Keep these skills")


def choose_the_assets(room, ada):
    ada.sees("Friends, money and things", "#prompt")
    for at, name in enumerate(["Spade", "The sexton", "Gold teeth", "Bib", "legend", "Fork"]):
        ada.fill(f"Asset {at + 1}", name)
    ada.choose("Contact", within=ada.prompt.locator(".slot").nth(1))
    ada.choose("Wealth", within=ada.prompt.locator(".slot").nth(2))
    room.review("assets", ada)
    ada.tap("Join the show")
    ada.sees("Say what you do", "#prompt")


def make_a_freak(room, ada):
    describe_the_monster(room, ada)
    rank_the_traits(room, ada)
    name_the_skills(room, ada, "Mind", "Anatomy", "Hexes")
    name_the_skills(room, ada, "Body", "Tunnel", "Gnaw", "Stomp")
    name_the_skills(room, ada, "Coordination", "Scuttle", "Lurk")
    name_the_skills(room, ada, "Self", "Beg", "Table Manners")
    choose_the_assets(room, ada)


def pick_a_ready_made_freak(judge, bo):
    bo.unfold("Pick a ready-made character")
    bo.tap("Gerald")
    judge.reads("Bo plays Gerald")


def call_for_a_legendary_task(room, judge):
    call = judge.prompt.get_by_role("button", name="Call for the roll")
    judge.choose("Grub")
    expect(call).to_have_count(0)
    judge.choose("Tunnel")
    judge.choose("Legendary")
    judge.sees("Needs 7", "#prompt")
    assert judge.prompt.locator(".scale label > span").evaluate_all(BROKEN_WORDS) == []
    room.review("calling", judge)
    judge.tap("Call for the roll")
    expect(call).to_have_count(0)


def the_odds_follow_the_assets(room, ada):
    odds = ada.prompt.locator(".sticky-actions [data-when]:visible").first
    expect(odds).to_contain_text("72% with +1 more")
    ada.sees("Failing deals 3 damage", "#prompt")
    ada.tick("Spade")
    expect(odds.locator("b")).to_have_text("72%")
    ada.tick("Gold teeth")
    expect(odds.locator("b")).to_have_text("92%")
    room.review("declaring", ada)


def the_judge_rules_two_assets_out(room, judge, ada):
    ada.tap("Show the Judge first")
    room.review("declared", ada, judge)
    judge.tap("Refuse Gold teeth")
    open_tools(judge, "Grub")
    judge.tap("Rule out Fork", within=fold(judge, "Assets: use"))
    judge.tap("Close", exact=True)
    expect(ada.prompt.get_by_role("checkbox", name=re.compile("Gold teeth|Fork"))).to_have_count(0)
    expect(ada.prompt.get_by_role("checkbox", name="Spade").first).to_be_checked()


def rolling_uses_the_assets(ada, bo):
    ada.tick("The sexton")
    ada.tap("Roll", exact=True)
    expect(results(bo)).to_have_count(1)
    ada.tap("Sheets", exact=True)
    ada.sees("2 of 3 charges", "#cast")
    ada.sees("called on", "#cast")
    ada.tap("Now", exact=True)


def two_players_contest(room, judge, ada, bo):
    judge.choose("Gerald")
    judge.choose("Maul")
    pick(judge, "Against", "Grub")
    judge.sees("For Grub: Save vs. surprises", "#prompt")
    room.review("contest", judge)
    judge.tap("Call for the roll")
    bo.tap("Ready")
    bo.tap("Choose again")
    bo.tap("Ready")
    ada.tick("Gold teeth")
    ada.tap("Roll", exact=True)
    expect(results(ada).nth(1).locator(".die")).to_have_count(4)


def a_hidden_foe_rolls(room, judge):
    judge.tap("Add a character")
    judge.fill("Name", "The Beadle", within=judge.panel)
    judge.fill("Skill 1", "save", within=judge.panel)
    room.review("new-character", judge)
    judge.tap("Add the character")
    judge.choose("The Beadle hidden")
    judge.choose("Save vs. deception")
    judge.tap("Roll it now")
    expect(results(judge).nth(2)).to_contain_text("The Beadle")


def give_a_stone(judge, ada):
    open_tools(judge, "Grub")
    judge.tap("Carries snails", within=judge.panel)
    expect(ada.page.locator("#faces").get_by_role("img", name="1 white")).to_be_visible()


def damage_and_heal(room, judge, ada):
    judge.tap("Damage Anatomy")
    ada.reads("Anatomy takes 1 damage")
    judge.sees("Heal Anatomy 1 of 1 damage", "#panel")
    room.review("damage", judge)
    judge.tap("Heal Anatomy")


def steal_and_note_a_contact(judge):
    judge.tap("Steal Bib", within=fold(judge, "Assets: use"))
    notes = fold(judge, "Your notes on contacts")
    judge.fill("The sexton", "He is the Beadle’s brother.", within=notes)
    judge.tap("Save", within=notes)
    judge.reads("notes on The sexton")


def raise_a_skill_to_the_top(room, judge, ada):
    fold(judge, "Advancement")
    pick(judge, "Skill to raise", "Tunnel")
    judge.tap("Advance", exact=True)
    ada.reads("Tunnel rises to grandmaster")
    expect(judge.panel.get_by_label("Skill to raise")).not_to_contain_text("Tunnel")
    room.review("tools", judge)
    judge.tap("Close", exact=True)


def a_new_game_session_brings_back_only_charges(room, judge, ada):
    judge.tap("End game session 1", within=fold(judge, "Stop for tonight"))
    judge.tap("Start game session 2")
    ada.sees("Game session 2", "#board")
    expect(judge.page.get_by_role("button", name="Start game session")).to_have_count(0)
    ada.tap("Sheets", exact=True)
    sheet = ada.page.locator("#cast .character").first
    expect(sheet).to_contain_text("3 of 3 charges")
    expect(sheet).to_contain_text("stolen")
    expect(sheet).not_to_contain_text("Gold teeth")
    room.review("sheet", ada)
    ada.tap("Now", exact=True)


def call_on_a_contact_with_no_roll(judge, ada):
    ada.unfold("Use an asset with no roll")
    ada.choose("The sexton")
    ada.tap("Use it")
    judge.reads("Grub calls on The sexton")
    assert "Beadle" not in ada.page.content()


def correct_the_sheet(judge, ada):
    judge.tap("Tools and corrections", within=judge.page.locator("#cast"))
    judge.fill("Monster", "Reformed ghoul", within=judge.panel)
    judge.tap("Save the corrections")
    ada.reads("corrects Grub: monster “Ghoul” → “Reformed ghoul”.")


def test_from_blank_sheets_into_a_second_game_session(room):
    judge = room.start("FREAKS!")
    ada, bo = room.join("Ada"), room.join("Bo")
    make_a_freak(room, ada)
    pick_a_ready_made_freak(judge, bo)
    call_for_a_legendary_task(room, judge)
    the_odds_follow_the_assets(room, ada)
    the_judge_rules_two_assets_out(room, judge, ada)
    rolling_uses_the_assets(ada, bo)
    two_players_contest(room, judge, ada, bo)
    a_hidden_foe_rolls(room, judge)
    give_a_stone(judge, ada)
    expect(results(ada)).to_have_count(2)  # The stone has arrived, and the hidden roll before it has not.
    damage_and_heal(room, judge, ada)
    steal_and_note_a_contact(judge)
    raise_a_skill_to_the_top(room, judge, ada)
    a_new_game_session_brings_back_only_charges(room, judge, ada)
    call_on_a_contact_with_no_roll(judge, ada)
    correct_the_sheet(judge, ada)


def call_a_suggested_roll(room, judge, purpose, freak, *, review):
    cue = judge.prompt.locator(".cue", has_text=purpose)
    judge.press(cue.locator("> summary"))
    way = cue.get_by_role("group", name=freak).get_by_role("button").first
    expect(way).to_contain_text("%")
    if review:
        room.review("cue", judge)
    judge.press(way)
    expect(way).to_be_hidden()


def play_a_suggested_roll(room, judge, player, freak, purpose, faces, *, number):
    """It takes the Judge two taps, or three with a foe's assets to choose, and the player one."""
    before, first = (judge.taps, player.taps), number == 1
    call_a_suggested_roll(room, judge, purpose, freak, review=first)
    foe_declares = purpose == "keep still"  # Mr Lovely is in sight, and has a ladle.
    if foe_declares:
        judge.tap("Ready")
    if first:
        room.review("called-by-cue", player)
    player.fill("Type the faces", faces)
    player.tap("Roll", exact=True)
    expect(results(judge)).to_have_count(number)
    expect(results(player).last).to_contain_text(RESULT)
    assert (judge.taps - before[0], player.taps - before[1]) == (2 + foe_declares, 1)
    if first:
        assert player.taps <= 5
        room.review("result", player)


def a_plan_with_an_unknown_foe_is_refused(room, judge):
    judge.tap("Scenes", exact=True)
    judge.press(judge.panel.locator("[data-panel=scene]:not([data-id=''])").last)
    judge.fill("Against whom?", "Tilly", within=judge.panel)
    judge.tap("Save the scene")
    judge.sees("called “Tilly”", "#panel .row .refusal")
    room.review("plan", judge)
    judge.tap("Close", exact=True)


def reward_a_freak_after_the_show(room, judge, ada):
    room.review("ending", judge)
    judge.tap("Reward Morag")
    judge.tap("Advance", exact=True)
    ada.reads("rises to")
    judge.tap("Close", exact=True)
    expect(judge.prompt.get_by_role("button", name="Start game session")).to_have_count(0)
    judge.tap("Carry on with a new scene")
    judge.fill("Title", "The morning after", within=judge.panel)
    judge.tap("Save and open it")
    ada.reads("Game session 2")
    expect(judge.page.get_by_role("button", name=re.compile("Reward|Start game"))).to_have_count(0)


def test_the_starter_is_played_to_an_ending_in_few_taps_and_the_judge_counts_nothing(room):
    judge = room.start("FREAKS!", "now")
    ada, bo = room.join("Ada"), room.join("Bo")
    room.review("picking", judge, ada)
    ada.tap("Morag Underbridge")
    bo.tap("Sybil Hiss")
    allow_real_dice(judge)
    numbers, turns = count(1), cycle([(ada, "Morag"), (bo, "Sybil")])
    for scene, rolls in STARTER_ROLLS.items():
        judge.tap("Begin")
        judge.sees(scene, "#scene h2")
        if scene == "Goose Lane":
            judge.tap("Nobody would ever miss this goose")
            ada.tap("Give in")
        for cue, faces in rolls.items():
            play_a_suggested_roll(room, judge, *next(turns), cue, faces, number=next(numbers))
        accept = judge.page.get_by_role("button", name="Tell them what comes of it")
        expect(accept).to_be_in_viewport()
        judge.press(accept)
    for words in ("“Midnight” stands at 2 of 4", "Tilly’s diary", "Home by midnight"):
        bo.reads(words)
    expect(bo.page.locator("#telling").get_by_text("Your prize: A papier-mâché horn")).to_be_in_viewport()
    a_plan_with_an_unknown_foe_is_refused(room, judge)
    reward_a_freak_after_the_show(room, judge, ada)


def allow_real_dice(judge):
    judge.open("House rules")
    judge.tick("Physical dice", within=judge.panel)
    judge.page.keyboard.press("Enter")
    judge.reads("“Physical dice”")
    judge.page.keyboard.press("Escape")


def give_a_stone_and_call_for_a_roll(judge):
    open_tools(judge, "Gerald")
    judge.tap("Chases whatever runs", within=judge.panel)
    judge.tap("Close", exact=True)
    judge.choose("Gerald")
    judge.choose("Unskilled")
    judge.tap("Call for the roll")


def spend_the_stone_and_type_the_faces(room, judge, ada):
    odds = ada.prompt.locator(".chance:visible b")
    expect(odds).to_have_text("58%")
    room.review("called", ada)
    pick(ada, "Spend a stone", "Chases whatever runs")
    expect(odds).to_have_text("83%")
    room.review("stone", ada)
    ada.fill("Type the faces", "2 3")
    ada.tap("Roll", exact=True)
    judge.reads("Gerald succeeds: 7, needing 7.")
    expect(ada.page.locator("#faces").get_by_role("img", name="0 black")).to_be_visible()


def open_a_scene_where_mr_lovely_lurks(judge):
    judge.tap("Scenes", exact=True)
    judge.press(judge.panel.locator("[data-panel=scene][data-id='']"))
    judge.fill("Title", "An alley", within=judge.panel)
    judge.tick("Mr Lovely", within=judge.panel.get_by_role("group", name="Lurking"))
    judge.tap("Save and open it")


def a_hidden_foe_uses_an_asset_in_secret(judge, ada):
    judge.choose("Gerald")
    judge.choose("Maul")
    pick(judge, "Against", "Mr Lovely (hidden)")
    judge.sees("Players read this", "#prompt")
    judge.tick("Ladle of hot wax")
    judge.tap("Call for the roll")
    ada.sees("4 faces: your 2, then their 2", "#prompt")
    ada.tap("Roll", exact=True)
    judge.reads("+1 for Ladle of hot wax")
    assert "Ladle" not in ada.page.content()


def test_a_stone_moves_the_odds_and_real_dice_are_typed(room):
    judge = room.start("FREAKS!", "now")
    ada = room.join("Ada")
    ada.tap("Gerald")
    allow_real_dice(judge)
    give_a_stone_and_call_for_a_roll(judge)
    spend_the_stone_and_type_the_faces(room, judge, ada)
    open_a_scene_where_mr_lovely_lurks(judge)
    a_hidden_foe_uses_an_asset_in_secret(judge, ada)
