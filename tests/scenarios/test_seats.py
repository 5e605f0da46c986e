"""Each seat is one person's, and does only what is theirs to do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from oddtable import games
from oddtable.table.content import ready_made
from tests.api.wire import line_of, refused
from tests.scenarios.seated import called_on
from tests.server import ApiSeat


def test_two_players_who_act_at_once_both_count_in_one_order(gm):
    ada, bo = gm.seat("Ada"), gm.seat("Bo")
    rolls = {ada: called_on(gm, ada, "Dumpling"), bo: called_on(gm, bo, "Professor Gherkin")}
    before = gm.view["version"]
    with ThreadPoolExecutor() as pool:
        versions = list(pool.map(lambda player: player.send("roll_test", **rolls[player]), rolls))
    assert sorted(versions) == [before + 1, before + 2]
    assert ada.log[-2:] == bo.log[-2:] == gm.log[-2:]


def test_whoever_acts_on_a_step_that_has_ended_is_told_what_changed(gm):
    ada = gm.seat("Ada")
    roll = called_on(gm, ada, "Dumpling")
    version = gm.send("cancel_test", test=roll["test"])
    gm.send("roll", dice="d6", secret=True)
    detail = refused(ada.attempt("roll_test", **roll), 409)
    assert detail.startswith("That test is over.")
    assert detail.endswith(ada.log[-1]["text"])
    assert ada.log[-1]["number"] == version


def test_one_seat_in_two_tabs_rolls_once(gm):
    ada = gm.seat("Ada")
    roll = called_on(gm, ada, "Dumpling")
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda tab: ada.attempt("roll_test", tab, **roll).status_code, ["one", "other"])
        assert sorted(answers) == [200, 409]
    assert [entry["type"] for entry in gm.log].count("roll_test") == 1


def test_people_with_the_same_name_or_the_gms_can_be_told_apart(gm):
    sam, other_sam, *_ = [
        gm.seat(name) for name in ("Sam", "Sam", " s\u200bam\n", "GM", "the G.M.", "\u202eMG")
    ]
    assert [seat["name"] for seat in sam.view["seats"]] == [
        *("GM", "Sam", "Sam (2)", "s\u200bam (3)"),
        *("GM (player)", "the G.M. (player)", "MG"),
    ]
    gm.send("say", text="For you alone", to=other_sam.id)
    assert other_sam.log[-1]["text"] == "GM whispers to Sam (2): For you alone"
    assert "For you alone" not in str(sam.log)


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\x1b"])
def test_a_name_that_cannot_be_seen_is_refused(gm, name):
    assert "can see" in refused(gm.request("POST", "/seats", json={"invite": gm.invite, "name": name}), 422)


def test_a_player_cannot_act_as_the_gm_or_another_player_or_at_another_table(server, gm):
    ada, bo, elsewhere = gm.seat("Ada"), gm.seat("Bo"), server.open_table("frankengame")
    assert elsewhere.seat("Cy").id == ada.id
    roll = called_on(gm, bo, "Dumpling")
    before = gm.view, elsewhere.view

    for response in [
        ada.attempt("undo"),
        ada.attempt("undo", acting_for=gm.id),
        ada.attempt("renew_link", seat=gm.id),
        ada.attempt("roll_test", **roll),
        ada.attempt("say", text="I am Bo", acting_for=bo.id),
        ada.attempt("set_portrait", character=bo.view["character"]),
        *(
            ada.request("GET", path, params={"as": other})
            for path in ("", "/log")
            for other in (bo.id, "screen")
        ),
        ada.request("GET", "/adventure"),
    ]:
        refused(response, 403)
    with line_of(ada) as line:
        assert line.request(command={"type": "undo"})["problem"]["status"] == 403
    astray = ApiSeat(server, elsewhere.table, None, ada.id, ada.token)
    refused(astray.attempt("say", text="Hello"), 401)
    refused(astray.request("GET"), 401)
    assert (gm.view, elsewhere.view) == before


@pytest.mark.parametrize("game", games.PACKAGES)
def test_one_sheet_brought_by_two_players_makes_two_characters(server, game):
    gm = server.open_table(game)
    ada, bo, name = gm.seat("Ada"), gm.seat("Bo"), ready_made(games.load(game))[0].name
    ada.send("pick_character", name=name)
    file = ada.request("GET", f"/characters/{ada.view['character']}").text
    gm.send("undo")

    for player in (ada, bo):
        player.send("import_character", file=file)
    for player in (ada, bo):
        gm.send("approve_character", seat=player.id)
    gm.send("correct", character=ada.view["character"], sheet={"name": "The other one"})
    assert [(one["seat"], one["sheet"]["name"]) for one in gm.view["cast"]] == [
        (ada.id, "The other one"),
        (bo.id, f"{name} (2)"),
    ]
