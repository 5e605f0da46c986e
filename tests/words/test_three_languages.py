"""One table, read in three languages at once."""

import sys

import pytest
from playwright.sync_api import expect
from websockets import ConnectionClosed

from oddtable import games
from oddtable.table import content
from oddtable.web.languages import best_match
from tests.api.wire import line_of
from tests.browser import LAPTOP, PHONE
from tests.evening.conftest import sit  # noqa: F401
from tests.server import Server
from tests.words import locales
from tests.words.locales import in_language

SHARED, CONTENT = "shared.po", "freaks/content.po"
STARTER = content.adventure(games.load("freaks"))
SCENE, HANDOUT = STARTER.scenes[0], STARTER.handouts[0]
HEBREW = "שרה"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = (sys.executable, "-c", f"{locales.prelude()} from oddtable.cli.main import main; main()")
    with Server(tmp_path_factory.mktemp("languages") / "data", command=command) as server:
        yield server
    assert "Traceback" not in server.errors.read_text(), server.errors.read_text()


def speaking(locale, device=PHONE):
    return {**device, "locale": locale}


def shipped(code, english):
    return in_language(code, CONTENT, english)


def log_in(code, seat):
    entries = seat.request("GET", "/log", {"accept-language": code}).json()["entries"]
    return [entry["text"] for entry in entries]


def test_three_seats_read_one_history(room, sit):  # noqa: F811
    host = room.server.open_table("freaks", start="now")
    gm = sit(room, host, "GM", LAPTOP)

    # Ana's browser asks for Spanish. Bo's asks for English, and Bo picks German on the way in.
    ana, bo = room.person("Ana", speaking("es-MX")), room.person("Bo")
    for person, code in ((ana, "es"), (bo, "de")):
        person.page.goto(f"{room.server.url}/t/{host.table}/#invite={host.invite}")
        if person is bo:
            room.review("language-menu", bo)
            bo.page.get_by_label("Language").select_option("de")
        expect(person.page.locator("html")).to_have_attribute("lang", code)
        person.fill(in_language(code, SHARED, "Your name"), person.name)
        person.tap(in_language(code, SHARED, "Take a seat"))
    ana.tap(shipped("es", "Auntie Hettie"))
    bo.tap(shipped("de", "Count Nearly"))
    gm.tap("Begin")

    gm.reads(SCENE.title)
    for person, code in ((ana, "es"), (bo, "de")):
        person.reads(shipped(code, SCENE.title))
        person.sees(shipped(code, "Auntie Hettie"), "#faces")
        expect(person.page.locator("#sound")).to_have_attribute(
            "title", in_language(code, "scripts.po", "Mute")
        )
        secrets = [STARTER.notes[:40], SCENE.notes[:40], HANDOUT.title]
        secrets += [shipped(code, one)[:40] for one in (STARTER.notes, SCENE.notes, HANDOUT.title)]
        assert [secret for secret in secrets if secret in person.page.content()] == []
    assert gm.page.locator("#messages").count() == 0

    # The TV is in the GM's browser, and has a language of its own.
    tv = room.person("TV", context=gm.page.context)
    tv.page.goto(f"{gm.page.url}?as=screen")
    tv.page.get_by_label("Language").select_option("de")
    tv.sees(shipped("de", SCENE.title))
    room.review("languages", tv, ana)
    gm.page.reload()
    expect(gm.page.locator("html")).to_have_attribute("lang", "en")


def test_an_edit_in_spanish_changes_only_what_was_edited(room, sit):  # noqa: F811
    host = room.server.open_table("freaks", start="now")
    scene = next(one for one in host.view["scenes"] if any(roll["opponent"] for roll in one["plan"]["rolls"]))
    gm = sit(room, host, "GM", speaking("es", LAPTOP))
    gm.press(gm.page.locator("#shortcuts [data-panel=adventure]"))
    gm.press(gm.panel.locator(f"[data-panel=scene][data-id='{scene['id']}']"))
    expect(gm.panel.locator("[name=title]")).to_have_value(shipped("es", scene["title"]))
    gm.panel.locator("[name=title]").fill("Mi escena")
    gm.panel.locator("[name='plan.rolls.0.purpose']").evaluate(
        "(field) => field.closest('details')?.setAttribute('open', '')"
    )
    gm.panel.locator("[name='plan.rolls.0.purpose']").fill("Mi tirada")
    gm.tap(in_language("es", SHARED, "Save the scene"))

    scene["title"], scene["plan"]["rolls"][0]["purpose"] = "Mi escena", "Mi tirada"
    assert scene in host.view["scenes"]
    host.send("open_scene", scene=scene["id"])
    assert f"Mi escena {shipped('de', scene['text'])}" in log_in("de", host)[-1]
    ada = host.seat("Ada")
    ada.send("pick_character", name="Gerald")
    prepared = scene["plan"]["rolls"][1]["purpose"]
    host.send("call_action", character=ada.view["character"], purpose=prepared)
    assert log_in("de", ada)[-1].endswith(shipped("de", prepared))


def test_a_correction_in_spanish_finds_its_row_and_is_told_in_german(room, sit):  # noqa: F811
    host = room.server.open_table("freaks", start="now")
    host.seat("Ada").send("pick_character", name="Auntie Hettie")
    gm = sit(room, host, "GM", speaking("es", LAPTOP))
    gm.press(gm.page.locator("#faces [data-panel=character]").first)
    damage = gm.panel.locator("[name='sheet.skills.0.damage']")
    while not damage.count() or not damage.is_visible():
        gm.press(gm.panel.locator("details:not([open]) > summary:visible").first)
    damage.fill("1")
    damage.press("Enter")
    gm.reads(shipped("es", "Curses"))
    assert host.view["cast"][-1]["sheet"]["skills"][0] == {
        "name": "Curses",
        "trait": "mind",
        "rank": "expert",
        "damage": 1,
    }
    assert f"{shipped('de', 'damage')} 0" in log_in("de", host)[-1]


def test_typed_words_stay_as_typed_even_when_they_equal_a_message(server):
    gm = server.open_table("freaks", start="now")
    gm.seat("Undo").send("say", text="Send")
    gm.send("add_scene", title=SCENE.title, text=SCENE.text, open=True)
    gm.send("open_scene", scene=next(one["id"] for one in gm.view["scenes"] if one["status"] == "unplayed"))
    for _before_and_after_a_restart in range(2):
        *_earlier, said, typed, real = log_in("es", gm)
        assert ("Undo" in said, said.endswith(" Send")) == (True, True)
        assert f"{SCENE.title} {SCENE.text}" in typed
        assert f"{shipped('es', SCENE.title)} {shipped('es', SCENE.text)}" in real
        page = server.http.get(
            f"/t/{gm.table}/", headers={"authorization": f"Bearer {gm.token}", "accept-language": "es"}
        )
        assert f"<h2>{shipped('es', SCENE.title)}</h2>" in page.text
        server.restart()


def test_the_api_translates_sentences_only_when_asked_and_never_names(server):
    gm = server.open_table("freaks", start="now")
    english = "There is no such scene."
    for headers, detail in [({}, english), ({"accept-language": "de"}, in_language("de", SHARED, english))]:
        headers["cookie"] = "oddtable_language=es"
        refusal = gm.request("POST", "/commands", headers, json={"type": "open_scene", "scene": "x"}).json()
        assert (refusal["detail"], refusal["field"]) == (detail, "scene")
    assert gm.request("GET", "", {"accept-language": "de"}).json()["cast"] == gm.view["cast"]


def test_a_page_is_turned_away_in_its_own_language(server):
    gm = server.open_table("freaks")
    with line_of(gm, "?as=nobody", "de") as line, pytest.raises(ConnectionClosed) as closed:
        line.receive()
    assert closed.value.rcvd.reason == in_language("de", SHARED, "There is no such player at this table.")


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("en-GB,de;q=0.9", "en"),
        ("ja, de;q=0.2, es;q=0.7", "es"),
        ("pt-PT", "pt_BR"),
        ("de;q=0, *", "en"),
        ("de;q=much,,;../es", "en"),
    ],
)
def test_the_browsers_most_wanted_language_is_chosen(header, code, monkeypatch):
    monkeypatch.setattr("oddtable.web.languages.languages", lambda: ["en", "de", "es", "pt_BR"])
    assert best_match.__wrapped__(header) == code


LEFT_OF = """(part, words) => words.map((word) => {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), range = new Range();
    while (!walker.nextNode().data.includes(word));
    const at = walker.currentNode.data.indexOf(word);
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + word.length);
    return range.getBoundingClientRect().left;
})"""


def test_hebrew_runs_right_to_left_and_does_not_reorder_a_sentence(room, sit):  # noqa: F811
    host = room.server.open_table("freaks")
    seat = host.seat(HEBREW)
    page = sit(room, seat, "Sarah", LAPTOP).page

    def left_to_right(selector, *words):
        expect(page.locator(selector).last).to_contain_text(words[0])
        places = page.locator(selector).last.evaluate(LEFT_OF, words)
        return places == sorted(places)

    seat.send("roll", dice="2d6")
    assert left_to_right("#log p", HEBREW, "rolls", "2d6")
    host.send("add_clock", title="שעון", segments=7)
    host.send("add_character", sheet={"name": "גולם"}, hidden=False)
    host.send("correct", character=host.view["cast"][-1]["id"], sheet={"name": "דיבוק"})
    expect(page.locator("#log")).to_contain_text("דיבוק")
    assert left_to_right("#log p", "גולם", "דיבוק")
    chat = page.get_by_label("Message")
    chat.fill("שלום Ada!")
    assert chat.evaluate("(field) => getComputedStyle(field).direction") == "rtl"
    chat.press("Enter")
    assert left_to_right("#log blockquote", "!", "Ada", "שלום")
    room.review("right-to-left", room.people[0])
