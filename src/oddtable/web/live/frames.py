"""What a live page is sent: the difference between what it shows and what is now."""

from oddtable.core.values import Value
from oddtable.table.view import View
from oddtable.web.live.panels import Panel, draw_panel
from oddtable.web.live.regions import Region, Regions, cast_order, hosting_regions, own_regions, painter_of
from oddtable.web.parts import Part, drawings, leaving_holes
from oddtable.web.problems import Problem
from oddtable.web.rendering import plain
from oddtable.web.requests import Base, Visit

CATCH_UP_LIMIT = 200


class Reply(Value, omit_defaults=True):
    key: str
    html: str | None = None
    problem: Problem | None = None


class Frame(Value, omit_defaults=True):
    """The regions in `back` return to what they showed before their last change, which the page has kept.

    It has also kept the `parts` that fill the prompt's holes, and is sent only those that differ.
    `gap` says that more was missed than `log` holds, so it replaces the page's log.
    """

    version: int
    regions: dict[str, str] = {}
    parts: dict[int, str] = {}
    back: list[str] = []
    cast: list[str] | None = None
    log: str = ""
    gap: bool = False
    replies: list[Reply] = []


class Mirror:
    """What one page shows."""

    def __init__(self, visit: Visit, base: Base, version: int) -> None:
        self._visit = visit
        self._base = base
        self._painter = painter_of(visit.live)
        self._hosting = visit.seat.role != "player"
        self._version = version
        self._common: Regions = {}
        self._own: Regions = {}
        self._before: dict[str, Region | None] = {}
        self._parts: dict[int, Part] = {}
        self._cast: list[str] | None = None
        self._panel: Panel | None = None
        self._panel_html = ""

    def open(self, panel: Panel | None) -> None:
        self._panel, self._panel_html = panel, ""

    def catch_up(self, replies: list[Reply]) -> Frame | None:
        """The frame that brings the page up to date, unless there is nothing to tell it."""
        live, viewer, painter = self._visit.live, self._visit.viewer, self._painter
        view = live.view(viewer)
        common = painter.redraw_common(self._common, live.common(view.you.role), view.you.role)
        own = own_regions(view)
        if self._hosting:
            own |= hosting_regions(view, self._base, live.id)
        drawn, parts, back = self._redraw_own(own)
        drawn |= common.drawn
        if self._panel and (html := draw_panel(self._panel, live, view, self._base)) != self._panel_html:
            drawn["panel"] = self._panel_html = html
        cast = self._reorder_cast(view) if common.cast_changed else None
        entries = live.log.news(viewer, self._version, CATCH_UP_LIMIT)
        self._version, self._common = view.version, common.now
        if not (drawn or back or entries or replies) and cast is None:
            return None
        gap = len(entries) == CATCH_UP_LIMIT
        return Frame(view.version, drawn, parts, back, cast, painter.log(entries), gap, replies)

    def _redraw_own(self, now: Regions) -> tuple[dict[str, str], dict[int, str], list[str]]:
        drawn, back = {}, []
        parts: dict[int, str] = {}
        for place, region in now.items():
            shown = self._own.get(place)
            if region == shown:
                continue
            if region == self._before.get(place):
                back.append(place)
            elif place == "prompt":
                drawn[place], parts = self._draw_in_parts(region)
            else:
                drawn[place] = self._painter.draw(region)
            self._before[place], self._own[place] = shown, region
        return drawn, parts, back

    def _draw_in_parts(self, region: Region) -> tuple[str, dict[int, str]]:
        with leaving_holes() as parts:
            outline = self._painter.draw_afresh(region)
        changed = {hole: part for hole, part in enumerate(parts) if part != self._parts.get(hole)}
        self._parts.update(enumerate(parts))
        return outline, {hole: plain(drawings.draw(*part)) for hole, part in changed.items()}

    def _reorder_cast(self, view: View) -> list[str] | None:
        before, self._cast = self._cast, cast_order(view)
        return None if self._cast == before else self._cast
