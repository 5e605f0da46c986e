"""The manual of the API is true: its bot plays, and its routes and limits are the server's."""

import os
import re
import subprocess
import sys
from pathlib import Path

from oddtable.core import toml_files, values
from oddtable.core.notation import limits as dice
from oddtable.games.frankengame import rules as frankengame
from oddtable.games.friction import rules as friction
from oddtable.host import claims, pictures, rates
from oddtable.store import exports
from oddtable.table import canvases, clocks, safety, seating
from oddtable.web import listener, requests, tunnel_limits
from oddtable.web.api import polling
from oddtable.web.api import routes as api
from oddtable.web.app import API
from oddtable.web.live import connection as live

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "http-api.md").read_text("utf-8")
MILLION = 1_000_000


def test_the_bot_rolls_what_it_is_asked_and_passes_on_a_refusal(server, gm):
    def next_entry(after):
        return gm.request("GET", "/log", params={"after": after, "wait": 50}).json()["entries"][0]

    code = re.search(r"(?s)```python\n(.*?)```", MANUAL)[1]
    invite = f"{server.url}/t/{gm.table}/#invite={gm.invite}"
    greeting_comes_after = gm.view["version"] + 1
    with subprocess.Popen([sys.executable, "-c", code, invite], env=os.environ | {"no_proxy": "*"}) as bot:
        try:
            assert next_entry(greeting_comes_after)["text"] == "Dicebot says: Try: roll 2d6"
            assert len(next_entry(gm.send("say", text="roll 3d8"))["faces"]) == 3
            assert "at most 100 dice" in next_entry(gm.send("say", text="roll 101d8"))["text"]
        finally:
            bot.kill()


def test_it_lists_every_route():
    listed = set(re.findall(r"^\| `(\w+) (/api[^`?]*)", MANUAL, re.MULTILINE))
    assert listed == {(method, route.path) for route in API for method in route.methods - {"HEAD"}}


def test_its_limits_are_the_ones_enforced():
    rows = re.findall(r"^\|.*\|(.*)\|$", MANUAL.partition("## Limits")[2].partition("##")[0], re.MULTILINE)
    stated = [[int(number) for number in re.findall(r"\d+", row.replace(",", ""))] for row in rows[2:]]
    assert stated == [
        [seating.SEAT_LIMIT, claims.CLAIM_LIMIT],
        [values.NAME_LIMIT, values.PHRASE_LIMIT, values.PROSE_LIMIT],
        [dice.DICE_LIMIT, dice.SIDES_LIMIT, dice.NUMBER_LIMIT],
        [
            *(toml_files.CAST_LIMIT, toml_files.SCENE_LIMIT, toml_files.HANDOUT_LIMIT),
            *(clocks.CLOCK_LIMIT, safety.TOPIC_LIMIT, pictures.COUNT_LIMIT),
        ],
        [canvases.POINT_LIMIT, canvases.STROKE_LIMIT, canvases.TABLE_STROKE_LIMIT],
        [requests.REQUEST_LIMIT / MILLION, api.GM_COMMAND_LIMIT / MILLION],
        [
            pictures.BYTE_LIMIT / MILLION,
            pictures.PIXEL_LIMIT / MILLION,
            pictures.MEMORY_LIMIT / MILLION,
            pictures.SECONDS_LIMIT,
        ],
        [exports.BYTE_LIMIT / MILLION],
        [requests.KEY_LIMIT],
        [api.LOG_LIMIT, api.WAIT_LIMIT, tunnel_limits.LONGEST_WAIT_SECONDS],
        [listener.STALL_SECONDS],
        [live.CONNECTION_LIMIT, polling.WAITER_LIMIT],
        [rates.COMMANDS.amount, rates.COMMANDS.seconds],
        [rates.POINTERS.amount, rates.POINTERS.seconds],
        [rates.FILE_CHARACTERS.amount, rates.FILE_CHARACTERS.seconds, toml_files.SHEET_TEXT_LIMIT],
        [rates.FAILED_JOINS.amount, 429],
        [rates.WRONG_HOST_KEYS.amount, 429],
        [rates.CLAIMS.amount],
    ]


def test_the_limits_of_odds_and_files_are_the_ones_enforced():
    def numbers(page):
        limits = (DOCS / page).read_text("utf-8").partition("## Limits")[2]
        return [int(number) for number in re.findall(r"\d+", limits.replace(",", ""))]

    assert numbers("files.md") == [
        toml_files.FILE_BYTE_LIMIT / MILLION,
        toml_files.SHEET_TEXT_LIMIT,
        toml_files.SAVED_SCENE_LIMIT,
        toml_files.SCENE_LIMIT,
    ]
    assert numbers("library.md")[:2] == [frankengame.POOL_LIMIT, frankengame.DUEL_HEALTH_LIMIT]
    assert numbers("library.md")[3:6] == [friction.DICE_LIMIT, friction.PLAN_LIMIT, friction.RESOURCE_LIMIT]
