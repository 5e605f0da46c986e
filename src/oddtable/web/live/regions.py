"""A table's page is regions, each drawn by one macro from a few parts of the view."""

from collections import defaultdict, deque
from functools import cache
from typing import Any

from oddtable.core.game import AnyGame
from oddtable.core.seats import Role
from oddtable.core.values import Value
from oddtable.host.live_table import LiveTable
from oddtable.table.log import Entry
from oddtable.table.view import Common, View
from oddtable.web.live.attention import invite_on_show, join_link, seats_due
from oddtable.web.rendering import macro, plain
from oddtable.web.requests import Base

DRAWINGS_KEPT = 3

Region = tuple[Any, ...]
"""The name of a macro in table/regions.html, then its arguments."""
Regions = dict[str, Region]
"""By the id of the element that each fills."""


def common_regions(common: Common, role: Role) -> Regions:
    """Those that are the same for every seat of a role."""
    gm = role == "gm"
    names = {seat.id: seat.name for seat in common.seats}
    regions: Regions = {
        "title": ("title", common.title),
        "undo": ("undo", common.undo),
        "pause": ("pause", common.safety.paused, gm),
        "people": ("people", common.seats),
        "board": ("board", common.board),
        "clocks": ("clocks", common.clocks, gm),
        **_scene_regions(common, role),
    }
    for one in common.cast:
        regions[f"character-{one.id}"] = ("character", one, names.get(one.seat or ""), gm)
    return regions


def _scene_regions(common: Common, role: Role) -> Regions:
    scene = next((scene for scene in common.scenes if scene.status == "open"), None)
    upcoming = next((scene for scene in common.scenes if scene.status == "unplayed"), None)
    begun = any(scene.status != "unplayed" for scene in common.scenes)
    listed = [one for one in common.cast if one.id in scene.cast + scene.lurking] if scene else []
    billed = [(one.id, one.name, one.hidden) for one in listed]
    return {
        "curtain": ("curtain", None if scene else upcoming, common.ended, role),
        "scene": ("scene", None if begun else common.premise, scene, upcoming, billed, role),
    }


def own_regions(view: View) -> Regions:
    you, gm = view.you, view.you.is_gm
    awaited = you.id in [wait.seat for wait in view.waiting]
    unmade = you.role == "player" and not view.character
    return {
        "waiting": ("waiting", view.waiting, None if gm else you.id if awaited else "", gm),
        "offers": ("offers", view.offers, gm),
        "prompt": ("prompt", view.prompt, view.ready_made, view.start_now, unmade, view.making),
        "handouts": ("handouts", () if gm else view.handouts),
        "whisper": ("whisper", view.seats, you.id),
    }


def hosting_regions(view: View, base: Base, table_id: str) -> Regions:
    """Those that are on no player's own phone."""
    held = [seat for seat in view.seats if seat.held]
    code = invite_on_show(view)
    return {
        "invite": ("invite", code and join_link(base, table_id, "invite", code), base, view.you.is_gm),
        "switch": ("switch", held, view.you.id, seats_due(view) if held else ()),
    }


def cast_order(view: View) -> list[str]:
    """One's own character, then the other players', then those in sight, then those hidden."""
    order = sorted(view.cast, key=lambda one: (one.id != view.character, not one.seat, one.hidden))
    return [f"character-{one.id}" for one in order]


class Redrawn(Value):
    """The way from the regions `shown` to those of `common`, which are `now`."""

    shown: Regions
    common: Common
    now: Regions
    drawn: dict[str, str]
    cast_changed: bool


class Painter:
    """Draws a region once for all the pages that show the same.

    A table's pages are brought up to date one after another, so it need only remember a little.
    """

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._drawn: dict[str, deque[tuple[Region, str]]] = defaultdict(lambda: deque(maxlen=DRAWINGS_KEPT))
        self._redrawn: dict[Role, Redrawn] = {}

    def page(self, view: View, base: Base, table_id: str) -> dict[str, str]:
        regions = (
            common_regions(view, view.you.role) | own_regions(view) | hosting_regions(view, base, table_id)
        )
        return {place: self.draw(region) for place, region in regions.items()}

    def redraw_common(self, shown: Regions, common: Common, role: Role) -> Redrawn:
        """Pages that are given the same `now` come back with it as `shown`, and so share the next answer."""
        last = self._redrawn.get(role)
        if last and last.common is common and last.shown is shown:
            return last
        now = last.now if last and last.common is common else common_regions(common, role)
        drawn = {place: self.draw(region) for place, region in now.items() if shown.get(place) != region}
        cast_changed = list(now) != list(shown) or any(now[place][0] == "character" for place in drawn)
        redrawn = self._redrawn[role] = Redrawn(shown, common, now, drawn, cast_changed)
        return redrawn

    def draw(self, region: Region) -> str:
        drawn = self._drawn[region[0]]
        for known, html in drawn:
            if known == region:
                return html
        html = self.draw_afresh(region)
        drawn.appendleft((region, html))
        return html

    def draw_afresh(self, region: Region) -> str:
        html = plain(macro(self._game, "table/regions.html", region[0])(*region[1:]))
        # A style hides a region that is `:empty`, which white space is not.
        return "" if html.isspace() else html

    def log(self, entries: list[Entry]) -> str:
        return "".join([self.draw(("entry", entry)) for entry in entries])


_painter = cache(Painter)


def painter_of(live: LiveTable) -> Painter:
    return _painter(live.game)
