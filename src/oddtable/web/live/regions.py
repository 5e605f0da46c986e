"""The outermost regions of a table's page, and the parts of the view that each one reads."""

from collections.abc import Iterable
from typing import Any

from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.seats import Seat
from oddtable.core.state import Character, open_scene
from oddtable.host.live_table import LiveTable
from oddtable.table.log import Entry
from oddtable.table.view import SeatView, View
from oddtable.web.base_url import BaseUrl
from oddtable.web.drawing import Macro, Region, draw, region
from oddtable.web.live.attention import absent, invite_on_show, join_link, newcomers, nobody_here, seats_due
from oddtable.web.live.canvas import canvas_regions
from oddtable.web.live.story import story_regions
from oddtable.web.rendering import macros_in

TEMPLATE = "table/regions.html"
SEATING = "table/seating.html"
STAGE = "table/stage.html"


def page_regions(live: LiveTable, view: View, base: BaseUrl, own: Seat) -> dict[str, Region]:
    """By the id of the element that each fills. Pages share a drawing only if all its arguments are equal."""
    macros, stage, you = macros_in(live.game, TEMPLATE), macros_in(live.game, STAGE), view.you
    gm = you.is_gm
    awaited = frozenset([wait.seat for wait in view.waiting if wait.seat])
    unmade = you.role == "player" and not view.character
    in_scene = tuple([one for one in view.cast if one.id in view.in_scene])
    faceless = tuple([seat.name for seat in newcomers(view)])
    stand_ins = frozenset([seat.id for seat in view.seats if seat.stand_in])
    regions: dict[str, Region] = {
        "title": (macros.title, view.title),
        "undo": (macros.undo, view.undo, view.redo),
        "pause": (macros.pause, view.safety.paused, gm),
        "people": (macros.people, view.seats),
        "whisper": (macros.whisper, view.seats, you.id),
        "waiting": (macros.waiting, view.waiting, None if gm else you.id if you.id in awaited else "", gm),
        "offers": (macros.offers, view.offers, gm),
        "prompt": (macros.prompt, view.prompt, view.ready_made, view.start_now, unmade, view.making),
        "board": (macros.board, view.board),
        "interlude": (macros.interlude, view.scenes, view.ended, you.role),
        "scene": (
            macros.scene,
            view.premise if view.introducing else None,
            view.scenes,
            _lurking(view),
            you.role,
        ),
        "faces": (stage.faces, _present(in_scene), faceless, awaited, stand_ins, view.board, gm),
        "clocks": (macros.clocks, view.clocks, gm),
        "handouts": (macros.handouts, () if gm else view.handouts, view.current_handout),
        "cast": (_cast, macros.character, in_scene, view.seats, view.character, gm),
        "others": (macros.others, len(view.cast) > len(in_scene), gm),
    }
    if gm:
        regions["onward"] = (stage.onward, view.scenes, view.ended, view.story.finish)
    if own.role != "player" or own.hosts:
        held = tuple([seat for seat in view.seats if seat.held])
        code = invite_on_show(view, live.game.paces_scenes)
        link = code and join_link(base, live.id, "invite", code)
        regions["invite"] = (stage.invite, link, base, you.role, nobody_here(view))
        regions["switch"] = (macros.switch, held, you.id, seats_due(view) if held else ())
    if view.seating:
        arrivals = macros_in(live.game, SEATING).arrivals
        regions["arrivals"] = (arrivals, view.seating.claims, absent(view, live.arrived), base)
    return regions | story_regions(live.game, view, awaited) | canvas_regions(live.game, view, in_scene)


def _present(in_scene: Iterable[Character[Any]]) -> tuple[Character[Any], ...]:
    """A GM's stage has the same faces as everyone else's."""
    here = [one for one in in_scene if not one.hidden]
    return tuple(sorted(here, key=lambda one: not one.seat))


def _lurking(view: View) -> tuple[Character[Any], ...]:
    listed = scene.listed if (scene := open_scene(view.scenes)) else ()
    return tuple([one for one in view.cast if one.hidden and one.id in listed])


def _cast(card: Macro, cast: Iterable[Character[Any]], seats: Iterable[SeatView], own: str, gm: bool) -> str:
    """One's own character, then the other players', then those in sight, then those hidden."""
    names = {seat.id: _("stand-in") if seat.stand_in else seat.name for seat in seats}
    ordered = sorted(cast, key=lambda one: (one.id != own, not one.seat, one.hidden))
    return "".join([region(one.id, card, one, names.get(one.seat or ""), gm) for one in ordered])


def draw_log(game: AnyGame, entries: list[Entry], cast: Iterable[Character[Any]]) -> str:
    """An entrance shows the face only of someone who is still in this seat's `cast`."""
    entry = macros_in(game, TEMPLATE).entry
    return "".join([draw((entry, one, _entrants(one, cast))).html for one in entries])


def _entrants(entry: Entry, cast: Iterable[Character[Any]]) -> tuple[Character[Any], ...]:
    entering = [one for line in entry.lines for one in line.enters]
    return tuple([one for one in cast if one.id in entering]) if entering else ()
