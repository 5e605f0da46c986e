"""Each game's starter adventure, played over HTTP from the lobby to the closing card."""

from itertools import cycle

from msgspec.structs import replace

from oddtable.core.toml_files import write_toml
from oddtable.table.content import ready_made
from oddtable.table.game_files import sheet_file
from tests.contract.random_play import load

PLAYERS = ["Ada", "Bo", "Cy", "Dee", "Evangeline", "Fox", "Gus", "Hildegard"]


def evening(name, gm, number):
    """Yields the name of each step, once it is played."""
    players = [gm.seat(player) for player in PLAYERS[:number]]
    yield "lobby"
    _take_characters(load(name), gm, players)
    yield "lobby-ready"
    yield from (_friction if name == "friction" else _scene_by_scene)(name, gm, players)
    yield "closing"


def the_pot(_name, gm, number):
    """Frankengame's characters, made at the table as far as the last slip."""
    players = [gm.seat(player) for player in PLAYERS[:number]]
    for player in players:
        player.send("choose_stats", stats={"physical": 3, "mental": 3, "social": 2})
        slips = [
            {"text": "Being trusted by poultry", "stat": "social", "bonus": bonus} for bonus in (1, 2, 3)
        ]
        player.send("write_slips", slips=slips)
    yield "slips"
    for player in players:
        gm.send("approve_slips", seat=player.id)
    yield "approved"
    gm.send("open_pot", first=players[0].id)
    yield "pot"
    for _ in range(3 * number - 1):
        gm.request("POST", "/commands", json=gm.view["waiting"][0]["skip"]).raise_for_status()
    yield "last-slip"


def _take_characters(game, gm, players):
    sheets = ready_made(game)
    for player, sheet in zip(players, sheets, strict=False):
        player.send("pick_character", name=sheet.name)
    for player, sheet in zip(players[len(sheets) :], cycle(sheets)):
        cousin = replace(sheet, name=f"Cousin {player.view['you']['name']}")
        player.send("import_character", file=write_toml(sheet_file(game, cousin)))
        gm.send("approve_character", seat=player.id)


def _props(gm):
    gm.send("add_clock", title="The candle burns down", segments=6)
    gm.send("add_handout", title="A note", text="Back at nine. Touch nothing, least of all the lever.")
    gm.send("show_handout", handout=gm.view["handouts"][-1]["id"])


def _skip_waits(gm):
    while skips := [wait["skip"] for wait in gm.view["waiting"] if wait["skip"]]:
        gm.request("POST", "/commands", json=skips[0]).raise_for_status()


CALLS = {
    "frankengame": lambda gm, who: gm.send("call_test", actor={"character": who, "stat": "physical"}),
    "freaks": lambda gm, who: gm.send("call_action", character=who, skill="unskilled"),
    "other": lambda gm, who: gm.send("call_roll", character=who, roll="Dash"),
    "tightrope": lambda gm, who: gm.send("call_dare", character=who),
}


def _scene_by_scene(name, gm, players):
    for at, scene in enumerate(gm.view["scenes"], 1):
        gm.send("open_scene", scene=scene["id"])
        for character in scene["lurking"]:
            gm.send("reveal", character=character)
        yield f"scene-{at}"
        if at == 1:
            CALLS[name](gm, players[0].view["character"])
            yield "called"
            _skip_waits(gm)
            yield "rolled"
            _props(gm)
            yield "props"
    gm.send("end_story")


def _friction(_name, gm, players):
    gm.send("roll_struggle")
    # Enough for every scene to have a Weight, however the dice fell.
    gm.send("raise_struggle", amount=2 * len(gm.view["scenes"]))
    yield "struggle"
    for at, scene in enumerate(gm.view["scenes"], 1):
        gm.send("begin_scene", scene=scene["id"], weights={scene["id"]: 2})
        yield f"scene-{at}"
        if at == 1:
            for player in players:
                player.send("act", scene=scene["id"], approach="power", what="Leans on the big lever")
            yield "rolled"
            _props(gm)
            yield "props"
        gm.send("resolve_scene", scene=scene["id"])
        if at < 3:
            yield f"resolved-{at}"
        _skip_waits(gm)
    yield "played-out"
    gm.send("finish_scene", scene=scene["id"])
