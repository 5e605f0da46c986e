import pytest


@pytest.fixture
def server(unlimited_server):
    return unlimited_server


def test_a_fourth_game_plays_with_nothing_changed_but_its_registration(room):
    gm = room.start("Tightrope", "now")
    ada = room.join("Ada")
    room.review("picking", gm, ada)
    ada.tap("Pip Wobble")
    gm.tap("Begin: The low rope")
    gm.choose("Pip Wobble")
    gm.tap("Dare them")

    ada.fill("Steps", 2)
    assert "69%" in ada.prompt.inner_text()
    room.review("dared", gm, ada)
    ada.tap("Walk")
    gm.page.locator("#log .die").nth(1).wait_for()
    room.review("walked", gm, ada)
    assert gm.page.locator("#log .die").count() == 2
