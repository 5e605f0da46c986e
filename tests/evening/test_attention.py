"""What matters now is in view: the scene, the latest result, the main button and whom the table waits on."""

from playwright.sync_api import expect

from tests.browser import LAPTOP

SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}


def in_view(person, *selectors):
    for selector in selectors:
        expect(person.page.locator(selector).first).to_be_in_viewport(ratio=0.95)


def test_an_evening_from_the_first_scene_to_the_story(room, sit):
    host = room.server.open_table("frankengame", start="now")
    seat = host.seat("Ada")
    seat.send("pick_character", name="Dumpling")
    gm, ada = sit(room, host, "GM", LAPTOP), sit(room, seat, "Ada", SMALL_PHONE)

    the_first_scene_is_in_view(gm, ada)
    a_call_stays_in_view_and_leads_to_its_button(gm, ada)
    leaving_the_scene_says_who_is_waited_on(host, gm)
    a_handout_and_a_whisper_are_one_tap_away(room, host, seat, ada)
    a_refusal_under_the_x_card_goes_when_play_resumes(host, ada)
    the_roll_stays_in_view_after_later_lines(host, ada)
    the_end_leads_to_the_story(host, gm, ada)


def the_first_scene_is_in_view(gm, ada):
    gm.tap("Begin", within=gm.page.locator("#interlude"))
    ada.sees("Bailiff Tallow", "#faces")
    ada.reads("Enter Bailiff Tallow.")
    in_view(ada, "#scene .aloud")


def a_call_stays_in_view_and_leads_to_its_button(gm, ada):
    ada.tap("Sheets", exact=True)
    gm.tap("Call it")
    gm.page.locator("#now").evaluate("pane => pane.scrollTo(0, pane.scrollHeight)")
    in_view(gm, "#waiting li")
    ada.tap("Waiting on you")
    in_view(ada, "#scene summary", "#prompt .urgent .primary:visible")


def leaving_the_scene_says_who_is_waited_on(host, gm):
    asked = []
    gm.page.once("dialog", lambda dialog: asked.append(dialog.message))
    gm.unfold("End the scene now")
    gm.press(gm.page.locator("#onward .outcome button").first)
    assert asked[0].startswith("Waiting on Ada")
    host.send("undo")


def a_handout_and_a_whisper_are_one_tap_away(room, host, seat, ada):
    host.send("add_handout", title="The bill", text="Nine crowns.")
    host.send("show_handout", handout=host.view["handouts"][-1]["id"])
    host.send("say", text="He is bluffing.", to=seat.view["you"]["id"])
    ada.sees("He is bluffing.", "#told")
    room.review("alerts", ada)
    ada.tap("A handout: The bill")
    in_view(ada, "#handouts .handout")
    ada.tap("GM whispers to Ada")
    in_view(ada, "#log > :last-child")
    ada.tap("Now", exact=True)


def a_refusal_under_the_x_card_goes_when_play_resumes(host, ada):
    host.send("pause")
    ada.sees("Paused.", "#pause")
    # As a tap just before the pause would.
    ada.prompt.locator("form.urgent").evaluate("form => form.requestSubmit()")
    ada.sees("The table is paused.", "#prompt")
    host.send("resume")
    expect(ada.prompt.locator(".refusal")).to_have_count(0)


def the_roll_stays_in_view_after_later_lines(host, ada):
    ada.tap("Roll", within=ada.prompt)
    host.send("add_seat", name="Gran")
    ada.reads("Gran joins")
    in_view(ada, "#scene summary", "#latest .entry:has(.die)")


def the_end_leads_to_the_story(host, gm, ada):
    for scene in host.view["scenes"][1:]:
        host.send("open_scene", scene=scene["id"])
    host.send("close_scene")
    gm.tap("End the story")
    ada.sees("The End", "#interlude")
    expect(ada.prompt).to_be_hidden()
    ada.page.get_by_role("link", name="Read the whole story").click()
    ada.sees("Enter Bailiff Tallow.", ".transcript")
    expect(ada.page.locator(".transcript")).not_to_contain_text("Gran joins")


def test_the_log_keeps_following_when_its_pane_shrinks_as_it_scrolls(room, sit):
    host = room.server.open_table("frankengame")
    for verse in range(12):
        host.send("say", text=f"Verse {verse}")
    gm = sit(room, host, "GM", LAPTOP)
    gm.page.locator("#scroll").evaluate(
        "pane => { pane.style.maxHeight = '200px'; pane.dispatchEvent(new Event('scroll')) }"
    )
    host.send("say", text="Chorus")
    gm.reads("Chorus")
    in_view(gm, "#log > :last-child")
