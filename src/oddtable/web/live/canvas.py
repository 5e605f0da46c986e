"""The regions that show a picture: the one on the stage, and the tools of the full-screen viewer."""

from typing import Any

from oddtable.core.game import AnyGame
from oddtable.core.seats import Role
from oddtable.core.state import Character, open_scene
from oddtable.table.art import backdrop_of
from oddtable.table.canvases import BLANK, Pointer
from oddtable.table.view import Common
from oddtable.web.drawing import Region
from oddtable.web.rendering import macro, macros_in

TEMPLATE = "table/canvas.html"

Cast = tuple[Character[Any], ...]


def canvas_regions(game: AnyGame, view: Common, role: Role, in_scene: Cast) -> dict[str, Region]:
    scene, who_draws = open_scene(view.scenes), (role, view.may_draw, view.players_draw)
    shown = (scene.id, scene.picture, scene.title) if scene else (BLANK, None, view.premise.title)
    regions: dict[str, Region] = {"picture": (_picture, game, *shown, *who_draws)}
    if role != "screen":
        tools = macros_in(game, TEMPLATE).viewer_tools
        regions["viewer-tools"] = (tools, *who_draws, in_scene if view.may_draw else ())
    return regions


def draw_pointer(game: AnyGame, pointer: Pointer) -> str:
    return str.strip(macros_in(game, TEMPLATE).pointer(pointer))


def _picture(game: AnyGame, canvas_id: str, picture: str | None, title: str, *who_draws: object) -> str:
    return macro(game, TEMPLATE, "canvas")(canvas_id, _address(game, picture, title), title, *who_draws)


def _address(game: AnyGame, picture: str | None, title: str) -> str:
    if picture:
        return f"pictures/{picture}"
    backdrop = backdrop_of(game, title)
    return f"backdrops/{backdrop}" if backdrop else ""
