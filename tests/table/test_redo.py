"""Redo takes back an undo, until play moves on."""

from random import Random

from tests.data.keeping import export, imported


def clock_of(gm):
    return gm.view["clocks"][0]["filled"]


def test_a_redo_brings_the_same_dice_back_and_the_story_tells_them_once(server):
    gm = server.open_table("frankengame")
    ada = gm.seat("Ada")
    rolled = ada.send("roll", dice="20d6")
    roll = ada.log[-1]
    gm.send("undo")
    assert ada.log[-2] == roll | {"undone": True}
    ada.send("say", text="That was a good roll")
    assert ada.attempt("redo").status_code == 403

    gm.send("redo")

    assert roll in ada.log
    assert (ada.log[-1]["text"], ada.log[-1]["redoes"]) == (f"Redone: {roll['text']}", rolled)
    assert gm.view["undo"]["number"] == rolled
    assert ada.request("GET", "/transcript").text.count("rolls 20d6") == 1


def test_an_undo_stands_once_play_moves_on_or_while_the_table_is_paused(server):
    gm = server.open_table("frankengame")
    gm.send("roll", dice="d6")
    undo = gm.send("undo")
    assert gm.attempt("redo", number=undo - 1).status_code == 409
    gm.send("pause")
    assert "paused" in gm.attempt("redo").json()["detail"]
    gm.send("resume")
    gm.send("roll", dice="d8")
    assert "no undo to take back" in gm.attempt("redo").json()["detail"]


def test_a_secret_stays_one_when_it_is_redone(server):
    gm = server.open_table("frankengame")
    ada = gm.seat("Ada")
    gm.send("add_clock", title="The miller wakes", hidden=True)
    gm.send("undo")
    gm.send("redo")
    assert "miller" in gm.log[-1]["text"]
    assert "miller" not in str([ada.log, ada.view])


def test_undos_and_redos_in_any_order_outlast_snapshots_restarts_and_exports(server):
    gm, random = server.open_table("frankengame"), Random(2)
    gm.send("add_clock", title="Dawn", segments=12)
    clock, done, undone = gm.view["clocks"][0]["id"], [0], []
    for number in range(1, 421):
        choice = random.choice(["set_clock"] + ["undo"] * 2 * (len(done) > 1) + ["redo"] * 3 * bool(undone))
        if choice == "set_clock":
            done, undone = [*done, (done[-1] + random.randint(1, 12)) % 13], []
        else:
            source, target = (done, undone) if choice == "undo" else (undone, done)
            target.append(source.pop())
        gm.send(choice, **({"clock": clock, "filled": done[-1]} if choice == "set_clock" else {}))
        if number % 140 == 0:
            server.restart()
        assert clock_of(gm) == done[-1]
    copy = imported(server, export(gm))
    assert (clock_of(copy), copy.log) == (done[-1], gm.log)
