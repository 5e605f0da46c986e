"""Every tap that was meant counts, and real dice are tapped in face by face."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.forms.steps import character_of, reload, seated, wait_until
from tests.scenarios.seated import at_table, called_on

SHOWS_ALL = "(box) => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth"


@pytest.fixture(params=["answered between taps", "answered after the last"])
def tap_thrice(request, relay):
    """Three taps on one spot, so close together that the browser counts them as a triple click."""

    def tap_thrice(person, name):
        person.page.get_by_role("button", name=name).first.hover()
        if slow := request.param == "answered after the last":
            relay.drop()
        for count in (1, 2, 3):
            person.page.mouse.down(click_count=count)
            person.page.mouse.up(click_count=count)
            if not slow:
                person.settle()
        if slow:
            relay.mend()
            relay.hang_up()
        person.settle()

    return tap_thrice


def test_three_taps_spend_three_resource(room, relay, tap_thrice):
    gm = room.server.open_table("friction", start="now")
    seat = seated(gm, "Ada", "Brannock Slag")
    gm.send("roll_struggle")
    seat.send("take_resource", amount=4)
    scene = gm.view["scenes"][0]["id"]
    gm.send("begin_scene", scene=scene, weights={scene: 4})
    tap_thrice(at_table(room, relay.reaching(seat)), "Spend")
    assert character_of(gm, seat)["sheet"]["resource"] == 2


def test_three_taps_deal_three_damage_and_fill_three_segments(room, relay, tap_thrice):
    host = room.server.open_table("freaks")
    seat = seated(host, "Ada", "Gerald")
    host.send("add_clock", title="Dawn")
    judge = at_table(room, relay.reaching(host), LAPTOP)
    tap_thrice(judge, "Advance Dawn")
    assert host.view["clocks"][0]["filled"] == 3

    judge.tap("Tools and corrections for Gerald")
    best = next(one["name"] for one in character_of(host, seat)["sheet"]["skills"] if one["rank"] == "expert")
    tap_thrice(judge, f"Damage {best}")
    assert {one["name"]: one["damage"] for one in character_of(host, seat)["sheet"]["skills"]}[best] == 3


def test_three_taps_on_a_roll_make_one_roll(room, relay, tap_thrice):
    gm = room.server.open_table("frankengame")
    seat = gm.seat("Ada")
    called_on(gm, seat, "Dumpling")
    tap_thrice(at_table(room, relay.reaching(seat)), "Roll")
    assert [command["type"] for command in relay.commands.values()] == ["roll_test"]


def test_a_clock_stops_at_full_and_at_empty(server):
    gm = server.open_table("freaks")
    gm.send("add_clock", title="Dawn", segments=4)
    for segments, filled in [(9, 4), (-1, 3), (-9, 0)]:
        gm.send("advance_clock", clock=gm.view["clocks"][0]["id"], segments=segments)
        assert gm.view["clocks"][0]["filled"] == filled


@pytest.mark.parametrize("pool", [6, 20])
def test_the_faces_of_a_whole_fight_are_tapped_and_all_in_view(room, pool):
    gm = room.server.open_table("frankengame", rules={"physical_dice": True})
    seat = seated(gm, "Ada", "Dumpling")
    actor = {"character": seat.view["character"]}
    gm.send("correct", **actor, sheet={"stats": {"physical": pool}})
    opponent = {"minion": {"name": "The miller", "number": 5}, "action": 2}
    gm.send("call_test", kind="attack", actor=actor, opponent=opponent)
    ada, faces = at_table(room, seat), [at % 6 + 1 for at in range(pool + 5)]

    for face in [*faces, 3]:
        ada.prompt.get_by_role("button", name=f"Face {face}").click()
    ada.tap("Take back the last face")
    reload(ada)

    box = ada.prompt.get_by_label("type the faces")
    expect(box).to_have_value(" ".join(map(str, faces)))
    assert box.evaluate(SHOWS_ALL)
    if pool == 6:
        room.review("faces", ada)
    box.press("Enter")
    wait_until(lambda: gm.log[-1].get("faces") == faces)


def test_a_free_roll_offers_the_faces_of_its_own_dice(room):
    gm = room.server.open_table("freaks", rules={"physical_dice": True})
    ada = at_table(room, gm.seat("Ada"))
    keys = ada.panel.get_by_role("button", name="Face ").and_(ada.page.locator("[data-face]"))
    ada.open("Roll dice")
    expect(keys).to_have_count(6)
    ada.fill("Dice", "d20+d4", within=ada.panel)
    for face in (17, 2):
        ada.tap(f"Face {face}", exact=True)
    room.review("free-faces", ada)
    ada.tap("Roll", exact=True, within=ada.panel)
    assert gm.log[-1]["faces"] == [17, 2]

    ada.open("Roll dice")
    ada.fill("Dice", "2d100", within=ada.panel)
    expect(keys).to_have_count(0)
    ada.fill("type the faces", "73.100")
    ada.tap("Roll", exact=True, within=ada.panel)
    assert gm.log[-1]["faces"] == [73, 100]
