"""Claims, closed tables, removed players, and why a token has stopped working."""

import pytest

from oddtable import Refusal, games
from oddtable.core.seats import Claim
from oddtable.host.claims import CLAIM_LIMIT
from oddtable.table.content import ready_made
from tests.api.wire import refused
from tests.server import ApiSeat
from tests.tabletop import Tabletop


@pytest.fixture
def gm(server):
    return server.open_table("frankengame", start="now")


def ask(gm, **wanted):
    """Gives the claim's id, and the device that has made it."""
    response = gm.request("POST", "/claims", json={"invite": gm.invite, **wanted})
    assert response.status_code == 202, response.text
    return response.json()["claim"], ApiSeat(gm.server, gm.table, gm.invite, None, response.json()["token"])


def why_signed_out(device):
    return refused(device.request("GET"), 401)


def sit_down(gm, name):
    return gm.request("POST", "/seats", json={"invite": gm.invite, "name": name})


def test_of_two_who_claim_one_name_the_one_who_is_let_in_has_the_seat(gm):
    old = gm.seat("Ann")
    old.send("pick_character", name="Dumpling")
    character = old.view["character"]
    (first, impostor), (second, ann) = ask(gm, seat=old.id), ask(gm, name=" ANN ")
    assert [(one["id"], one["seat"]) for one in gm.view["seating"]["claims"]] == [
        (first, old.id),
        (second, old.id),
    ]
    assert old.view["seating"] is None
    assert "yet to be let in" in why_signed_out(ann)
    refused(old.attempt("let_in", claim=first), 403)

    gm.send("let_in", claim=second)

    assert (ann.view["you"]["id"], ann.view["character"]) == (old.id, character)
    assert ann.log[-1]["text"] == "Ann is back."
    assert "not let in" in why_signed_out(impostor)
    assert "another device has your seat" in why_signed_out(old)
    assert gm.view["seating"]["claims"] == []
    refused(gm.attempt("let_in", claim=first), 409)


def test_a_claim_needs_the_invite_and_cannot_be_for_the_hosts_seat(gm):
    ann = gm.seat("Ann")
    refused(gm.request("POST", "/claims", json={"invite": "wrong", "seat": ann.id}), 401)
    assert "Ann" not in refused(gm.server.http.post(f"/t/{gm.table}/invite", json={"invite": "wrong"}), 401)
    for wanted in ({"seat": gm.id}, {"seat": "none"}, {}):
        refused(gm.request("POST", "/claims", json={"invite": gm.invite, **wanted}), 404)
    ask(gm, name="GM")
    assert [(one["name"], one["seat"]) for one in gm.view["seating"]["claims"]] == [("GM (player)", None)]


def test_claims_are_limited_and_a_new_invite_clears_them(gm):
    for number in range(CLAIM_LIMIT):
        ask(gm, name=f"Pest {number}")
    refused(gm.request("POST", "/claims", json={"invite": gm.invite, "name": "One more"}), 429)
    gm.send("renew_invite")
    assert gm.view["seating"]["claims"] == []


def test_at_a_closed_table_a_newcomer_has_to_be_let_in(gm):
    gm.send("close_table")
    assert "The table is closed" in gm.server.http.get(f"/t/{gm.table}/").text
    assert "let you in" in refused(sit_down(gm, "Cy"), 403)
    claim, cy = ask(gm, name="Cy")
    gm.send("let_in", claim=claim)
    assert cy.view["you"]["name"] == "Cy"
    gm.send("close_table", closed=False)
    assert sit_down(gm, "Di").status_code == 201
    gm.send("close_table")
    gm.send("renew_invite")
    gm.invite = gm.view["invite"]
    assert sit_down(gm, "Ed").status_code == 201


def test_a_removed_player_cannot_sit_down_again_but_can_be_let_back_in_to_their_character(gm):
    ann = gm.seat("Ann")
    ann.send("pick_character", name="Dumpling")
    character = ann.view["character"]
    gm.send("remove_seat", seat=ann.id)
    refused(sit_down(gm, "ann"), 403)

    claim, again = ask(gm, name="Ann")
    assert gm.view["seating"]["claims"][0]["removed"]
    gm.send("let_in", claim=claim)
    assert (again.view["you"]["name"], again.view["character"]) == ("Ann", character)

    gm.send("remove_seat", seat=ann.id, close=True)
    refused(sit_down(gm, "Someone else"), 403)
    gm.send("restore_seat", seat=ann.id)
    assert [seat["name"] for seat in gm.view["seats"]] == ["GM", "Ann"]


def test_a_signed_out_phone_is_told_why_after_a_restart_too(server, gm):
    reasons = {"remove_seat": "you were removed", "renew_link": "has a new one", "hold_seat": "with no phone"}
    phones = {command: gm.seat(command) for command in reasons}
    for command, phone in phones.items():
        gm.send(command, seat=phone.id)
    server.restart()
    assert [one for one, words in reasons.items() if words not in why_signed_out(phones[one])] == []
    gm.send("say", text="The GM plays this seat now", acting_for=phones["hold_seat"].id)
    assert [seat["held"] for seat in gm.view["seats"]] == [False, False, True]


def test_players_get_their_seats_at_an_imported_table(server, gm):
    gm.seat("Ann").send("pick_character", name="Dumpling")
    claim, _phone = ask(gm, name="Ann")
    gm.send("let_in", claim=claim)
    file = server.as_host("GET", f"/api/tables/{gm.table}/export").content
    copy = server.as_host("POST", "/api/imports", content=file).raise_for_status().json()["id"]
    host = ApiSeat(
        server, copy, None, gm.id, server.as_host("POST", f"/api/tables/{copy}/resume").json()["token"]
    )
    host.invite = host.view["invite"]

    claim, ann = ask(host, name="Ann")
    host.send("let_in", claim=claim)

    assert ann.view["character"]


def test_a_seat_that_is_put_back_is_told_apart_from_one_that_took_its_name():
    table = Tabletop(games.load("frankengame"), "Ann", "Bo")
    table.gm.remove_seat(seat=table.ann.id)
    table.bo.rename_seat(name="Ann")
    table.gm.restore_seat(seat=table.ann.id)
    assert [seat.name for seat in table.table.party.players] == ["Ann (2)", "Ann"]


@pytest.mark.parametrize("name", games.PACKAGES)
def test_any_character_can_be_given_to_any_seat(name):
    game = games.load(name)
    table = Tabletop(game, "Ann", "Bo", start="now")
    for player, sheet in zip(table.players, ready_made(game), strict=False):
        player.pick_character(name=sheet.name)
    anns, bos, extra = table.ann.character.id, table.bo.character.id, table.add("Lurker")

    table.gm.give_character(character=anns, seat=table.bo.id)
    assert (table.ann.character, table.bo.character.id, table.state.character(bos).seat) == (None, anns, None)

    table.gm.give_character(character=extra, seat=table.ann.id)
    assert table.ann.view.character == extra
    assert table.bo.last_entry.text.endswith("Ann plays Lurker.")
    table.gm.undo()
    assert table.state.character(extra).hidden
    with pytest.raises(Refusal, match="Only the"):
        table.ann.give_character(character=anns, seat=table.ann.id)


def test_with_no_gm_the_host_lets_people_in_but_never_to_the_seat_that_knows_the_secrets():
    table = Tabletop(games.load("freaks"), "Ann", start="no_gm")
    host, gm = table.players[0], table.gm.id
    host.set_stand_in(seat=table.ann.id)
    table.claims = (Claim("123", "Ann", table.ann.id),)
    assert ([one.name for one in host.view.seating.claims], table.ann.view.seating) == (["Ann"], None)

    host.let_in(claim="123")

    assert not table.ann.seat.stand_in
    lurker = table.add("Lurker")
    for command in [
        {"type": "renew_link", "seat": gm},
        {"type": "remove_seat", "seat": gm},
        {"type": "remove_seat", "seat": host.id},
        {"type": "add_seat", "name": "Me again", "role": "gm"},
        {"type": "hold_seat", "seat": table.ann.id},
        {"type": "give_character", "character": lurker, "seat": host.id},
    ]:
        with pytest.raises(Refusal):
            host.send(command)
    host.remove_seat(seat=table.ann.id, close=True)
    assert host.view.seating.closed


def test_a_gm_who_plays_a_seat_with_no_phone_reads_none_of_its_players_secrets(server):
    gm = server.open_table("freaks")
    ann, bo = gm.seat("Ann"), gm.seat("Bo")
    ann.send("write_notes", text="Distrust the Judge")
    bo.send("say", text="Distrust everyone", to=ann.id)
    gm.send("hold_seat", seat=ann.id)
    for path in ("", "/log"):
        assert "Distrust" not in gm.request("GET", path, params={"as": ann.id}).raise_for_status().text
    assert gm.attempt("write_notes", text="", acting_for=ann.id).status_code == 403
