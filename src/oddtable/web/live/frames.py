"""What a live page is sent: the difference between what it has and what is now."""

from collections.abc import Container, Mapping

from msgspec import Raw

from oddtable.core.values import Value
from oddtable.table.canvases import Pointer, canvas_ids
from oddtable.table.view import View
from oddtable.web.base_url import BaseUrls
from oddtable.web.drawing import Regions
from oddtable.web.live.canvas import draw_pointer
from oddtable.web.live.marks import CanvasMark, mark_changes, mark_regions
from oddtable.web.live.panels import Panel, panel_region
from oddtable.web.live.regions import draw_log, nameplates, own_regions, shared_regions
from oddtable.web.live.sent import SentRegions, checksums, outermost
from oddtable.web.problems import Problem
from oddtable.web.requests import Requester

CATCH_UP_LIMIT = 200


class Reply(Value, omit_defaults=True):
    key: str
    html: str | None = None
    problem: Problem | None = None


class Frame(Value, omit_defaults=True):
    """`regions` has HTML by path, as in "cast/c4/sheet". A page keeps the latest that it has had for each.
    In the first frame, an outermost region that the page was loaded with is null.

    `gap` says that more was missed than `log` holds, so it replaces the page's log.
    """

    version: int
    regions: dict[str, Raw | None] = {}
    log: str = ""
    gap: bool = False
    replies: list[Reply] = []
    marks: list[CanvasMark] = []
    pointers: list[str] = []


class LivePage:
    """What one page has been sent, and what it has open. `loaded` has the checksums that it came with."""

    def __init__(self, requester: Requester, bases: BaseUrls, version: int, loaded: Container[str]) -> None:
        self._loaded = loaded
        self._requester = requester
        self._own_seat = requester.seat
        self._bases = bases
        self._version = version
        self._panel: Panel | None = None
        self._stale = True
        self._regions, self._marks = SentRegions(), SentRegions()
        self._marks_shown: Regions = {}
        self._pointers: dict[str, Pointer] = {}

    def table_changed(self) -> None:
        self._stale = True

    def open_panel(self, panel: Panel | None) -> None:
        """It is sent even if it is the same as last time, since a fetched panel may have taken its place."""
        self._panel, self._stale = panel, True
        self._regions.forget(["panel"])

    def set_folds(self, folds: Mapping[str, bool]) -> None:
        self._regions.set_folds(folds)
        self._stale = True

    def add_pointer(self, pointer: Pointer) -> None:
        """Only each person's latest waits to be sent."""
        self._pointers[pointer.name] = pointer
        self._stale = True

    def catch_up(self, replies: list[Reply]) -> Frame | None:
        """The frame that brings the page up to date, unless there is nothing to tell it."""
        if not self._stale:
            return Frame(self._version, replies=replies) if replies else None
        self._stale = False
        live, viewer = self._requester.live, self._requester.viewer
        view = live.view(viewer)
        changed = self._take_regions(view)
        entries = live.log.news(viewer, self._version, CATCH_UP_LIMIT)
        marks, pointers = self._take_marks(view), self._take_pointers(view) if self._pointers else []
        self._version = view.version
        if not (changed or entries or replies or marks or pointers):
            return None
        log, gap = draw_log(live, entries, view.cast) if entries else "", len(entries) == CATCH_UP_LIMIT
        return Frame(view.version, changed, log, gap, replies, marks, pointers)

    def _take_regions(self, view: View) -> dict[str, Raw | None]:
        live, base, sent = self._requester.live, self._bases.current, self._regions
        own, shared = own_regions(live, view, base, self._own_seat), shared_regions(live, view.you)
        if self._panel:
            own["panel"] = panel_region(self._panel, live, view, base)
        changed = sent.changes(own) | sent.shared_changes(shared, live.memo(view.you))
        if not self._loaded:
            return {path: one.json for path, one in changed.items()}
        kept = dict.fromkeys(path for path, one in checksums(changed).items() if one in self._loaded)
        self._loaded = ()
        return kept | {path: one.json for path, one in changed.items() if outermost(path) not in kept}

    def _take_marks(self, view: View) -> list[CanvasMark]:
        before, live = self._marks_shown, self._requester.live
        if not (view.canvases or before):
            return []
        memo = live.memo(view.you)
        now = memo(mark_regions, live.game, view.canvases, memo(nameplates, view.cast), view.may_draw)
        self._marks_shown = now
        changes = [] if now is before else mark_changes(self._marks, before, now, memo.of(mark_regions))
        # A page that connects at the latest version has them all.
        return changes if view.version > self._version else []

    def _take_pointers(self, view: View) -> list[str]:
        waiting, self._pointers = self._pointers.values(), {}
        game, in_sight = self._requester.live.game, canvas_ids(view.scenes, view.handouts)
        return [draw_pointer(game, one) for one in waiting if one.spot.canvas in in_sight]
