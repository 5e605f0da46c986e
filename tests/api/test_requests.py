"""The API as a script uses it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from oddtable import games
from tests.api.wire import refused


def test_health_needs_no_key(server):
    assert server.http.get("/api/health").status_code == 200


@pytest.mark.parametrize("game", games.PACKAGES)
def test_every_game_can_say_roll_and_undo_from_its_first_step(server, game):
    opened = server.as_host("POST", "/api/tables", json={"game": game})
    assert (opened.status_code, set(opened.json())) == (201, {"id", "invite", "seat", "token"})
    gm = server.open_table(game, title="Tuesday", rules={"show_odds": False})
    ada = gm.seat("Ada")

    ada.send("say", text="Hello")
    version = ada.send("roll", dice="2d6+1", secret=False)
    said, rolled = gm.log[-2:]
    assert (said["type"], rolled["type"], rolled["number"]) == ("say", "roll", version)
    assert "Hello" in said["text"]
    assert (len(rolled["faces"]), rolled["total"]) == (2, sum(rolled["faces"]) + 1)

    assert gm.send("undo") == version + 1
    assert ada.log[-2]["undone"]
    view = ada.view
    assert (view["version"], view["title"], view["rules"]["show_odds"]) == (version + 1, "Tuesday", False)


def test_a_deleted_table_is_gone_for_everyone(server, gm):
    assert server.as_host("DELETE", f"/api/tables/{gm.table}").status_code == 204
    assert gm.table not in server.as_host("GET", "/api/tables").text
    refused(gm.request("GET"), 404)
    refused(gm.request("POST", "/seats", json={"invite": gm.invite, "name": "Ada"}), 404)


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (b'{"type": "roll", "dice": "d6", "secrte": true}', "Did you mean “secret”?"),
        (b'{"type": "roll", "dice": "d6", "secret": "yes"}', "“secret” must be true or false."),
        (b'{"type": "rol", "dice": "d6"}', "Did you mean “roll”?"),
        (b'{"type": "roll"}', "“dice” must be given."),
        (b'{"dice": "d6"}', "“type” must be given"),
        (b'{"type": "say", "text": "  "}', "“text” must not be left empty."),
        (b'{"type": "add_character", "sheet": {"name": ""}}', "“name” must not be left empty."),
        (b'{"type": "say", "text": "\\ud83e"}', "not valid JSON"),
        (b'{"type": "say", "text": "\xff"}', "not valid JSON"),
        (b'{"type": "say"', "not valid JSON"),
        (b"", "not valid JSON"),
        pytest.param(b"[" * 100_000, "not valid JSON", id="brackets"),
        (b"[]", "must be a set of named fields"),
    ],
)
def test_a_malformed_command_is_explained_and_changes_nothing(gm, body, says):
    before = gm.view
    assert says in refused(gm.request("POST", "/commands", content=body), 422)
    assert gm.view == before


def test_each_fault_comes_with_its_field(gm):
    problem = gm.attempt("add_character", sheet={"name": ""}, hidden=1).json()
    assert problem["errors"] == [
        {
            "field": "sheet.name",
            "rule": "must not be left empty",
            "sentence": "{field} must not be left empty.",
        },
        {"field": "hidden", "rule": "must be true or false", "sentence": "{field} must be true or false."},
    ]


def test_an_unknown_field_is_refused_everywhere(server, gm):
    for response, meant in [
        (server.as_host("POST", "/api/tables", json={"game": "frankengame", "titel": "x"}), "title"),
        (server.as_host("POST", "/api/tables", json={"game": "frankengam"}), "frankengame"),
        (server.as_host("POST", "/api/tables", json={"game": "frankengame", "rules": {"tie": 1}}), "ties"),
        (gm.request("POST", "/seats", json={"invite": gm.invite, "nam": "Ada"}), "name"),
        (gm.request("GET", "/log?afer=1"), "after"),
    ]:
        assert f"Did you mean “{meant}”?" in refused(response, 422)


def test_a_wrong_address_or_method_is_a_problem_too(server, gm):
    refused(server.http.get("/api/nothing"), 404)
    refused(server.http.get("/api/tables/nothing"), 404)
    response = gm.request("PUT")
    refused(response, 405)
    assert response.headers["allow"] == "DELETE, GET, HEAD"


def test_the_same_key_again_changes_nothing_even_after_a_restart(server, gm, ada):
    first = ada.send("roll", "1", dice="d1000")
    assert gm.send("roll", "1", dice="d1000") == first + 1
    log = gm.log
    assert ada.send("roll", "1", dice="d1000") == first
    server.restart()
    assert ada.send("roll", "1", dice="d1000") == first
    assert gm.log == log


def test_a_resent_x_card_does_not_pause_the_table_again(gm, ada):
    first = ada.send("pause", "tapped once")
    gm.send("resume")
    assert ada.send("pause", "tapped once") == first
    assert gm.log[-1]["type"] == "resume"


def test_a_refusal_does_not_use_up_its_key(ada):
    refused(ada.attempt("roll", "again", dice="many"), 422)
    assert ada.send("roll", "again", dice="d6") == ada.log[-1]["number"]


def test_the_log_comes_in_pages_of_what_this_seat_may_read(gm, ada):
    start, heard = gm.view["version"], []
    for _ in range(4):
        gm.send("roll", dice="d6", secret=True)
        heard.append(gm.send("say", text="Aloud"))
    gm.send("roll", dice="d6", secret=True)

    def page(after, limit):
        log = ada.request("GET", "/log", params={"after": after, "limit": limit}).json()
        return [entry["number"] for entry in log["entries"]], log["more"]

    assert page(start, 2) == (heard[:2], True)
    assert page(heard[1], 2) == (heard[2:], False)
    assert page(start, 1_000_000) == (heard, False)


def wait_on_log(seat, after, wait=50):
    return seat.request("GET", "/log", params={"after": after, "wait": wait})


def test_a_long_poll_sleeps_through_secrets_and_wakes_for_news(gm, ada):
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(wait_on_log, ada, gm.view["version"])
        assert wait_on_log(ada, gm.view["version"], wait=0.1).json() == {"entries": [], "more": False}
        gm.send("roll", dice="d6", secret=True)
        number = gm.send("say", text="Wake up")
        assert [entry["number"] for entry in waiting.result().json()["entries"]] == [number]


def test_a_long_poll_ends_when_its_seat_is_removed(gm, ada):
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(wait_on_log, ada, gm.view["version"])
        wait_on_log(ada, gm.view["version"], wait=0.1)
        gm.send("remove_seat", seat=ada.id)
        refused(waiting.result(), 401)
