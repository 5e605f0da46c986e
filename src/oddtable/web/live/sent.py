"""The regions that one page has been sent, and so which of them it must be sent next."""

import re
from collections.abc import Iterable, Mapping
from html import unescape
from sys import intern
from zlib import crc32

from markupsafe import Markup

from oddtable.web.drawing import Drawing, Region, Regions, draw

PLACEHOLDER = re.compile(r'<\w+[^<>]* data-region="([^"]*)"[^<>]*>(?=</)')

Drawings = dict[str, Drawing]
"""By path, each after the region that it is in."""


class SentRegions:
    """A region is drawn only if its arguments have changed and it is in sight, and sent if its HTML has.

    Regions that were passed over while they were out of sight are `overdue` once they may be in it.
    """

    def __init__(self) -> None:
        self.overdue = False
        self._regions: dict[str, Region] = {}
        self._html_hashes: dict[str, int] = {}
        self._starts_open: dict[str, bool] = {}
        self._folds: Mapping[str, bool] = {}

    def changes(self, regions: Regions) -> Drawings:
        """What to send. It is taken as sent."""
        changed: Drawings = {}
        self._update(regions, changed)
        return changed

    def set_folds(self, folds: Mapping[str, bool]) -> None:
        """Whether each lazy region is open, for those that are not as they start."""
        closed = [path for path in self._starts_open if not self._is_open(path)]
        self._folds = folds
        for path in filter(self._is_open, closed):
            self.overdue = True
            # The regions round it have not changed, so it would not be reached.
            while path:
                self._regions.pop(path, None)
                path = path.rpartition("/")[0]

    def forget(self, paths: Iterable[str]) -> None:
        """The page no longer has these, so they are sent again even if they have not changed."""
        for path in paths:
            self._regions.pop(path, None)
            self._html_hashes.pop(path, None)

    def _is_open(self, path: str) -> bool:
        return path not in self._starts_open or self._folds.get(path, self._starts_open[path])

    def _update(self, regions: Regions, changed: Drawings) -> None:
        before = self._regions.get
        for path, region in regions.items():
            if region != before(path) and self._is_open(path):
                self._regions[path] = region
                drawing = draw(region)
                if hash(drawing.json) != self._html_hashes.get(path):
                    self._html_hashes[path], changed[path] = hash(drawing.json), drawing
                for key, starts_open in drawing.lazy.items():
                    inner = intern(f"{path}/{key}")
                    self.overdue |= starts_open and not self._starts_open.get(inner, True)
                    self._starts_open[inner] = starts_open
                if children := drawing.children:
                    self._update({intern(f"{path}/{key}"): one for key, one in children.items()}, changed)


def assembled(drawings: Drawings) -> dict[str, Markup]:
    """The outermost regions, each with those inside it in their places."""

    def filled(path: str) -> str:
        html = drawings[path].html if path in drawings else ""
        return PLACEHOLDER.sub(lambda tag: tag[0] + filled(f"{path}/{unescape(tag[1])}"), html)

    return {path: Markup(filled(path)) for path in drawings if "/" not in path}


def checksums(drawings: Drawings) -> dict[str, str]:
    """One for each outermost region, of all that is in it."""
    sums: dict[str, int] = {}
    for path, drawing in drawings.items():
        outer = outermost(path)
        sums[outer] = crc32(path.encode() + drawing.json, sums.get(outer, 0))
    return {path: f"{one:x}" for path, one in sums.items()}


def outermost(path: str) -> str:
    return path.partition("/")[0]
