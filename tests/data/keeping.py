"""Tables to keep, and the command line and API that keep them."""

import io
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stdout
from random import Random
from zipfile import ZipFile

from PIL import Image

from oddtable.cli.main import app
from oddtable.core.messages import encode_stored
from oddtable.store import exports, snapshots
from oddtable.store.folder import DATABASE
from tests.api.wire import tidied
from tests.contract.random_play import Evening
from tests.server import ApiSeat


def oddtable(*arguments):
    """Runs a command in this process, and gives what it printed."""
    with redirect_stdout(io.StringIO()) as printed:
        app([str(one) for one in arguments], exit_on_error=False, result_action="return_value")
    return printed.getvalue()


def run(*arguments, command=(sys.executable, "-m", "oddtable"), **options):
    """Runs a command in a process of its own."""
    return subprocess.run([*command, *map(str, arguments)], capture_output=True, timeout=120, **options)


def refusal_from(finished):
    """What a process said as it refused: a line or two, and no traceback."""
    said = finished.stderr.decode()
    assert finished.returncode != 0
    assert 1 <= len(said.splitlines()) <= 2, said
    return said


def sql(data, statement, *parameters):
    with closing(sqlite3.connect(data / DATABASE, isolation_level=None, timeout=30)) as database:
        return database.execute(statement, parameters).fetchall()


def picture(side=24, seed=0):
    """A PNG of noise, which no format can make small."""
    file = io.BytesIO()
    Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side)).save(file, "PNG")
    return file.getvalue()


def show_picture(gm, side=24):
    """Shows everyone a handout, and gives its picture's id."""
    uploaded = gm.request("POST", "/pictures", content=picture(side)).raise_for_status().json()["picture"]
    gm.send("add_handout", title="The map", picture=uploaded)
    gm.send("show_handout", handout=gm.view["handouts"][-1]["id"])
    return uploaded


def stored_moves(data, table):
    """As the database holds them, compressed."""
    return [move for (move,) in sql(data, "SELECT move FROM moves WHERE table_id = ? ORDER BY number", table)]


def played(game, seed=0, moves=snapshots.EVERY + 10):
    """A random evening with an undo and a picture, cut short in the middle of play."""
    evening = Evening(game, seed)
    table = evening.table
    table.gm.roll(dice="3d6")
    table.gm.undo()
    while len(table.moves) < moves:
        list(evening.steps(1))
    table.gm.add_handout(title="The map", picture="map")
    table.gm.show_handout(handout=table.table.play.handouts[-1].id)
    evening.play_on()
    return table


def evening_file(game, **options):
    return file_of(played(game, **options))


def file_of(table):
    shown = set().union(*(one.pictures for one in table.history))
    moves = [encode_stored(move) for move in table.moves]
    return packed(table.game.name, moves, dict.fromkeys(sorted(shown), tidied(picture(8))))


def packed(game, moves, pictures):
    file = io.BytesIO()
    exports.write(file, game, moves, {}, pictures.items())
    return file.getvalue()


def members(file):
    with ZipFile(io.BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(contents, compression=0):
    file = io.BytesIO()
    with ZipFile(file, "w", compression) as archive:
        for name, member in contents.items():
            archive.writestr(name, member)
    return file.getvalue()


def listed(server):
    return [one["id"] for one in server.as_host("GET", "/api/tables").raise_for_status().json()["tables"]]


def export(gm):
    return gm.server.as_host("GET", f"/api/tables/{gm.table}/export").raise_for_status().content


def imported(server, file):
    """Imports a file, and gives the GM's seat at the new table."""
    response = server.as_host("POST", "/api/imports", content=file)
    assert response.status_code == 201, response.text
    return resumed(server, response.json()["id"])


def resumed(server, table):
    seated = server.as_host("POST", f"/api/tables/{table}/resume").raise_for_status().json()
    gm = ApiSeat(server, table, None, seated["seat"], seated["token"])
    gm.invite = gm.view["invite"]
    return gm


def reseated(gm, seat):
    """The GM makes a new link for a seat, and its player opens it."""
    gm.send("renew_link", seat=seat)
    link = next(one["link"] for one in gm.view["seats"] if one["id"] == seat)
    token = gm.request("POST", "/seats", json={"invite": link}).raise_for_status().json()["token"]
    return ApiSeat(gm.server, gm.table, gm.invite, seat, token)
