"""A GM's screen gives nothing away when it is turned to the players, or passed to one."""

import pytest
from playwright.sync_api import expect

from oddtable import games
from tests.browser import LAPTOP


def shown_text(person):
    return person.page.locator("body").inner_text()


@pytest.mark.parametrize("name", games.PACKAGES)
def test_no_secret_shares_a_screen_with_a_qr_code(room, sit, name):
    host = room.server.open_table(name, start="now")
    ada = host.seat("Ada")
    view = host.view
    secrets = [one["sheet"]["name"] for one in view["cast"]]
    secrets += [one["title"] for one in view["scenes"] + view["handouts"]]
    secrets = [secret for secret in secrets if secret not in view["premise"]["introduction"]]
    gm, codes = sit(room, host, "GM", LAPTOP), ".qr:visible"

    def shows_one_code_and_no_secret():
        expect(gm.page.locator(codes)).to_be_in_viewport(ratio=0.99)
        assert not [secret for secret in [*secrets, "Psst"] if secret in shown_text(gm)]

    ada.send("say", text="Psst", to=host.id)
    ada.send("pick_character", name=ada.view["ready_made"][0]["name"])
    host.seat("Bo")
    gm.sees("Bo", "#faces")
    shows_one_code_and_no_secret()

    gm.unfold("Hide the QR code")
    assert "Psst" in shown_text(gm)
    expect(gm.page.locator(codes)).to_have_count(0)
    gm.unfold("Show the QR code")
    shows_one_code_and_no_secret()

    gm.open("Invite and seats")
    host.send("add_seat", name="Dee", role="gm")
    shows_one_code_and_no_secret()
    gm.tap("Show the QR code", within=gm.panel)
    gm.sees("Join the table", "#panel-title")
    shows_one_code_and_no_secret()

    gm.tap("Close", exact=True)
    assert any(secret in shown_text(gm) for secret in secrets)


def test_the_invites_own_screen_can_be_used_by_anyone(room, sit):
    gm = sit(room, room.server.open_table("freaks"), "GM")
    gm.open("Invite and seats")
    gm.tap("Show the QR code")
    gm.sees("Nobody has joined yet.", "#panel")
    room.review("invite", gm)


def test_in_view_as_every_link_is_that_seats_even_in_a_new_tab(room, sit):
    host = room.server.open_table("freaks", start="now")
    ada = host.seat("Ada")
    ada.send("pick_character", name="Gerald")
    host.send("roll", dice="d17", secret=True)
    gm = sit(room, host, "GM", LAPTOP)
    gm.open("Invite and seats")
    gm.tap("View as Ada", role="link")

    def strays(page):
        links = page.locator("a[href]").evaluate_all("all => all.map((a) => [a.textContent, a.search])")
        return [words for words, query in links if f"as={ada.id}" not in query]

    for panel in ("Rules", "My character", "Print and save", "Recap"):
        gm.open(panel)
        assert strays(gm.page) == ["Back to your seat"], panel

    with gm.page.context.expect_page() as opened:
        gm.panel.get_by_role("link", name="Read the whole story").click(button="middle")
    story = opened.value
    expect(story.locator("main")).to_contain_text("Ada plays Gerald")
    expect(story.locator("main")).not_to_contain_text("d17")
    story.wait_for_load_state()
    assert strays(story) == []


def test_nobody_acts_for_or_looks_from_a_removed_seat(server):
    gm = server.open_table("frankengame")
    ada = gm.seat("Ada")
    gm.send("remove_seat", seat=ada.id)
    for refused in (
        gm.attempt("say", text="I am still here.", acting_for=ada.id),
        gm.request("GET", params={"as": ada.id}),
    ):
        assert (refused.status_code, refused.json()["detail"]) == (
            422,
            "There is no such player at this table.",
        )
