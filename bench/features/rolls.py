"""Each kind of roll in each game. A function here calls for one, and gives the command that throws it."""

from functools import partial
from typing import NamedTuple

from tests.server import ApiSeat


class Throw(NamedTuple):
    seat: ApiSeat
    command: str
    fields: dict

    def send(self) -> int:
        return self.seat.send(self.command, **self.fields)


def free_roll(table) -> Throw:
    return Throw(table.player, "roll", {"dice": f"{4 * table.scale}d6kh{3 * table.scale}+1"})


def add_monster(table, **sheet) -> None:
    table.gm.send("add_character", sheet={"name": "Monster", **sheet}, hidden=False)
    table.monster = table.gm.view["cast"][-1]["id"]


def call_test(table, kind: str) -> Throw:
    opponent = None if kind == "action" else {"character": table.monster}
    actor = {"character": table.ids[table.player.id]}
    table.gm.send("call_test", kind=kind, actor=actor, opponent=opponent, best_splits=True)
    return Throw(
        table.player, "roll_test", {"test": table.player.view["prompt"]["pool"]["test"], "action": 1}
    )


def open_pot(table) -> Throw:
    gm, player = table.gm, table.latecomer

    def slips() -> list[dict]:
        return [{"text": table.words(3), "stat": "mental", "bonus": bonus} for bonus in (1, 2, 3)]

    gm.attempt("scrap_draft", seat=player.id)
    player.send("choose_stats", stats={"physical": 3, "mental": 3, "social": 2})
    player.send("write_slips", slips=slips())
    gm.send("approve_slips", seat=player.id)
    gm.send("open_pot", first=player.id, slips=slips())
    return _draw(player)


def _draw(player: ApiSeat) -> Throw:
    return Throw(player, "draw_slip", {"pot": player.view["prompt"]["pot"]})


def finish_drawing(table) -> Throw:
    open_pot(table).send()
    for _ in range(2):
        _draw(table.latecomer).send()
    return Throw(table.latecomer, "roll_health", {})


def call_action(table, contested: bool) -> Throw:
    character = table.ids[table.player.id]
    table.gm.send("call_action", character=character, against=table.monster if contested else None)
    return Throw(table.player, "roll_action", {"action": table.player.view["prompt"]["action"]})


def open_scene(table) -> Throw:
    table.gm.attempt("close_scene")
    table.gm.send("raise_struggle", amount=3)
    table.gm.send("add_scene", title=table.words(3), text=table.words(40), open=True)
    scene = table.player.view["board"]["attempt"]["scene"]
    return Throw(table.player, "act", {"scene": scene, "approach": "power", "what": table.words(8)})


def pick_quarrel(table) -> Throw:
    table.rival.send("pick_quarrel", rival=table.ids[table.player.id], approach="power", what=table.words(8))
    answer = {"quarrel": table.player.view["prompt"]["quarrel"], "approach": "power", "what": table.words(8)}
    return Throw(table.player, "answer_quarrel", answer)


def next_adventure(table) -> Throw:
    table.gm.attempt("close_scene")
    table.gm.send("end_adventure")
    table.gm.send("next_adventure")
    return Throw(table.gm, "roll_struggle", {})


def new_set_up(table) -> dict:
    """The example, with more numbers and rolls under new names, so that every sheet must follow."""
    set_up, names = (
        table.gm.view["board"]["set_up"],
        [f"Stat {table.words(2)}" for _ in range(2 * table.scale)],
    )
    numbers = [*set_up["numbers"][:3], *({"name": name, "value": 1} for name in names)]
    rolls = [*set_up["rolls"][:3], *({"name": name, "dice": f"3d6kh2+{name}"} for name in names)]
    return set_up | {"numbers": numbers, "rolls": rolls}


def saved_roll(table) -> Throw:
    return Throw(table.player, "roll_saved", {"character": table.ids[table.player.id], "roll": "Dash"})


def called_roll(table) -> Throw:
    table.gm.send("call_roll", character=table.ids[table.player.id], roll="Dash")
    return Throw(table.player, "answer_call", {"call": table.player.view["prompt"]["call"]["id"]})


OPENINGS = {
    "frankengame": partial(add_monster, stats={"physical": 2}, health=999),
    "freaks": add_monster,
    "friction": lambda table: table.gm.send("roll_struggle"),
    "other": lambda table: table.gm.send("set_up_game", set_up=new_set_up(table)),
}
# The first of each game is the one that fills its log.
ROLLS = {
    "frankengame": {
        "action test": partial(call_test, kind="action"),
        "opposed test": partial(call_test, kind="opposed"),
        "attack": partial(call_test, kind="attack"),
        "draw a slip": open_pot,
        "Health die": finish_drawing,
    },
    "freaks": {
        "action": partial(call_action, contested=False),
        "contest": partial(call_action, contested=True),
    },
    "friction": {"scene roll": open_scene, "quarrel": pick_quarrel, "Struggle": next_adventure},
    "other": {"saved roll": saved_roll, "called roll": called_roll},
}
