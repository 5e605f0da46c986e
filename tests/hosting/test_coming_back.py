"""Evenings in Chromium, at an address that does not last."""

import re

from playwright.sync_api import expect

from oddtable import games
from oddtable.table.content import ready_made
from tests.browser import PHONE
from tests.hosting.surroundings import OUR_CERTIFICATE, open_hosts_page

FAR_AWAY = PHONE | OUR_CERTIFICATE


def invite_on(gm, surroundings, other_than=""):
    field = gm.page.get_by_label("Invite link").locator("visible=true")
    expect(field).to_have_value(re.compile(rf"^(?!{re.escape(other_than) or '$'})https://odd-"))
    assert field.input_value().startswith(surroundings.url)
    return field.input_value()


def press(person, name):
    """For a page that is not yet at the table, and so is never live."""
    person.page.get_by_role("button", name=name).click()
    person.taps += 1


def number_of(person):
    expect(person.page.locator("#waiting output")).to_be_visible()
    return person.page.locator("#waiting output").text_content()


def come_back(gm, invite, players):
    """Opening the invite is one tap of each player's, and their name is the other."""
    gm.taps = 0
    for player in players:
        player.page.goto(invite)
        player.taps = 1
        press(player, re.compile(f"^{player.name}"))
        gm.tap(f"Let in {player.name}, number {number_of(player)}")
        player.settle()
    assert ([player.taps for player in players], gm.taps) == ([2] * len(players), len(players))


def roll(player, gm, dice):
    player.open("Roll dice")
    player.fill("Dice", dice, within=player.panel)
    player.tap("Roll", within=player.panel, exact=True)
    gm.reads(f"{player.name} rolls {dice}")


def test_an_evening_through_the_tunnel_and_the_next_under_a_new_name(surroundings, room_at):
    with surroundings.server() as server:
        room = room_at(server)
        gm = room.start("Frankengame", "now")
        surroundings.make("disconnected")
        gm.tap("Share over the internet")
        expect(gm.page.get_by_role("progressbar")).to_be_visible()
        expect(gm.page.get_by_label("Invite link")).to_be_hidden()
        gm.sees("Cloudflare, which can read it and promises no uptime", "#invite")
        surroundings.mend("disconnected")
        room.invite = invite_on(gm, surroundings)
        ada, bo = players = [room.join(name, FAR_AWAY) for name in ("Ada", "Bo")]
        ada.tap("Dumpling")
        bo.tap("Professor Gherkin")
        gm.tap("Begin")
        roll(ada, gm, "2d6")

        # The tunnel dies in the middle of the evening.
        surroundings.kill_the_tunnel()
        ada.sees("cannot be reached", "#offline")
        ada.page.evaluate("() => { performance.now = () => Number.MAX_SAFE_INTEGER; }")
        ada.sees("ask for the invite again", "#offline")
        gm.sees("Not here yet: Ada and Bo. The table's address has changed", "#arrivals")
        room.review("tunnel-died", gm)
        gm.tap("Show the invite")
        second = invite_on(gm, surroundings, other_than=room.invite)
        come_back(gm, second, players)

        # A week later.
        server.restart()
        open_hosts_page(gm, server.host_link)
        gm.sees("With Ada and Bo. Up to scene 1")
        gm.tap("Resume")
        gm.tap("Show the invite")
        gm.tap("Share over the internet")
        come_back(gm, invite_on(gm, surroundings, other_than=second), players)

        ada.sees("Dumpling", "#cast > :first-child")
        bo.sees("Professor Gherkin", "#cast > :first-child")
        bo.reads("Ada rolls 2d6")
        roll(bo, gm, "3d6")
        gm.tap("Close", exact=True)
        expect(gm.page.locator("#arrivals")).to_be_empty()


def test_two_ask_for_one_name_through_a_reload_and_a_restart_and_one_is_refused(room):
    gm = room.start("Frankengame", "now")
    table, invite = re.search(r"/t/(\w+)/#invite=(.+)", room.invite).groups()
    room.server.http.post(
        f"/api/tables/{table}/seats", json={"invite": invite, "name": "Ann"}
    ).raise_for_status()
    ann, other = room.person("Ann"), room.person("Other")
    for person in (ann, other):
        person.page.goto(room.invite)
    ann.sees("Coming back?")
    room.review("coming-back", ann)
    press(ann, "Ann")
    number = number_of(ann)
    ann.page.reload()
    assert number_of(ann) == number
    room.server.restart()
    other.fill("Your name", "ann")
    press(other, "Take a seat")
    press(other, "That is me")
    expect(gm.page.locator(".claim")).to_have_count(2)
    room.review("two-claims", gm, other)

    gm.tap(f"Turn away Ann, number {number_of(other)}")
    other.sees("You were not let in", "#told-why")
    press(other, "Ann")
    press(other, "Cancel")
    expect(gm.page.locator(".claim")).to_have_count(1)
    gm.tap("Let in Ann")

    ann.reads("Ann is back.")


def test_a_removed_player_is_told_so_and_has_to_ask(room):
    gm = room.start("Frankengame", "now")
    bo = room.join("Bo")
    bo.tap("Dumpling")
    gm.open("Invite and seats")
    gm.tap("Remove Bo")
    bo.sees("you were removed", "#offline")
    gm.sees("The table is closed", "#panel")
    gm.tap("Open the table")

    bo.page.goto(room.invite)
    bo.sees("you were removed", "#told-why")
    bo.fill("Your name", "Not Bo")
    press(bo, "Take a seat")
    gm.sees("Not Bo asks to join.", "#panel")
    room.review("removed", gm)
    gm.tap("Let in Not Bo", within=gm.panel)
    gm.unfold("Give a character to someone")
    gm.panel.get_by_label("Character", exact=False).first.select_option(label="Dumpling")
    gm.tap("Give", exact=True)
    bo.reads("Not Bo plays Dumpling.")

    gm.tap("Put back Bo")
    gm.tap("No phone for Not Bo")
    bo.sees("played with no phone", "#offline")


def test_with_no_gm_the_host_shares_closes_the_table_and_lets_people_back_in(surroundings, room_at):
    with surroundings.server() as server:
        room = room_at(server)
        host = room.start("FREAKS!", "no_gm")
        table, invite = re.search(r"/t/(\w+)/#invite=(.+)", room.invite).groups()
        server.http.post(
            f"/api/tables/{table}/seats", json={"invite": invite, "name": "Ann"}
        ).raise_for_status()
        host.tap(ready_made(games.load("freaks"))[0].name)
        host.tap("Share over the internet")  # The invite stays on show until play begins.
        shared = invite_on(host, surroundings)
        host.tap("Invite", exact=True)
        host.tap("Close the table")
        host.sees("The table is closed", "#panel")
        expect(host.panel.get_by_role("link", name="View as")).to_have_count(0)
        ann = room.person("Ann", FAR_AWAY)

        come_back(host, shared, [ann])

        ann.reads("Ann is back.")
