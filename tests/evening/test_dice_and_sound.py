"""A roll tumbles and rattles once, on every screen, and a question chimes."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE
from tests.forms.relay import Relay

# Notes what the page's own AudioContext plays, and which dice start to tumble.
WATCH = """
window.seen = { sounds: [], tumbles: [] };
for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
  const { start } = kind.prototype;
  kind.prototype.start = function (...when) {
    if (this.context.state === "running") seen.sounds.push(kind === OscillatorNode ? "chime" : "dice");
    start.apply(this, when);
  };
}
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (target) {
  if (target === this.context.destination) {
    const meter = (window.meter ??= new AnalyserNode(this.context, { fftSize: 32768 }));
    connect.call(this, meter);
  }
  return connect.call(this, target);
};
window.isAudible = () => {
  const wave = new Float32Array(32768);
  window.meter?.getFloatTimeDomainData(wave);
  return wave.some((level) => Math.abs(level) > 0.02);
};
addEventListener("animationstart", ({ animationName, target }) => {
  if (animationName !== "die-bounce") return;
  const card = target.closest(".roll-card");
  seen.tumbles.push(card ? "card" : "in place");
  if (card) {
    const { left, width, bottom } = card.getBoundingClientRect();
    seen.card = card.textContent;
    seen.blocks = card.contains(document.elementFromPoint(left + width / 2, bottom - 9));
    seen.fits = bottom < innerHeight;
  }
  seen.announced = document.getElementById("announcer").textContent;
});
"""
IN_THE_BACKGROUND = """
Object.defineProperty(document, "hidden", { value: true });
window.requestAnimationFrame = () => {};
"""


@pytest.fixture
def gm(server):
    return server.open_table("frankengame", start="now")


@pytest.fixture
def watch(room):
    """Opens a seat's page, with motion on."""

    def watch(seat, device=PHONE, query=""):
        person, address = room.person("Watcher", device), f"{seat.server.url}/t/{seat.table}/"
        person.page.emulate_media(reduced_motion="no-preference")
        person.page.add_init_script(f"(() => {{{WATCH}}})()")
        person.page.context.add_cookies([{"name": "oddtable_seat", "value": seat.token, "url": address}])
        person.page.goto(address + query)
        person.settle()
        return person

    return watch


def seen(person, what):
    return person.page.evaluate(f"seen.{what}")


def until(person, condition):
    person.page.wait_for_function(f"() => {condition}", polling=50)


def shows(person, version):
    expect(person.page.locator("body")).to_have_attribute("data-version", str(version))
    person.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def tab(person, name):
    person.tap(name, within=person.page.locator(".tabs"))


def comes_to_rest(person):
    expect(person.page.locator(".tumbling")).to_have_count(0)
    person.page.evaluate("seen.tumbles = []; seen.sounds = []")


def test_a_roll_tumbles_on_every_screen_and_is_announced_at_once(gm, watch):
    ada, laptop, tv = watch(gm.seat("Ada")), watch(gm, LAPTOP), watch(gm, LAPTOP, "?as=screen")
    tab(ada, "Sheets")
    gm.send("roll", dice="2d6")
    result = gm.log[-1]["text"]
    for person in (ada, laptop, tv):
        until(person, "seen.tumbles.length")
        assert result in seen(person, "announced")
    assert (seen(ada, "tumbles[0]"), seen(tv, "tumbles[0]")) == ("card", "in place")
    assert result in seen(ada, "card")
    assert (seen(ada, "fits"), seen(ada, "blocks")) == (True, False)

    comes_to_rest(ada)
    ada.open("Rules")
    gm.send("roll", dice="d20")
    expect(ada.page.locator("dialog .roll-card")).to_be_visible()


def test_a_roll_does_not_happen_twice(gm, watch):
    relay = Relay(gm.server)
    ada = watch(relay.reaching(gm.seat("Ada")))
    tab(ada, "Log")
    gm.send("roll", dice="2d6")
    until(ada, "seen.tumbles.length && seen.sounds.length")
    comes_to_rest(ada)

    for name in ("Now", "Log"):
        tab(ada, name)
    shows(ada, gm.send("say", text="Nice"))
    relay.drop()
    missed = gm.send("roll", dice="3d6")
    relay.hang_up()
    relay.mend()
    shows(ada, missed)
    assert seen(ada, "tumbles") == seen(ada, "sounds") == []

    ada.page.reload()
    tab(ada, "Log")
    shows(ada, missed)
    assert seen(ada, "tumbles") == seen(ada, "sounds") == []
    relay.close()


def test_with_reduced_motion_a_roll_is_heard_and_nothing_moves(gm, watch):
    ada = watch(gm.seat("Ada"))
    ada.page.emulate_media(reduced_motion="reduce")
    tab(ada, "Sheets")
    shows(ada, gm.send("roll", dice="2d6"))
    until(ada, "seen.sounds.includes('dice')")
    assert ada.page.evaluate("document.getAnimations().length") == 0
    assert ada.page.locator(".roll-card").count() == 0
    ada.sees(gm.log[-1]["text"], "#told")


def test_your_turn_chimes_in_a_background_tab_for_you_alone(gm, watch):
    seat = gm.seat("Ada")
    ada, bo = watch(seat), watch(gm.seat("Bo"))
    ada.tap("Dumpling")
    bo.tap("Professor Gherkin")
    ada.page.evaluate(f"() => {{{IN_THE_BACKGROUND}}}")
    assert seen(ada, "sounds") == []

    called = gm.send("call_test", actor={"character": seat.view["character"]})
    until(ada, "isAudible()")
    assert set(seen(ada, "sounds")) == {"chime"}
    shows(bo, called)
    assert seen(bo, "sounds") == []


def test_a_tv_is_turned_on_by_its_button_and_a_mute_is_remembered(gm, watch):
    tv = watch(gm, LAPTOP, "?as=screen")
    shows(tv, gm.send("roll", dice="d6"))
    assert seen(tv, "sounds") == []
    assert tv.page.get_by_text("Turn sound on").bounding_box()["width"] > 50
    tv.page.get_by_role("button", name="Turn sound on").press("Enter")
    until(tv, "isAudible()")

    tv.tap("Mute")
    tv.page.reload()
    tv.press(tv.page.locator("h1"))
    shows(tv, gm.send("roll", dice="d6"))
    assert seen(tv, "sounds") == []
    tv.tap("Turn sound on")
    until(tv, "isAudible()")
