"""The regions that one page has been sent, and so which of them it must be sent next."""

import re
from collections.abc import Iterable, Mapping
from html import unescape
from itertools import compress
from operator import ne
from sys import intern
from zlib import crc32

from markupsafe import Markup

from oddtable.core.memo import Memo
from oddtable.web.drawing import Drawing, Region, Regions, draw

PLACEHOLDER = re.compile(r'<\w+[^<>]* data-region="([^"]*)"[^<>]*>(?=</)')

Drawings = dict[str, Drawing]
"""By path, each after the region that it is in."""


class SentRegions:
    """A region is drawn only if it is in sight and has new arguments, and sent only if it has new HTML."""

    def __init__(self) -> None:
        self._regions: dict[str, Region] = {}
        self._shared: Regions = {}
        self._html_hashes: dict[str, int] = {}
        self._starts_open: dict[str, bool] = {}
        self._folds: Mapping[str, bool] = {}

    def changes(self, regions: Regions) -> Drawings:
        """What to send. It is taken as sent."""
        changed: Drawings = {}
        self._update(regions, changed)
        return changed

    def shared_changes(self, regions: Regions, memo: Memo) -> Drawings:
        """Like `changes`, for the regions that all the pages with this `memo` have.

        Those pages are nearly always at the same move, so one search for what has changed serves them all.
        """
        before, self._shared = self._shared, regions
        return self.changes(memo(_differences, before, regions))

    def set_folds(self, folds: Mapping[str, bool]) -> None:
        """Whether each lazy region is open. One that is not listed is as it started."""
        closed = [path for path in self._starts_open if not self._is_open(path)]
        self._folds = folds
        for path in filter(self._is_open, closed):
            self._look_again()
            # `_update` finds a region through those round it, and skips them unless they are forgotten.
            while path:
                self._regions.pop(path, None)
                path = path.rpartition("/")[0]

    def forget(self, paths: Iterable[str]) -> None:
        """The page no longer has these, so they are sent again even if they have not changed."""
        for path in paths:
            self._regions.pop(path, None)
            self._html_hashes.pop(path, None)

    def _look_again(self) -> None:
        """A fold has opened, so a shared region that was skipped while it was closed may now be wanted."""
        self._shared = {}

    def _is_open(self, path: str) -> bool:
        return self._folds.get(path, self._starts_open[path])

    def _update(self, regions: Regions, changed: Drawings) -> None:
        for path, region in _differences(self._regions, regions).items():
            if path in self._starts_open and not self._is_open(path):
                continue
            self._regions[path] = region
            drawing = draw(region)
            if drawing.hash != self._html_hashes.get(path):
                self._html_hashes[path], changed[path] = drawing.hash, drawing
            for key, starts_open in drawing.lazy:
                inner = intern(f"{path}/{key}")
                if starts_open and self._starts_open.get(inner) is False:
                    self._look_again()
                self._starts_open[inner] = starts_open
            if drawing.children:
                self._update({intern(f"{path}/{key}"): one for key, one in drawing.children}, changed)


def _differences(before: Regions, now: Regions) -> Regions:
    """The regions that are new or have other arguments. Every move runs this, so the loop is left to C."""
    return dict(compress(now.items(), map(ne, now.values(), map(before.get, now))))


def assembled(drawings: Drawings) -> dict[str, Markup]:
    """The outermost regions, each with those inside it in their places."""
    return {path: Markup(_filled(path, drawings)) for path in drawings if "/" not in path}


def _filled(path: str, drawings: Drawings) -> str:
    html = drawings[path].html if path in drawings else ""
    return PLACEHOLDER.sub(lambda tag: tag[0] + _filled(f"{path}/{unescape(tag[1])}", drawings), html)


def checksums(drawings: Drawings) -> dict[str, str]:
    """One for each outermost region, of all that is in it."""
    sums: dict[str, int] = {}
    for path, drawing in drawings.items():
        outer = outermost(path)
        sums[outer] = crc32(path.encode() + bytes(drawing.json), sums.get(outer, 0))
    return {path: f"{one:x}" for path, one in sums.items()}


def outermost(path: str) -> str:
    return path.partition("/")[0]
