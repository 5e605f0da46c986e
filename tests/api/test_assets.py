"""Scripts and styles come in few requests, and a browser keeps them until they change."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest

from oddtable import games
from oddtable.web import assets

RESTYLED_BY_THEMES = {"aloud", "card", "fold", "sticky-actions"}


def test_a_page_asks_for_files_that_are_kept_and_locked_down(server, gm):
    address = f"/t/{gm.table}/"
    page = server.http.get(address, headers={"authorization": f"Bearer {gm.token}"}).text
    files = [urljoin(address, file) for file in re.findall(r'(?:href|src)="([^"]*static[^"]+)"', page)]
    assert {"page.css", "table.js", "marks.js"} <= {file.rpartition("/")[2] for file in files}
    for file in files:
        headers = server.http.get(file).raise_for_status().headers
        assert "immutable" in headers["cache-control"], file
        assert "default-src 'none'" in headers["content-security-policy"]


def test_a_page_from_before_an_upgrade_gets_todays_file_but_does_not_keep_it(server):
    response = server.http.get("/static-00000000/table.js")
    assert (response.text, response.headers["cache-control"]) == (assets.text_of("table.js"), "no-cache")


def test_a_style_sheet_comes_with_those_that_it_imports(server):
    sheet = server.http.get("/static/page.css").text
    assert assets.text_of("forms.css") in sheet
    assert "@import" not in sheet


@pytest.mark.parametrize("path", ["none.js", "canvas", "%2e%2e/assets.py"])
def test_nothing_else_is_served(server, path):
    assert server.http.get(f"/static/{path}").status_code == 404


def classes_in(templates):
    text = " ".join(file.read_text() for file in templates.rglob("*.html"))
    return set(" ".join(re.findall(r'class="([^"{]*)', text)).split())


@pytest.mark.parametrize("name", ["frankengame", "freaks", "friction"])
def test_a_game_does_not_give_a_part_of_its_own_the_class_of_a_shared_part(name):
    """The theme's rules for that class would spoil the shared part too."""
    folder = Path(games.__file__).parent / name
    theme = (folder / "static" / "theme.css").read_text()
    styled = set(re.findall(rf"^\.{name} \.([\w-]+)[ ,]", theme, re.MULTILINE))
    shared = classes_in(Path(assets.__file__).parent / "templates")

    assert styled & classes_in(folder / "templates") & shared <= RESTYLED_BY_THEMES
