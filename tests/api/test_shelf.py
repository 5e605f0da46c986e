"""Adventures with pictures, and the host's shelf, over HTTP."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.api.wire import picture
from tests.contract.no_gm_play import GAMES
from tests.data.keeping import export, imported

ADVENTURE = """game = "frankengame"
title = "The attic"
characters = [{ name = "Moth" }, { name = "Lamp" }]
portraits = { Moth = "art/moth.png" }
handouts = [{ title = "Plan", picture = "art/plan.png" }]
scenes = [{ title = "Up", picture = "art/plan.png", characters = ["Moth"] }, { title = "Down" }]
"""


def zipped(text=ADVENTURE, folder="My attic/", plan=None):
    """As Finder zips a folder."""
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(f"{folder}attic.toml", text)
        archive.writestr(f"__MACOSX/{folder}._attic.toml", b"\0\5\26\7")
        archive.writestr(f"{folder}art/moth.png", picture())
        archive.writestr(f"{folder}art/plan.png", plan or picture())
    return file.getvalue()


def pictures_at(gm):
    view = gm.view
    shown = [view["scenes"][0]["picture"], view["handouts"][0]["picture"], view["cast"][0]["portrait"]]
    return [gm.request("GET", f"/pictures/{one}").headers["content-type"] for one in shown]


@pytest.fixture
def shelved(server):
    added = server.as_host("POST", "/api/adventures", content=zipped()).raise_for_status().json()["id"]
    yield added
    assert server.as_host("DELETE", f"/api/adventures/{added}").status_code == 204
    assert server.as_host("GET", f"/api/adventures/{added}").status_code == 404


def test_a_table_starts_from_the_shelf_and_keeps_its_pictures_through_an_export(server, shelved):
    gm = server.open_table("frankengame", start="now", adventure=shelved)
    assert pictures_at(imported(server, export(gm))) == ["image/webp"] * 3
    assert gm.seat("Ada").request("GET", f"/pictures/{gm.view['scenes'][0]['picture']}").status_code == 404
    assert gm.request("GET", "/adventure").headers["content-type"] == "application/toml"
    saved = gm.request("GET", "/adventure", params={"pictures": "true"}).content
    assert ZipFile(BytesIO(saved)).namelist() == ["adventure.toml", "pictures/1.webp", "pictures/2.webp"]


def test_only_the_host_can_take_from_their_own_adventures(server, shelved):
    gm = server.open_table("frankengame")
    gm.send("add_seat", name="Second", role="gm")
    second = gm.seat("Ada")
    link = gm.request("POST", "/seats", json={"invite": gm.view["seats"][1]["link"]}).json()
    for token in (second.token, link["token"]):
        second.token = token
        assert second.request("POST", f"/shelf/{shelved}", json={}).status_code == 403
    gm.request("POST", f"/shelf/{shelved}", json={"scenes": [1], "characters": [1]}).raise_for_status()
    view = gm.view
    assert ([one["title"] for one in view["scenes"]], [one["sheet"]["name"] for one in view["cast"]]) == (
        ["Down"],
        ["Lamp"],
    )
    assert view["premise"]["title"] == ""


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (ADVENTURE.encode(), "The picture “art/plan.png” is missing. Zip it together with the TOML file."),
        (zipped(plan=b"not a picture"), "art/plan.png: That picture cannot be read."),
        (zipped()[:60] + b"!" + zipped()[61:], "That ZIP file is cut off or damaged."),
        (zipped()[:200], "This file is a ZIP archive"),
        (zipped(ADVENTURE.replace("frankengame", "freaks")), "This file is for “freaks”"),
    ],
    ids=["unzipped", "bad picture", "damaged", "cut off", "other game"],
)
def test_a_faulty_file_is_refused_by_its_cause_and_changes_nothing(server, file, cause):
    gm = server.open_table("frankengame")
    response = gm.request("POST", "/adventure", content=file)
    assert response.is_client_error
    assert cause in response.json()["detail"]
    assert gm.view["version"] == 1


@pytest.mark.parametrize("name", GAMES)
def test_a_gms_page_simulates_each_games_adventure(server, name):
    gm = server.open_table(name, start="now", adventure=f"{name}-introduction")
    headers = {"authorization": f"Bearer {gm.token}"}
    page = server.http.get(f"/t/{gm.table}/simulation?players=1", headers=headers).raise_for_status()
    assert "evenings end well" in page.text
