"""Scenes, handouts and notes are Markdown wherever they are shown. Names and chat stay as they were typed."""

import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import LAPTOP

SCENE = """# The cellar
It is **very** dark.
    Something *drips*.

#### Exits
2. The [stairs](https://outside.test/stairs)
9. The drain

![a spy](https://outside.test/spy.png) <script>alert(1)</script> [run](javascript:alert(1))

| Barrel | Pints |
| --- | --: |
| Ale | 12 |"""


@pytest.fixture
def gm(server):
    return server.open_table("frankengame")


def png(colour):
    Image.new("RGB", (8, 8), colour).save(content := BytesIO(), "PNG")
    return content.getvalue()


def add_handout(gm, **fields):
    gm.send("add_handout", **fields)
    return gm.view["handouts"][-1]["id"]


def test_a_scene_is_markdown_on_every_page_and_in_the_story(room, gm, sit):
    seat = gm.seat("Ada")
    gm.send("set_premise", title="Damp", introduction="Once upon a *time*", notes="They **lose**.")
    laptop, ada = sit(room, gm, "GM", LAPTOP), sit(room, seat, "Ada")
    expect(ada.page.locator("#scene em")).to_have_text("time")
    requests = []
    ada.page.on("request", lambda request: requests.append(request.url))

    gm.send("add_scene", title="*Down*", text=SCENE, notes="A **rat**.", open=True)
    for place in (ada.page.locator("#scene"), ada.page.locator("#log"), laptop.page.locator("#log")):
        expect(place.locator("strong")).to_have_text("very")
        expect(place).to_contain_text("*Down*")
        expect(place).to_contain_text("<script>alert(1)</script> [run](javascript:alert(1))")
        expect(place).not_to_contain_text("**")
    expect(laptop.page.locator("#scene .secret strong")).to_have_text("rat")
    room.review("markdown", ada, laptop)

    ada.page.goto(ada.page.url + "story")
    expect(ada.page.locator("strong")).to_have_text("very")
    room.review("markdown-story", ada)
    assert not [address for address in requests if "outside" in address]
    story = seat.request("GET", "/transcript").text
    assert "> It is **very** dark.  \n> Something *drips*." in story
    assert r"[a spy](<https://outside.test/spy.png>) \<script\>" in story
    assert "![" not in story


def test_a_name_that_enters_with_a_scene_stays_text(server):
    gm = server.open_table("frankengame", start="now")
    foe = gm.view["cast"][0]
    gm.send("correct", character=foe["id"], sheet=foe["sheet"] | {"name": "*Sigh*"})
    gm.send("add_scene", title="Hall", text="A *door*.", cast=[foe["id"]], open=True)
    server.restart()
    page = gm.request("GET", "/transcript", params={"format": "html"}).text
    assert "<em>door</em>" in page
    assert "Enter *Sigh*." in page
    assert r"Enter \*Sigh\*." in gm.request("GET", "/transcript").text


def test_chat_keeps_its_lines_and_its_links_open_apart(room, gm, sit):
    laptop, ada = sit(room, gm, "GM", LAPTOP), sit(room, gm.seat("Ada"), "Ada")
    address = f"{room.server.url}/api/health"
    laptop.page.get_by_label("Message").focus()
    laptop.page.keyboard.type("*Look*")
    laptop.page.keyboard.press("Shift+Enter")
    laptop.page.keyboard.type(f"{address}\n")
    ada.tap("Log", within=ada.page.locator(".tabs"))
    ada.reads("*Look*")
    assert ada.page.locator("#log .talk blockquote").inner_text() == f"*Look*\n{address}"
    expect(laptop.page.get_by_label("Message")).to_have_value("")

    with ada.page.context.expect_page() as opening:
        ada.page.locator("#log").get_by_role("link").tap()
    opening.value.wait_for_url(address)
    assert opening.value.evaluate("[document.referrer, window.opener]") == ["", None]

    ada.fill("Message", "Seen")
    ada.page.get_by_role("button", name="Send", exact=True).tap()
    laptop.reads("Seen")
    room.review("chat", ada)


def test_a_handout_is_edited_on_the_page_then_undone_then_hidden(room, gm, sit):
    handout = add_handout(gm, title="Letter", text="Come at *six*.")
    gm.send("show_handout", handout=handout)
    laptop, ada = sit(room, gm, "GM", LAPTOP), sit(room, gm.seat("Ada"), "Ada")
    laptop.open("Handouts")
    laptop.press(laptop.panel.locator("summary", has_text="Edit"))
    form = laptop.panel.locator("[data-command=edit_handout]")
    expect(form).to_contain_text("Markdown works")
    laptop.fill("Title", "Telegram", within=form)
    laptop.fill("Text", "Come at *ten*.", within=form)
    form.locator("[name=picture]").set_input_files(
        {"name": "stamp.png", "mimeType": "image/png", "buffer": png("red")}
    )
    room.review("edit-handout", laptop)
    laptop.tap("Save the handout")
    expect(ada.page.locator("#handouts em")).to_have_text("ten")
    expect(ada.page.locator("#handouts img")).to_have_js_property("naturalWidth", 8)
    ada.sees("Telegram", "#handouts")

    gm.send("undo")
    expect(ada.page.locator("#handouts em")).to_have_text("six")
    expect(ada.page.locator("#handouts img")).to_have_count(0)
    laptop.tap("Hide it again")
    expect(ada.page.locator("#handouts")).to_be_hidden()


def test_an_edit_reaches_only_those_who_hold_the_handout(gm):
    ada, bo = gm.seat("Ada"), gm.seat("Bo")
    handout = add_handout(gm, title="Letter", text="Hello")

    def knows(seat, word):
        return word in json.dumps([seat.view, seat.log])

    gm.send("show_handout", handout=handout, to=ada.id)
    gm.send("edit_handout", handout=handout, title="Ransom", text="Pay up")
    assert [knows(seat, word) for seat in (ada, bo) for word in ("Ransom", "Pay up")] == [1, 1, 0, 0]

    gm.send("show_handout", handout=handout)
    gm.send("hide_handout", handout=handout)
    gm.send("edit_handout", handout=handout, title="Confession", text="The butler")
    for command in ("undo", "redo"):
        gm.send(command)
    assert gm.view["handouts"][0]["text"] == "The butler"
    gm.send("remove_handout", handout=handout)
    assert not any(knows(seat, word) for seat in (ada, bo) for word in ("Confession", "butler"))


def test_an_edit_changes_only_what_it_gives_and_never_empties_a_handout(gm):
    first, second = (
        gm.request("POST", "/pictures", content=png(one)).json()["picture"] for one in ("red", "tan")
    )
    handout = add_handout(gm, title="Map", text="North", picture=first)
    gm.send("edit_handout", handout=handout, text="", picture=second)
    gm.server.restart()
    (edited,) = gm.view["handouts"]
    assert (edited["title"], edited["text"], edited["picture"]) == ("Map", "", second)

    for fields, words in [({"picture": ""}, "needs some text"), ({"picture": "x"}, "not been uploaded")]:
        assert words in gm.attempt("edit_handout", handout=handout, **fields).json()["detail"]
    assert gm.seat("Ada").attempt("edit_handout", handout=handout, text="Mine").status_code == 403
    gm.send("edit_handout", handout=handout, text="South", picture="")
    assert gm.view["handouts"][0]["picture"] is None
