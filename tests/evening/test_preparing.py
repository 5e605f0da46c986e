"""Adventures and characters: written, corrected, saved to files and brought to another table."""

import pytest
from playwright.sync_api import expect

from oddtable import games
from oddtable.table import content

GAMES = [games.load(name) for name in games.PACKAGES]
every_game = pytest.mark.parametrize("game", GAMES, ids=games.PACKAGES)


def write_an_adventure(author):
    author.open("Scenes and adventure")
    author.tap("Add a character", within=author.panel)
    author.fill("Name", "The goose", within=author.panel)
    author.tap("Add the character")
    author.open("Scenes and adventure")
    for title in ("The pond", "The gate"):
        author.tap("New scene", within=author.panel)
        author.fill("Title", title, within=author.panel)
        author.fill("To read aloud", f"{title} hisses.", within=author.panel)
        author.fill("Your notes", "It wants bread.", within=author.panel)
        author.tick("The goose", within=author.panel)
        author.tap("Save the scene")
    author.tap("Move The gate earlier")
    author.unfold("title and introduction")
    author.fill("Title", "Fowl play", within=author.panel)
    author.tap("Save", exact=True, within=author.panel)


def load_the_adventure(gm, file):
    gm.open("Scenes and adventure")
    gm.unfold("Load an adventure from a file")
    gm.page.get_by_label("Adventure file").set_input_files(file)
    gm.tap("Load", exact=True)
    expect(gm.panel.locator(".scenes li b")).to_have_text(["The gate", "The pond"])


@every_game
def test_an_adventure_is_prepared_alone_saved_and_played_at_another_table(room, download, game):
    author = room.start(game.title)
    write_an_adventure(author)
    file = download(author, "Save to a file")
    assert file.name == "Fowl play.toml"

    gm = room.start(game.title)
    if game.name == "other":
        gm.unfold("Load a set-up")
        gm.tap("Use the example")
    load_the_adventure(gm, file)
    ada = room.join("Ada")
    assert "The goose" not in ada.page.content()
    ada.unfold("Pick a ready-made character")
    ada.tap(content.ready_made(game)[0].name)
    if game.name == "friction":
        gm.tap("Close")
        gm.tap("Roll the Struggle")
        gm.open("Scenes and adventure")
    gm.tap("Open The gate")
    ada.sees("The gate hisses.", "#now")
    ada.sees("The goose", "#cast")
    gm.sees("It wants bread.", "main")
    assert "It wants bread." not in ada.page.content()


@every_game
def test_a_character_is_corrected_downloaded_and_approved_at_another_table(room, download, game):
    gm, sheet = room.start(game.title, "now"), content.ready_made(game)[0]
    ada = room.join("Ada")
    ada.tap(sheet.name)
    gm.tap(f"Tools and corrections for {sheet.name}")
    gm.fill("Name", "Ирина <b>", within=gm.panel)
    gm.tap("Save the corrections")
    ada.reads("Ирина <b>")
    ada.open("My character")
    file = download(ada, "Download")

    gm = room.start(game.title, "now")
    ada = room.join("Ada")
    ada.unfold("Bring a character from a file")
    ada.page.get_by_label("Character file").set_input_files(file)
    ada.tap("Send it for approval")
    gm.sees("This is a legal new character.", "#offers")
    gm.fill("say why", "No angle brackets in my dungeon.")
    gm.tap("Turn down")
    ada.sees("No angle brackets in my dungeon.", "#latest")

    file.write_text(file.read_text("utf-8").replace(" <b>", ""), "utf-8")
    ada.page.get_by_label("Character file").set_input_files(file)
    ada.tap("Send it for approval")
    gm.tap("Approve", within=gm.page.locator("#offers"))
    ada.sees("Ирина", "#cast")


def test_the_gm_sees_where_a_brought_character_departs_from_a_new_one(room, party, download):
    gm, ada, _ = party
    gm.tap("Tools and corrections for Dumpling")
    gm.fill("Physical", 9, within=gm.panel)
    gm.tap("Save the corrections")
    ada.reads("3 → 9")
    ada.open("My character")
    file = download(ada, "Download")

    cy = room.join("Cy")
    cy.unfold("Bring a character from a file")
    cy.page.get_by_label("Character file").set_input_files(file)
    cy.tap("Send it for approval")
    gm.sees("Not as a new character would be", "#offers")
    room.review("offer", gm, cy)
