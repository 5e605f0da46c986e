"""Private notes are never lost, and never overwritten unseen."""

import pytest
from playwright.sync_api import expect

from oddtable import Refusal, games
from tests.forms.steps import reload, wait_until
from tests.scenarios.seated import at_table
from tests.tabletop import Tabletop


@pytest.fixture
def seat(server):
    return server.open_table("frankengame").seat("Ada")


def notes_of(person):
    person.open("My notes")
    return person.panel.get_by_label("Notes")


def says(person, status):
    expect(person.panel.locator(".saved")).to_have_text(status)


def test_notes_typed_just_before_a_reload_are_saved(room, seat):
    ada = at_table(room, seat)
    notes_of(ada).fill("Bo has my foot.")
    reload(ada)

    wait_until(lambda: seat.view["notes"] == "Bo has my foot.")
    expect(notes_of(ada)).to_have_value("Bo has my foot.")
    says(ada, "Saved.")
    ada.sees("kept on the host's computer, and in its exports and backups", "#panel")
    room.review("notes", ada)


def test_notes_typed_with_the_server_stopped_are_sent_once_it_is_back(room, seat):
    ada = at_table(room, seat)
    address, notes = ada.page.url, notes_of(ada)
    room.server.kill()
    try:
        notes.fill("Bo has")
        ada.sees("Not sent yet: “My notes”", "#offline")
        notes.fill("Bo has my foot.")
        says(ada, "Not saved yet.")
        ada.page.goto("about:blank")
    finally:
        room.server.start()
    ada.page.goto(address)

    wait_until(lambda: seat.view["notes"] == "Bo has my foot.")
    expect(notes_of(ada)).to_have_value("Bo has my foot.")
    says(ada, "Saved.")


def test_two_tabs_take_turns_and_one_that_was_cut_off_overwrites_nothing(room, relay, seat):
    first, second = at_table(room, relay.reaching(seat)), at_table(room, seat)
    one, two = notes_of(first), notes_of(second)
    one.fill("First")
    expect(two).to_have_value("First")
    two.fill("First\nSecond")
    expect(one).to_have_value("First\nSecond")

    relay.drop()
    two.fill("First\nSecond\nThird")
    says(second, "Saved.")
    one.fill("Top\nFirst\nSecond")
    relay.mend()

    for notes in (one, two):
        expect(notes).to_have_value("Top\nFirst\nSecond\nThird")


def test_a_script_that_gives_only_the_text_replaces_the_notes():
    ada = Tabletop(games.load("freaks"), "Ada").ada
    ada.write_notes(text="One")
    ada.write_notes(text="Two")
    assert ada.view.notes == "Two"


def test_notes_that_would_be_too_long_once_merged_are_refused_and_the_others_kept():
    ada = Tabletop(games.load("freaks"), "Ada").ada
    ada.write_notes(text="a" * 6000)
    with pytest.raises(Refusal, match="another page"):
        ada.write_notes(text="b" * 6000, replaces="")
    assert ada.view.notes == "a" * 6000
