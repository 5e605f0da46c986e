"""The HTTP API: the client's wait, and the server's CPU time and memory."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bench.features.club import PHOTO_PIXELS, SCENES, Table, photo
from bench.features.feature import Feature, Meter
from bench.features.in_python import timed
from bench.features.rolls import ROLLS, free_roll, new_set_up

Work = Callable[[], object]


def _weigh(table: Table, work: Work) -> float:
    table.club.ask("watch")
    work()
    return table.club.ask("mb")


def _get(path: str, language: str = "en") -> Callable[[Table], Work]:
    """The path may name the `table`'s parts."""

    def prepare(table: Table) -> Work:
        address = path.format(table=table, character=table.ids[table.player.id])
        return lambda: table.gm.request("GET", address, {"accept-language": language}).raise_for_status()

    return prepare


def _ask(question: Callable[[Table, str], dict]) -> Callable[[Table], Work]:
    def prepare(table: Table) -> Work:
        asked = question(table, table.ids[table.player.id])
        return lambda: table.gm.request("POST", "/questions", json=asked).raise_for_status()

    return prepare


def _undo(table: Table) -> Work:
    free_roll(table).send()
    return partial(table.gm.send, "undo")


def _import(table: Table) -> Work:
    file = table.exported.read_bytes()
    return lambda: table.club.as_host("POST", "/api/imports", content=file).raise_for_status()


def _dice_odds(table: Table, who: str) -> dict:
    """Other dice each time, so that no answer is remembered."""
    return {"type": "dice_odds", "dice": f"{4 * table.scale}d6kh{3 * table.scale}+{next(table.numbers)}"}


def _on_a_new_adventure(path: str, table: Table) -> Work:
    gm = table.preparing()
    address, token = f"/t/{gm.table}/{path}", {"authorization": f"Bearer {gm.token}"}
    return lambda: table.club.http.get(address, headers=token, timeout=None).raise_for_status()


def _take_from_the_shelf(table: Table) -> Work:
    shelved, gm = (
        table.club.shelve(table.new_adventure(SCENES * table.scale)),
        table.club.open_table(table.game),
    )
    return lambda: gm.request("POST", f"/shelf/{shelved}", json={}).raise_for_status()


def _place_a_face(table: Table) -> Work:
    spot = {"canvas": table.canvas, "x": next(table.numbers), "y": 0}
    return partial(table.gm.send, "place_face", character=table.ids[table.player.id], **spot)


def _bring_on(table: Table) -> Work:
    table.gm.send("hide", character=table.monster)
    return partial(table.gm.send, "reveal", character=table.monster)


QUESTIONS = {
    "frankengame": lambda table, who: {
        "type": "fight_odds",
        "first": who,
        "second": table.ids[table.rival.id],
    },
    "freaks": lambda table, who: {"type": "action_odds", "character": who, "against": table.monster},
    "friction": lambda table, who: {"type": "adventure_odds"},
    "other": lambda table, who: {"type": "roll_odds", "character": who, "roll": "Dash"},
}
HTTP = Meter("HTTP", 5, lambda table, work: timed(work, partial(table.club.ask, "cpu")), _weigh)
reading, adding = partial(Feature, HTTP), partial(Feature, HTTP, adds=True)
FEATURES = [
    *(reading("the table", _get(""), game=game) for game in ROLLS),
    *(reading("odds", _ask(question), game=game) for game, question in QUESTIONS.items()),
    reading("dice: odds, keep", _ask(_dice_odds), job=1000),
    reading("a page of the log", _get("/log?limit=100"), job=1),
    reading("the log", lambda table: lambda: table.gm.log),
    reading("see a picture", _get("/pictures/{table.picture}"), job=1),
    reading("save a sheet", _get("/characters/{character}"), job=1),
    reading("transcript", _get("/transcript")),
    reading("transcript in HTML", _get("/transcript?format=html")),
    reading("a page of the log in German", _get("/log?limit=100", "de"), job=1),
    reading("transcript in German", _get("/transcript", "de")),
    reading(
        "list the shelf",
        lambda table: lambda: table.club.as_host("GET", "/api/adventures").raise_for_status(),
    ),
    reading("export", lambda table: table.export),
    adding("import", _import),
    adding(
        "shelve an adventure",
        lambda table: partial(table.club.shelve, table.new_adventure(SCENES * table.scale)),
    ),
    adding("take from the shelf", _take_from_the_shelf),
    adding("check an adventure", partial(_on_a_new_adventure, "check"), game="freaks"),
    Feature(
        replace(HTTP, rounds=1),
        "simulate",
        partial(_on_a_new_adventure, "simulation?players=3"),
        game="freaks",
        adds=True,
    ),
    adding("draw a stroke", lambda table: partial(table.gm.send, "draw_stroke", **table.stroke()), job=1),
    adding("place a face", _place_a_face, job=1),
    adding("bring someone on", _bring_on, job=1),
    adding(
        "change the set-up",
        lambda table: partial(table.gm.send, "set_up_game", set_up=new_set_up(table)),
        job=100,
        game="other",
    ),
    adding("join", lambda table: partial(table.gm.seat, table.guest()), job=1),
    adding("upload a picture", lambda table: partial(table.upload, photo(PHOTO_PIXELS * table.scale))),
    adding("free roll", lambda table: free_roll(table).send),
    adding("undo", _undo, job=1),
    *(
        adding(name, lambda table, call=call: call(table).send, job=1, game=game)
        for game, calls in ROLLS.items()
        for name, call in calls.items()
    ),
]
