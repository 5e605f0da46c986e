"""The regions that show a picture: the one on the stage, and the tools of the full-screen viewer."""

from typing import Any

from oddtable.core.game import AnyGame
from oddtable.core.seats import Role
from oddtable.core.state import Character, open_scene
from oddtable.table.art import backdrop_of
from oddtable.table.canvases import BLANK, Pointer
from oddtable.table.view import View
from oddtable.web.drawing import Region
from oddtable.web.rendering import macro, macros_in

TEMPLATE = "table/canvas.html"


def canvas_regions(game: AnyGame, view: View, in_scene: tuple[Character[Any], ...]) -> dict[str, Region]:
    role, scene = view.you.role, open_scene(view.scenes)
    shown = (scene.id, scene.picture, scene.title) if scene else (BLANK, None, view.premise.title)
    regions: dict[str, Region] = {"picture": (_picture, game, *shown, role, view.players_draw)}
    if role != "screen":
        tools = macros_in(game, TEMPLATE).viewer_tools
        regions["viewer-tools"] = (tools, role, view.players_draw, in_scene if may_draw(view) else ())
    return regions


def may_draw(view: View) -> bool:
    return view.you.is_gm or (view.players_draw and view.you.role == "player")


def draw_pointer(game: AnyGame, pointer: Pointer) -> str:
    return str.strip(macros_in(game, TEMPLATE).pointer(pointer))


def _picture(
    game: AnyGame, canvas_id: str, picture: str | None, title: str, role: Role, players_draw: bool
) -> str:
    return macro(game, TEMPLATE, "canvas")(
        canvas_id, _address(game, picture, title), title, role, players_draw
    )


def _address(game: AnyGame, picture: str | None, title: str) -> str:
    if picture:
        return f"pictures/{picture}"
    backdrop = backdrop_of(game, title)
    return f"backdrops/{backdrop}" if backdrop else ""
