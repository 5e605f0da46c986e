"""The GM keeps the table moving: undo, waiting, seats, the TV and practice."""

from playwright.sync_api import expect

from tests.browser import LAPTOP


def call_a_test(gm, frank="Dumpling"):
    gm.choose(frank)
    gm.tap("Call it")


def due(person):
    return person.page.get_by_role("navigation", name="Your seats").get_by_role("link", name="to play")


def test_undo_says_what_it_takes_back_and_warns_of_a_reveal(party):
    gm, ada, _ = party
    gm.sees("Undo Everything Must Go", "#undo")
    warnings = []
    gm.page.on("dialog", lambda dialog: warnings.append(dialog.message))
    gm.tap("Undo")
    assert warnings == ["The players have already seen this. Take it back anyway?"]
    expect(ada.page.locator("#log .undone")).to_contain_text("Everything Must Go")
    expect(ada.page.locator("#cast")).not_to_contain_text("Bailiff Tallow")
    gm.sees("Undo Bo plays Professor Gherkin.", "#undo")
    expect(ada.page.get_by_role("button", name="Undo")).to_have_count(0)


def test_undo_reaches_back_over_a_hundred_steps_after_a_restart(own_room, sit):
    seat = own_room.server.open_table("frankengame")
    seat.send("add_clock", title="Dawn")
    for step in range(1, 106):
        seat.send("roll", dice=f"0d6+{step}")
    gm = sit(own_room, seat, "GM", LAPTOP)
    own_room.server.restart()
    undo = gm.page.locator("#undo .undo")
    for step in range(105, 0, -1):
        undo.filter(has_text=f"0d6+{step}:").wait_for()
        undo.dispatch_event("click")
    gm.sees("Dawn", "#undo")
    gm.tap("Undo")
    expect(undo).to_have_count(0)
    assert seat.view["clocks"] == []
    assert sum(entry.get("undone", False) for entry in seat.log) == 106


def test_the_gm_can_cancel_skip_or_act_for_whoever_is_waited_on(party):
    gm, ada, bo = party
    waiting = gm.page.get_by_role("list", name="Waiting on")
    call_a_test(gm)
    ada.sees("Waiting on you to roll", "#waiting")
    bo.sees("Waiting on Ada to roll", "#waiting")
    expect(bo.page.locator("#waiting").get_by_role("button")).to_have_count(0)
    gm.tap("Call off the", within=waiting)
    expect(ada.page.locator("#waiting")).to_be_hidden()

    rolls = bo.page.locator("#log .entry:has(.die)")
    call_a_test(gm)
    gm.press(waiting.get_by_role("button").first)
    expect(rolls).to_have_count(1)

    call_a_test(gm)
    gm.tap("Act for Ada", role="link")
    gm.sees("You see and act as Ada", ".top")
    assert "Tallow tells anyone" not in gm.page.content()
    gm.tap("Roll", within=gm.prompt)
    expect(rolls).to_have_count(2)
    expect(rolls.last).to_contain_text("the GM acted for them")
    gm.tap("Back to your seat", role="link")
    gm.sees("Tallow tells anyone", "#scene")


def test_the_invite_stays_up_until_play_begins(room):
    gm = room.start("Frankengame", "now")
    room.join("Ada").tap("Dumpling")
    gm.reads("Ada plays Dumpling")
    expect(gm.page.locator("#invite .qr")).to_be_in_viewport()
    gm.tap("Begin")
    expect(gm.page.locator("#invite")).to_be_hidden()
    expect(gm.page.locator("#scene .aloud")).to_be_in_viewport(ratio=1)


def test_a_player_changes_phone_another_is_removed_and_the_invite_is_renewed(room, party):
    gm, ada, bo = party
    gm.open("Invite and seats")
    gm.tap("New link for Ada")
    ada.sees("no longer works", "#offline")
    new_phone = room.person("Ada")
    new_phone.page.goto(gm.page.get_by_label("One-time link for Ada").input_value())
    new_phone.sees("Dumpling", "#cast > :first-child")

    gm.tap("Remove Bo")
    bo.sees("no longer works", "#offline")
    new_phone.reads("Bo leaves the table.")

    gm.tap("Make a new invite")
    bo.page.goto("about:blank")
    bo.page.goto(room.invite)
    bo.sees("This invite no longer works")
    room.invite = gm.panel.get_by_label("Invite link").input_value()
    room.join("Cy").reads("Cy joins the table.")


def test_a_name_that_is_taken_is_queried_and_a_seat_can_be_renamed(room, sit):
    seat = room.server.open_table("frankengame")
    seat.seat("Ann")
    gm, other = sit(room, seat, "GM", LAPTOP), room.person("Other")
    other.page.goto(f"{room.server.url}/t/{seat.table}/#invite={seat.invite}")
    other.fill("Your name", "ann")
    other.page.get_by_role("button", name="Take a seat").click()
    other.sees("Ann is already at this table.")
    assert len(seat.view["seats"]) == 2
    other.tap("I am someone else")
    gm.reads("ann (2) joins the table.")

    gm.open("Invite and seats")
    gm.unfold("Rename a seat")
    gm.panel.get_by_label("Whose?").select_option(label="ann (2)")
    gm.fill("Call them", "Annie")
    gm.tap("Rename", exact=True)
    other.reads("ann (2) is now called Annie.")
    expect(other.page.locator("#latest")).to_be_hidden()

    stranger = room.server.http.post(f"/t/{seat.table}/join", json={"invite": "wrong", "name": "Ann"})
    assert stranger.status_code == 401


def test_seats_for_a_player_with_no_phone_a_second_gm_and_a_tv(room, party):
    gm, ada, _ = party
    gm.open("Invite and seats")
    for kind, name in [("no phone", "Gran"), ("A second GM", "Dee"), ("A TV", "Lounge")]:
        gm.choose(kind)
        gm.fill("Name", name, within=gm.panel)
        gm.tap("Add the seat")
    dee, tv = room.person("Dee"), room.person("Lounge", LAPTOP)
    for person in (dee, tv):
        person.page.goto(gm.page.get_by_label(f"One-time link for {person.name}").input_value())
    dee.sees("Tallow tells anyone", "#scene")

    gm.tap("Close")
    gm.tap("Gran", role="link")
    gm.tap("Lefty")
    ada.reads("Gran plays Lefty")
    tv.sees("Lefty", "#faces")
    expect(tv.page.locator(".qr")).to_be_in_viewport(ratio=1)
    expect(tv.page.get_by_role("button")).to_have_accessible_name("Turn sound on")
    assert "Tallow tells anyone" not in tv.page.content()


def test_a_practice_table_shows_which_seat_is_to_play(room, sit):
    me = sit(room, room.server.open_table("frankengame", start="practice"), "Me")
    expect(due(me)).to_have_text(["Player one to play", "Player two to play"])
    for frank in ("Dumpling", "Professor Gherkin"):
        me.press(due(me).last)
        me.tap(frank)
    expect(due(me)).to_have_text(["GM to play"])
    me.press(due(me))
    me.tap("Begin")
    call_a_test(me)
    expect(due(me)).to_have_text(["Player two to play"])
    me.press(due(me))
    me.tap("Roll", within=me.prompt)
    expect(me.page.locator("#latest .die").first).to_be_visible()
    expect(due(me)).to_have_text(["GM to play"])


def test_the_host_starts_resumes_and_deletes_a_table(own_room):
    gm = own_room.start("Frankengame")
    gm.open("Invite and seats")
    gm.sees("Phones cannot join yet", "#panel")
    gm.sees("Let phones join", "#panel")
    gm.tap("Back", exact=True)
    gm.unfold("Rename this table")
    gm.fill("Title", "Tuesday <night>")
    gm.tap("Rename", exact=True)

    gm.page.get_by_role("link", name="All tables").click()
    gm.tap("Resume Tuesday <night>")
    gm.sees("Tuesday <night>", "h1")

    host = gm.page.context.new_page()
    host.goto(own_room.server.url)
    delete = host.get_by_role("button", name="Delete Tuesday <night>")
    host.once("dialog", lambda dialog: dialog.dismiss())
    delete.click()
    host.reload()
    host.once("dialog", lambda dialog: dialog.accept())
    delete.click()
    expect(delete).to_have_count(0)
    gm.sees("no such table", "#offline")


def test_a_button_beside_a_wait_acts_for_the_player_awaited(room, sit):
    host = room.server.open_table("frankengame")
    slips = [{"text": f"Knack {bonus}", "stat": "mental", "bonus": bonus} for bonus in (1, 2, 3)]
    for name in ("Ada", "Bo"):
        seat = host.seat(name)
        seat.send("choose_stats", stats={"physical": 2, "mental": 3, "social": 3})
        seat.send("write_slips", slips=slips)
        host.send("approve_slips", seat=seat.view["you"]["id"])
    host.send("open_pot", first=seat.view["you"]["id"])
    gm = sit(room, host, "GM")
    gm.tap("Draw for them", within=gm.page.locator("#waiting"))
    gm.sees("Waiting on Ada", "#waiting")
