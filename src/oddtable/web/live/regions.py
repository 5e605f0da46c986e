"""The outermost regions of a table's page, and the parts of the view that each one reads."""

from collections.abc import Iterable
from typing import Any

from oddtable.core.game import AnyGame
from oddtable.core.seats import Seat
from oddtable.core.state import Character
from oddtable.host.live_table import LiveTable
from oddtable.table.log import Entry
from oddtable.table.view import SeatView, View
from oddtable.web.drawing import Macro, Region, draw, region
from oddtable.web.live.attention import invite_on_show, join_link, seats_due
from oddtable.web.rendering import macros_in
from oddtable.web.requests import Base

TEMPLATE = "table/regions.html"


def page_regions(live: LiveTable, view: View, base: Base, own: Seat) -> dict[str, Region]:
    """By the id of the element that each fills. Pages share a drawing only if all its arguments are equal."""
    macros, you = macros_in(live.game, TEMPLATE), view.you
    gm = you.is_gm
    awaited = you.id in [wait.seat for wait in view.waiting]
    unmade = you.role == "player" and not view.character
    regions: dict[str, Region] = {
        "title": (macros.title, view.title),
        "undo": (macros.undo, view.undo),
        "pause": (macros.pause, view.safety.paused, gm),
        "people": (macros.people, view.seats),
        "whisper": (macros.whisper, view.seats, you.id),
        "waiting": (macros.waiting, view.waiting, None if gm else you.id if awaited else "", gm),
        "offers": (macros.offers, view.offers, gm),
        "prompt": (macros.prompt, view.prompt, view.ready_made, view.start_now, unmade, view.making),
        "board": (macros.board, view.board),
        "interlude": (macros.interlude, view.scenes, view.ended, you.role),
        "scene": (macros.scene, view.premise, view.scenes, _in_scene(view), you.role),
        "clocks": (macros.clocks, view.clocks, gm),
        "handouts": (macros.handouts, () if gm else view.handouts),
        "cast": (_cast, macros.character, view.cast, view.seats, view.character, gm),
    }
    if own.role != "player":
        held = tuple([seat for seat in view.seats if seat.held])
        code = invite_on_show(view)
        regions["invite"] = (macros.invite, code and join_link(base, live.id, "invite", code), base, gm)
        regions["switch"] = (macros.switch, held, you.id, seats_due(view) if held else ())
    return regions


def _in_scene(view: View) -> tuple[tuple[str, str, bool], ...]:
    for scene in view.scenes:
        if scene.status == "open":
            listed = scene.listed
            return tuple([(one.id, one.name, one.hidden) for one in view.cast if one.id in listed])
    return ()


def _cast(card: Macro, cast: Iterable[Character[Any]], seats: Iterable[SeatView], own: str, gm: bool) -> str:
    """One's own character, then the other players', then those in sight, then those hidden."""
    names = {seat.id: seat.name for seat in seats}
    ordered = sorted(cast, key=lambda one: (one.id != own, not one.seat, one.hidden))
    return "".join([region(one.id, card, one, names.get(one.seat or ""), gm) for one in ordered])


def draw_log(game: AnyGame, entries: list[Entry]) -> str:
    entry = macros_in(game, TEMPLATE).entry
    return "".join([draw((entry, one)).html for one in entries])
