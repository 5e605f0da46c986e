"""The regions that show a picture: the one on the stage, and the tools of the full-screen viewer."""

from oddtable.core.game import AnyGame
from oddtable.table.art import backdrop_of
from oddtable.table.canvases import BLANK, Pointer
from oddtable.table.view import View
from oddtable.web.drawing import Region
from oddtable.web.rendering import macros_in

TEMPLATE = "table/canvas.html"


def canvas_regions(game: AnyGame, view: View) -> dict[str, Region]:
    macros, role = macros_in(game, TEMPLATE), view.you.role
    scene = next((one for one in view.scenes if one.status == "open"), None)
    canvas_id, title = (scene.id, scene.title) if scene else (BLANK, view.premise.title)
    address = _address(game, scene.picture if scene else None, title)
    regions: dict[str, Region] = {
        "picture": (macros.canvas, canvas_id, address, title, role, view.players_draw)
    }
    if role != "screen":
        faces = tuple([one for one in view.cast if one.id in view.in_scene]) if may_draw(view) else ()
        regions["viewer-tools"] = (macros.viewer_tools, role, view.players_draw, faces)
    return regions


def may_draw(view: View) -> bool:
    return view.you.is_gm or (view.players_draw and view.you.role == "player")


def draw_pointer(game: AnyGame, pointer: Pointer) -> str:
    return str.strip(macros_in(game, TEMPLATE).pointer(pointer))


def _address(game: AnyGame, picture: str | None, title: str) -> str:
    if picture:
        return f"pictures/{picture}"
    backdrop = backdrop_of(game, title)
    return f"backdrops/{backdrop}" if backdrop else ""
