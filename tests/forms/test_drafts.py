"""All that was entered in a form comes back with it."""

from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.forms.steps import reload, seated, shows_version
from tests.scenarios.seated import at_table


def test_slips_come_back_with_their_stats_after_a_reload_and_a_step_back(room):
    gm = room.server.open_table("frankengame")
    seat, stats = gm.seat("Ada"), {"physical": 3, "mental": 3, "social": 2}
    seat.send("choose_stats", stats=stats)
    ada = at_table(room, seat)
    for bonus, stat in enumerate(["Mental", "Social", "Physical"], 1):
        ada.choose(stat, within=ada.prompt.get_by_role("group", name=f"The +{bonus} slip"))
        ada.fill(f"+{bonus} when", f"{stat} feats")

    reload(ada)
    shows_version(ada, gm.send("undo"))
    seat.send("choose_stats", stats=stats)
    ada.tap("Hand them in")

    traits = [slip["trait"] for slip in seat.view["prompt"]["slips"]]
    assert [(one["stat"], one["text"]) for one in traits] == [
        ("mental", "Mental feats"),
        ("social", "Social feats"),
        ("physical", "Physical feats"),
    ]


def test_what_was_typed_in_a_closed_tab_goes_to_the_next_tab_alone(room):
    seat = room.server.open_table("frankengame")
    first = at_table(room, seat, LAPTOP)
    context = first.page.context
    first.open("Clocks")
    first.fill("What is coming?", "The landlord")
    with first.page.expect_event("close"):
        first.page.close(run_before_unload=True)

    for typed in ("The landlord", ""):
        later = at_table(room, seat, context=context)
        later.open("Clocks")
        expect(later.panel.get_by_label("What is coming?")).to_have_value(typed)


def test_a_secret_stays_secret_when_its_panel_is_closed_and_opened(room):
    seat = room.server.open_table("frankengame")
    ada, gm = seat.seat("Ada"), at_table(room, seat, LAPTOP)
    gm.open("Clocks")
    gm.fill("What is coming?", "The landlord")
    gm.choose("8")
    gm.tick("Hidden from the players")
    gm.open("Roll dice")
    gm.tick("In secret")

    gm.open("Clocks")
    gm.tap("Start the clock")
    expect(gm.panel.get_by_label("Hidden from the players")).not_to_be_checked()
    gm.open("Roll dice")
    gm.tap("Roll", exact=True, within=gm.panel)

    assert [(one["segments"], one["hidden"]) for one in seat.view["clocks"]] == [(8, True)]
    assert seat.log[-1]["type"] == "roll"
    assert "roll" not in [entry["type"] for entry in ada.log]


def test_a_ticked_deed_outlasts_a_challenge(room):
    gm = room.server.open_table("friction", start="now")
    seat, bo = seated(gm, "Ada", "Brannock Slag"), gm.seat("Bo")
    bo.send("pick_character", name=bo.view["ready_made"][0]["name"])
    gm.send("roll_struggle")
    gm.send("begin_scene", scene=gm.view["scenes"][0]["id"])
    ada = at_table(room, seat)
    ada.tick("I have said it aloud")

    bo.send("pick_quarrel", rival=seat.view["character"], approach="power", what="A shove")
    ada.tap("Back down")

    expect(ada.prompt.locator("[data-command=act] [name=spoken]")).to_be_checked()


def test_a_half_made_call_outlasts_a_new_foe_and_its_minion_is_made_only_once(room):
    seat = room.server.open_table("frankengame")
    seated(seat, "Ada", "Dumpling")
    gm = at_table(room, seat, LAPTOP)
    opponent = gm.prompt.get_by_role("group", name="Who opposes?").first
    gm.choose("Attack")
    gm.choose("Dumpling")
    gm.choose("New minion", within=opponent)
    gm.fill("Minion’s name", "The miller", within=opponent)

    shows_version(gm, seat.send("add_character", sheet={"name": "The goose"}, hidden=False))
    gm.tap("Call the test")

    gm.reads("The miller")
    expect(opponent.get_by_role("radio", name="New minion", include_hidden=True)).not_to_be_checked()


def test_a_whisper_whose_listener_has_left_is_kept_and_never_shouted(room):
    seat = room.server.open_table("frankengame")
    bo, gm = seat.seat("Bo"), at_table(room, seat, LAPTOP)
    listener, message = gm.page.get_by_label("To", exact=True), gm.page.get_by_label("Message")
    listener.select_option(label="Whisper to Bo")
    message.fill("The butler did it")
    seat.send("remove_seat", seat=bo.id)

    reload(gm)
    gm.tap("Send", exact=True)

    expect(gm.page.locator(".chat .refusal")).to_be_visible()
    expect(message).to_have_value("The butler did it")
    expect(listener.locator(":checked")).to_have_text("Whisper to Bo")
    assert "say" not in [entry["type"] for entry in seat.log]


def test_a_drawing_comes_back_after_a_reload_until_it_is_started_again(room):
    ada = at_table(room, seated(room.server.open_table("frankengame"), "Ada", "Dumpling"))
    pad, has_ink = (
        ada.panel.locator("canvas"),
        "(pad) => pad.getContext('2d').getImageData(240, 240, 1, 1).data[3] > 0",
    )
    ada.open("My character")
    pad.click()

    reload(ada)
    ada.open("My character")
    assert pad.evaluate(has_ink)

    ada.tap("Start again")
    assert not pad.evaluate(has_ink)
