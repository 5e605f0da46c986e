"""No byte of a secret reaches a seat that is not in on it, by any route and in any of three languages."""

from itertools import product
from typing import get_args

import pytest

from oddtable import games
from oddtable.web.live.panels import PanelName
from tests.api.wire import line_of
from tests.contract.no_gm_play import GAMES, with_markers
from tests.contract.random_play import WORD
from tests.forms.steps import wait_until
from tests.scenarios.eavesdropping import ROUTES, Ears, WatchedEvening
from tests.server import Server

STEPS = 70


def plant_one_of_each(watched):
    """Every kind of secret that any table can hold. The game's own kinds come with play."""
    table, word, attempt = watched.table, watched.table.word, watched.evening.attempt
    gm, ada, bo = table.gm, table.ada, table.bo
    for number, seat in enumerate((gm, ada, bo), start=987_651):
        watched.plant(f"d6+{number}", seat.id)
        seat.roll(dice=f"d6+{number}", secret=True)
        seat.write_notes(text=word())
    gm.undo()
    for speaker, listener in [(ada, bo), (bo, ada), (gm, bo)]:
        attempt(speaker, {"type": "say", "text": word(), "to": listener.id})
    gm.set_premise(title="A premise", notes=word())
    gm.add_scene(title=word(), text=word(), notes=word(), picture=word())
    gm.add_clock(title=word(), hidden=True)
    gm.add_character(sheet={"name": "In plain sight"}, hidden=False, notes=word())
    gm.set_portrait(character=table.add(word()), picture=word())
    gm.place_face(canvas="blank", character=table.state.cast[-1].id, x=1, y=1)
    for _ in range(2):
        gm.add_handout(title=word(), text=word(), picture=word())
    gm.show_handout(handout=table.table.play.handouts[-1].id, to=bo.id)
    gm.add_seat(name="Second GM", role="gm")
    watched.plant(watched.gm.view["seats"][-1]["link"])


@pytest.mark.parametrize("name", games.PACKAGES)
def test_no_seat_and_no_screen_receives_a_secret(tmp_path, name):
    with WatchedEvening(tmp_path / "data", name, seed=1) as watched:
        evening, table, random = watched.evening, watched.table, watched.evening.random
        watched.simulate()
        plant_one_of_each(watched)
        pried = False
        for _ in evening.steps(STEPS):
            if moves := list(evening.bot.moves(table, random)):
                _, anothers_command = random.choice(moves)
                evening.attempt(random.choice(table.players), anothers_command)
            if not pried and any(WORD.search(text) for text, _ in evening.bot.secrets(table.state)):
                pried = True
                watched.pry()
        watched.pry()

        gm, *others = watched.ears
        unreached = {route.path for route in ROUTES if "GET" in route.methods} - gm.reached
        assert unreached <= (set() if table.game.autoplay else {"/t/{id}/simulation"})
        assert gm.kept_from
        assert len({ears.language for ears in others}) == 3
        assert all(len(ears.kept_from & gm.heard) > 10 for ears in others), "The markers can be heard."
        assert "Traceback" not in watched.server.errors.read_text()


@pytest.fixture
def server_with_no_tables(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


@pytest.mark.parametrize("name", GAMES)
def test_with_no_gm_the_host_receives_no_secret(server_with_no_tables, name):
    server = server_with_no_tables
    file = with_markers(games.load(name), f"{name}-starter")
    shelved = server.as_host("POST", "/api/adventures", content=file).raise_for_status().json()["id"]
    host = server.open_table(name, start="no_gm", adventure=shelved)
    host.token = server.as_host("POST", f"/api/tables/{host.table}/resume").json()["token"]
    host.send("pick_character", name=host.view["ready_made"][0]["name"])
    while not host.view["scenes"]:
        wait_until(lambda: host.view["choices"])
        host.send("choose", key=host.view["choices"][0]["key"])
    view = host.view
    [gm_seat] = [seat["id"] for seat in view["seats"] if seat["role"] == "gm"]
    ids = [f"1-{number}" for number in range(1, 8)]  # The first move loaded the foes.
    values = {"id": [host.table], "character": ids, "adventure": [shelved]}

    with line_of(host) as line:
        ears = Ears(host, line, None, "en")
        for ears.query in ({}, {"as": gm_seat}):
            for route in ROUTES:
                for chosen in product(*(values.get(name, ["x"]) for name in route.param_convertors)):
                    ears.fetch(route, dict(zip(route.param_convertors, chosen, strict=True)), {})
        for panel in get_args(PanelName):
            ears.listen(panel={"name": panel, "id": ""})
    ears.unread.append(("the host's page", server.as_host("GET", "/").text))
    heard = {word for _, text in ears.unread for word in WORD.findall(text)}
    assert heard == {view["scenes"][0]["text"]}


def test_players_see_the_dice_of_a_hidden_opponent_against_someone(server):
    gm = server.open_table("frankengame")
    ada = gm.seat("Ada")
    ada.send("pick_character", name="Dumpling")
    gm.send("add_character", sheet={"name": "The Lurker", "description": "All teeth"})
    dumpling, lurker = (one["id"] for one in gm.view["cast"])
    gm.send(
        "call_test", kind="attack", actor={"character": dumpling}, opponent={"character": lurker, "action": 1}
    )
    asked = ada.view
    ada.send("roll_test", test=asked["prompt"]["pool"]["test"], action=1)

    told, whole = ada.log[-1], gm.log[-1]
    assert ("someone" in told["text"], "The Lurker" in whole["text"]) == (True, True)
    assert told["faces"] == whole["faces"]
    assert "→" not in told["text"]
    seen = f"{asked} {ada.view} {ada.log}"
    assert [secret for secret in ("Lurker", "teeth") if secret in seen] == []
    for path in (f"/characters/{lurker}", "/characters/nobody"):
        assert ada.request("GET", path).json()["detail"] == "There is no such character at this table."
