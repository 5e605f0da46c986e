"""No byte of a secret reaches a seat that is not in on it, by any route and in any of three languages."""

import pytest

from oddtable import games
from tests.contract.random_play import WORD
from tests.scenarios.eavesdropping import ROUTES, WatchedEvening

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
        plant_one_of_each(watched)
        pried = False
        for _ in evening.steps(STEPS):
            _, anothers_command = random.choice(list(evening.bot.moves(table, random)))
            evening.attempt(random.choice(table.players), anothers_command)
            if not pried and any(WORD.search(text) for text, _ in evening.bot.secrets(table.state)):
                pried = True
                watched.pry()
        watched.pry()

        gm, *others = watched.ears
        assert {route.path for route in ROUTES if "GET" in route.methods} <= gm.reached
        assert gm.kept_from
        assert len({ears.language for ears in others}) == 3
        assert all(len(ears.kept_from & gm.heard) > 10 for ears in others), "The markers can be heard."
        assert "Traceback" not in watched.server.errors.read_text()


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
