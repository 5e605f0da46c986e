"""The quick pot, and a fight that is run from the stage, with the GM on a 1280x720 screen."""

from playwright.sync_api import expect

from tests.forms.steps import shows_version
from tests.scenarios.seated import at_table

HD = {"viewport": {"width": 1280, "height": 720}}
FRANKS = {"Ada": "Dumpling", "Bo": "Lefty Lefty", "Cy": "Professor Gherkin", "Di": "Agnes Spare-Parts"}
# An unhurried pace: to find and tap a button, to type a character on a phone, and to read a slip.
TAP_SECONDS, KEY_SECONDS, READING_SECONDS = 3, 0.5, 3
HAS_SCROLLED = "[...document.querySelectorAll('html, #now, #stage')].some((one) => one.scrollTop)"
IS_ON_TOP = """(part) => {
    const { left, top, width, height } = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def face(person, name):
    return person.page.locator("#faces").get_by_role("button", name=name)


def button(person, name):
    return person.prompt.get_by_role("button", name=name).first


def tap_without_scrolling(person, part):
    expect(part).to_be_in_viewport(ratio=0.99)
    assert part.evaluate(IS_ON_TOP)
    assert not person.page.evaluate(HAS_SCROLLED)
    person.press(part)


def test_four_players_are_through_the_quick_pot_in_three_minutes(room):
    gm = room.start("Frankengame", "now")
    players = [room.join(name) for name in FRANKS]
    offered = [one.prompt.get_by_label("+1 when").input_value() for one in players]
    assert len({*offered, ""}) == 5
    own_slip, name = "Identifying spoons", "{}stein of Ingolstadt"
    for player in players:
        player.fill("+3 when", own_slip)
    room.review("quick-start", players[0])
    before = gm.taps
    for player in players:
        player.tap("Into the pot")
    gm.sees("Di’s slips", "#prompt")
    tap_without_scrolling(gm, button(gm, "Read the slips"))
    gm.sees(own_slip, "#prompt")
    tap_without_scrolling(gm, button(gm, "Approve all and stir the pot"))
    for player in players * 3:
        player.tap("Draw a slip")
    for player in players:
        player.tap("Throw the switch")
        player.fill("What is it called?", name.format(player.name))
        player.tap("Get off the slab")
    gm.sees(name.format("Di"), "#faces")

    gm_taps, taps = gm.taps - before, {player.taps for player in players}
    assert (gm_taps, taps) == (2, {7})
    # Players write and name at the same time, but draw in turn. Each slip is read by the GM, and when drawn.
    slips, typed = 3 * len(players), len(own_slip + name.format("Ada"))
    taps_in_a_row = gm_taps + max(taps) - 3 + slips
    assert taps_in_a_row * TAP_SECONDS + typed * KEY_SECONDS + (3 + 2 * slips) * READING_SECONDS < 180


def a_fight_in_the_clock_tower(room):
    host = room.server.open_table("frankengame", start="now", rules={"damage": [1]})
    seats = [host.seat(name) for name in FRANKS]
    for seat, frank in zip(seats, FRANKS.values(), strict=True):
        seat.send("pick_character", name=frank)
    host.send("open_scene", scene=host.view["scenes"][-1]["id"])
    gm = at_table(room, host, HD)
    expect(gm.prompt.locator("summary", has_text="Heal")).to_have_count(0)
    gm.unfold("Add minions")
    gm.fill("What is one of them called?", "Goose")
    gm.tap("Bring them on")
    gm.sees("Goose C", "#faces")
    gm.page.reload()
    gm.settle()
    return host, gm, seats


def id_of(host, name):
    return next(one["id"] for one in host.view["cast"] if one["sheet"]["name"] == name)


def answer(seat, command):
    seat.send(command, test=seat.view["prompt"]["pool"]["test"], action=1)


def the_split_starts_even_and_keeps_its_star_until_asked(room, ada):
    ada.tap("Use +3")
    ada.sees("6 dice", "#prompt")
    expect(ada.prompt.get_by_role("slider")).to_have_value("3")
    assert "★" not in ada.prompt.inner_text()
    room.review("even-split", ada)
    ada.unfold("Show the best split")
    expect(ada.prompt.get_by_text("★ marks")).to_be_visible()
    ada.tap("Roll", within=ada.prompt)


def test_a_round_of_four_franks_against_three_minions_and_a_boss(room):
    host, gm, (first, *others) = a_fight_in_the_clock_tower(room)
    ada, before = at_table(room, first), gm.taps
    ada.unfold("Leave a standing defence")
    ada.choose("Half and half")
    room.review("standing-defence", ada)
    ada.tap("Defend like this")

    face(ada, "The Repossessor").press("Enter")
    gm.sees("Dumpling proposes a Physical attack against The Repossessor", "#prompt")
    for letter, seat in zip("ABC", others, strict=True):
        seat.send("propose_test", kind="attack", stat="physical", against=id_of(host, f"Goose {letter}"))
    shows_version(gm, host.view["version"])
    for _ in FRANKS:
        tap_without_scrolling(gm, button(gm, "Confirm the test"))
        shows_version(gm, host.view["version"])
    the_split_starts_even_and_keeps_its_star_until_asked(room, ada)
    for seat in others:
        answer(seat, "roll_test")
    shows_version(gm, host.view["version"])

    tap_without_scrolling(gm, button(gm, "All minions attack"))
    for seat in others[:2]:
        answer(seat, "defend")
    shows_version(gm, host.view["version"])
    tap_without_scrolling(gm, face(gm, "The Repossessor"))
    tap_without_scrolling(gm, face(gm, "Dumpling"))
    gm.sees("6 dice against 3", "#prompt")
    room.review("boss-attacks", gm)
    tap_without_scrolling(gm, button(gm, "Call the attack"))

    gm.sees("Round 2", "#board")
    assert gm.taps - before == 8


def test_a_call_never_changes_its_characters_by_itself(room):
    host, gm, _ = a_fight_in_the_clock_tower(room)
    gm.press(face(gm, "Lefty Lefty"))
    expect(face(gm, "Lefty Lefty")).to_have_attribute("aria-pressed", "true")
    gm.tap("Call it")
    gm.sees("Bo", "#waiting")
    expect(gm.page.locator("[data-picked]")).to_have_count(0)

    gm.unfold("Call another test")
    gm.choose("Attack", exact=True)
    for name in ("Dumpling", "Goose A"):
        gm.press(face(gm, name))
    opposes = gm.prompt.get_by_role("group", name="Who opposes?").first
    expect(opposes.get_by_role("radio", name="Goose A")).to_be_checked()

    for name in ("Goose A", "The Repossessor"):
        shows_version(gm, host.send("correct", character=id_of(host, name), sheet={"health": 0}))

    expect(opposes.locator("[name='opponent.character']:checked")).to_have_count(0)
    expect(gm.prompt.get_by_role("button", name="Call the attack")).to_be_hidden()
    expect(gm.prompt.locator("[name=suggestion]:checked")).to_have_count(1)
    expect(gm.prompt.locator("summary", has_text="Heal")).to_have_count(1)
