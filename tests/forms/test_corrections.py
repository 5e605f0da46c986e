"""A form that edits something shows what it will change, and changes nothing else."""

import pytest
from playwright.sync_api import expect

from oddtable import Refusal, games
from tests.browser import LAPTOP
from tests.forms.steps import character_of, reload, seated, shows_version, wait_until
from tests.scenarios.seated import at_table
from tests.tabletop import Tabletop

ASSETS = [
    {"name": "Aunt Vi", "kind": "contact", "rank": "decent"},
    {"name": "Savings", "kind": "wealth", "rank": "decent"},
    {"name": "Pension", "kind": "wealth", "rank": "decent"},
    {"name": "Rope", "kind": "possession", "rank": "expert"},
    {"name": "Lamp", "kind": "possession", "rank": "decent"},
]


def open_tools(gm, name):
    gm.tap(f"Tools and corrections for {name}")
    expect(gm.page.locator("#panel-title")).to_have_text(name)


def changes(gm):
    return gm.panel.locator(".changes li")


def test_an_abandoned_number_is_shown_as_a_change_and_dropped_once_play_changes_it(room):
    host = room.server.open_table("frankengame")
    ada = seated(host, "Ada", "Dumpling")
    host.send("correct", character=ada.view["character"], sheet={"health": 3})
    gm = at_table(room, host, LAPTOP)
    open_tools(gm, "Dumpling")
    gm.tap("Lower Health", exact=True)
    expect(changes(gm)).to_have_text(["Health: 3 → 2"])
    gm.panel.locator(".changes").scroll_into_view_if_needed()
    room.review("changes", gm)
    gm.tap("Close", exact=True)

    shows_version(gm, host.send("heal"))
    open_tools(gm, "Dumpling")
    gm.fill("Your notes", "Limps")
    expect(changes(gm)).to_have_text(["Your notes: “” → “Limps”"])
    gm.tap("Save the corrections")

    dumpling = character_of(host, ada)
    assert (dumpling["sheet"]["health"], dumpling["notes"]) == (dumpling["sheet"]["max_health"], "Limps")


def test_a_text_that_was_changed_meanwhile_is_shown_before_it_is_replaced(room):
    host = room.server.open_table("frankengame")
    dumpling = seated(host, "Ada", "Dumpling").view["character"]
    gm = at_table(room, host, LAPTOP)
    open_tools(gm, "Dumpling")
    gm.fill("Your notes", "Limps")

    host.send("correct", character=dumpling, notes="Owes the miller")

    gm.sees("this was changed to “Owes the miller”", "#panel")
    expect(gm.panel.get_by_label("Your notes")).to_have_value("Limps")
    gm.tap("Discard these changes")
    expect(gm.panel.get_by_label("Your notes")).to_have_value("Owes the miller")
    expect(changes(gm)).to_have_count(0)


@pytest.fixture
def freak(room, relay):
    """The Judge's seat, a player's, and the Judge's page open at the assets of that player's freak."""
    host = room.server.open_table("freaks")
    ada = seated(host, "Ada", "Gerald")
    host.send("correct", character=ada.view["character"], sheet={"assets": ASSETS})
    host.send("note_contact", character=ada.view["character"], contact="Aunt Vi", text="A spy")
    judge = at_table(room, relay.reaching(host), LAPTOP)
    open_tools(judge, "Gerald")
    judge.unfold("Contacts, wealth and possessions")
    return host, ada, judge


def test_a_renamed_asset_is_the_same_one_whatever_is_spent_meanwhile(freak, relay):
    host, ada, judge = freak
    gerald = ada.view["character"]
    judge.fill("Asset 4", "Long")
    shows_version(judge, ada.send("use_asset", character=gerald, asset="Savings"))
    judge.page.keyboard.type(" rope")
    reload(judge)
    open_tools(judge, "Gerald")
    expect(changes(judge)).to_have_text(["Rename “Rope” to “Long rope”"])

    relay.drop()
    judge.panel.get_by_role("button", name="Save the corrections").click()
    for asset in ("Pension", "Rope"):
        ada.send("use_asset", character=gerald, asset=asset)
    relay.mend()
    reload(judge)

    wait_until(lambda: host.log[-1]["type"] == "correct")
    assets = [(one["name"], one.get("used", 0)) for one in character_of(host, ada)["sheet"]["assets"]]
    assert assets == [("Aunt Vi", 0), ("Long rope", 1), ("Lamp", 0)]


def test_a_renamed_contact_keeps_the_notes_and_a_replacement_has_none(freak):
    host, _, judge = freak

    def notes():
        return {one["contact"]: one["text"] for one in host.view["board"]["judge"]["contact_notes"]}

    judge.fill("Asset 1", "Aunt Violet")
    judge.tap("Save the corrections")
    assert notes() == {"Aunt Violet": "A spy"}

    open_tools(judge, "Gerald")
    judge.fill("Asset 6", "The vicar")
    judge.panel.locator("[name='sheet.assets.5.kind']").select_option(label="Contact")
    judge.fill("Asset 1", "")
    expect(changes(judge)).to_have_text(["Remove “Aunt Violet”", "Add “The vicar”"])
    judge.tap("Save the corrections")
    assert notes() == {}


def test_a_patch_tells_namesakes_apart_and_leaves_the_rest():
    table = Tabletop(games.load("frankengame"))
    traits = [{"text": "Big", "stat": "physical", "bonus": bonus} for bonus in (1, 2)]
    ogre = table.add("Ogre", stats={"physical": 5, "mental": 1, "social": 1}, traits=traits)

    patch = {"stats": {"mental": 3}, "traits": [{"was": "Big", "nth": 1, "now": {"text": "Loud"}}]}
    table.gm.correct(character=ogre, patch=True, sheet=patch)

    sheet = table.named("Ogre").sheet
    assert str(sheet.stats) == "Physical 5, Mental 3, Social 1"
    assert [(one.text, one.bonus) for one in sheet.traits] == [("Big", 1), ("Loud", 2)]


@pytest.mark.parametrize(
    ("patch", "says"),
    [
        ({"traits": [{"was": "Gone", "now": {"bonus": 2}}]}, "“Gone” is no longer on the sheet"),
        ({"traits": [{}]}, "needs “was”, “now” or both"),
        ({"traits": [{"text": "Big"}]}, "text"),
        ({"traits": "Big"}, "list"),
        ({"stats": [1]}, "stats"),
        ({"luck": [{"was": "Big"}]}, "luck"),
    ],
)
def test_a_patch_that_does_not_fit_says_why(patch, says):
    table = Tabletop(games.load("frankengame"))
    with pytest.raises(Refusal, match=says):
        table.gm.correct(character=table.add("Ogre"), patch=True, sheet=patch)
