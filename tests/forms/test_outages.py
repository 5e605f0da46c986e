"""A page says when it cannot reach the table and what is unsent, and sends that once when it can."""

import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.forms.steps import reload, wait_until
from tests.scenarios.seated import at_table

ON_TOP = """(notice) => {
    const { x, y, width, height } = notice.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === notice;
}"""


@pytest.fixture
def gm(server):
    return server.open_table("frankengame")


def with_a_clock(person):
    """Once this clock is stopped, what the page does within so long is not left to chance."""
    person.page.clock.install(time=0)
    reload(person)
    return person


def stop_the_clock(person):
    person.page.clock.pause_at(person.page.evaluate("Date.now()") / 1000 + 1)


@contextmanager
def asleep(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_a_sleeping_host_is_noticed_over_an_open_panel(room, gm):
    ada = with_a_clock(at_table(room, gm.seat("Ada")))
    ada.open("Roll dice")
    notice = ada.page.locator("#offline")
    with asleep(room.server):
        stop_the_clock(ada)
        ada.page.clock.run_for(10_000)
        expect(notice).to_contain_text("The table cannot be reached")
        assert notice.evaluate(ON_TOP)
        ada.panel.get_by_role("button", name="Roll", exact=True).click()
        expect(notice).to_contain_text("Not sent yet: “Roll”")
        ada.page.clock.resume()
        room.review("offline-panel", ada)

    ada.reads("Ada rolls 2d6")
    expect(notice).to_be_hidden()
    assert [entry["type"] for entry in gm.log].count("roll") == 1


def test_an_x_card_that_goes_nowhere_is_marked_and_arrives_as_the_network_returns(room, relay, gm):
    ada = with_a_clock(at_table(room, relay.reaching(gm.seat("Ada"))))
    x_card = ada.page.get_by_role("button", name="X-card")
    relay.drop()
    stop_the_clock(ada)
    x_card.click()
    ada.page.clock.run_for(10_000)
    ada.sees("Nobody has seen your X-card", "#offline")
    expect(x_card).to_have_accessible_name("X-card Not sent yet")

    ada.page.clock.run_for(30_000)
    relay.mend()
    ada.page.clock.run_for(4000)

    ada.sees("Someone tapped the X-card", "#pause")
    expect(ada.page.locator("#offline")).to_be_hidden()
    expect(x_card).to_have_accessible_name("X-card")


def test_a_stalled_handshake_is_tried_again(room, relay, gm):
    ada = with_a_clock(at_table(room, relay.reaching(gm.seat("Ada"))))
    ada.page.route("**/api/health", lambda probe: probe.fulfill(status=200))
    relay.drop()
    with ada.page.expect_websocket():
        relay.hang_up()
    stop_the_clock(ada)
    wait_until(lambda: relay.handshakes_lost)

    relay.mend()
    gm.send("say", text="Are you back?")
    ada.page.clock.run_for(4000)

    ada.reads("Are you back?")


def test_what_is_unsent_outlasts_a_reload_and_arrives_in_order(room, relay, gm):
    ada = at_table(room, relay.reaching(gm.seat("Ada")), LAPTOP)
    message = ada.page.get_by_label("Message")
    relay.drop()
    relay.hang_up()
    for text in ("Wait", "Stop, please"):
        message.fill(text)
        message.press("Enter")
    ada.page.get_by_role("button", name="X-card").click()
    ada.sees("Not sent yet: “Wait”, “Stop, please”, “X-card”.", "#offline")
    room.review("offline", ada)

    ada.page.route("**/api/health", lambda probe: probe.abort())
    relay.mend()
    reload(ada)

    ada.sees("Someone tapped the X-card", "#pause")
    assert [entry["text"] for entry in gm.log[-3:-1]] == ["Ada says: Wait", "Ada says: Stop, please"]


def test_a_message_whose_reply_is_lost_is_said_once_and_leaves_an_empty_box(room, relay, gm):
    ada = at_table(room, relay.reaching(gm.seat("Ada")), LAPTOP)
    message = ada.page.get_by_label("Message")
    message.fill("I open the door")
    relay.drop(replies_only=True)
    message.press("Enter")
    wait_until(lambda: gm.log[-1]["type"] == "say")

    relay.mend()
    reload(ada)

    wait_until(lambda: relay.commands.keys() <= relay.replies.keys())
    expect(message).to_have_value("")
    assert [entry["type"] for entry in gm.log].count("say") == 1
