"""The regions that one page has been sent, and so which of them it must be sent next."""

import re
from collections.abc import Iterable, Mapping
from html import unescape

from markupsafe import Markup

from oddtable.web.drawing import Region, Regions, draw

PLACEHOLDER = re.compile(r'<\w+[^<>]* data-region="([^"]*)"[^<>]*>(?=</)')


class SentRegions:
    """A region is drawn only if its arguments have changed and it is in sight, and sent if its HTML has."""

    def __init__(self) -> None:
        self._regions: dict[str, Region] = {}
        self._html_hashes: dict[str, int] = {}
        self._starts_open: dict[str, bool] = {}
        self._folds: Mapping[str, bool] = {}

    def changes(self, regions: Regions) -> dict[str, str]:
        """The HTML to send, by path. It is taken as sent."""
        changed: dict[str, str] = {}
        self._update(regions, "", changed)
        return changed

    def set_folds(self, folds: Mapping[str, bool]) -> None:
        """Whether each lazy region is open, for those that are not as they start."""
        closed = [path for path in self._starts_open if not self._is_open(path)]
        self._folds = folds
        for path in filter(self._is_open, closed):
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

    def _update(self, regions: Regions, prefix: str, changed: dict[str, str]) -> None:
        before = self._regions.get
        for key, region in regions.items():
            path = prefix + key
            if region != before(path) and self._is_open(path):
                self._regions[path] = region
                drawing = draw(region)
                if hash(drawing.html) != self._html_hashes.get(path):
                    self._html_hashes[path], changed[path] = hash(drawing.html), drawing.html
                for inner, starts_open in drawing.lazy.items():
                    self._starts_open[f"{path}/{inner}"] = starts_open
                if drawing.children:
                    self._update(drawing.children, f"{path}/", changed)


def draw_whole(regions: Regions) -> dict[str, Markup]:
    """The outermost regions, each with all that a page shows in it at first."""
    drawn = SentRegions().changes(regions)

    def filled(path: str) -> str:
        return PLACEHOLDER.sub(lambda tag: tag[0] + filled(f"{path}/{unescape(tag[1])}"), drawn.get(path, ""))

    return {path: Markup(filled(path)) for path in regions if "/" not in path}
