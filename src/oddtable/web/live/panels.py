"""The tools that open over a table's page. An open panel is one more live region."""

from typing import Literal

from oddtable.core.game import AnyGame
from oddtable.core.values import Id, Value
from oddtable.host.live_table import LiveTable
from oddtable.table import content
from oddtable.table.view import View
from oddtable.web.base_url import BaseUrl
from oddtable.web.drawing import Region
from oddtable.web.live.attention import join_link, nobody_here
from oddtable.web.rendering import macro

PanelName = Literal[
    "adventure",
    "cast",
    "character",
    "clocks",
    "dice",
    "files",
    "handouts",
    "house_rules",
    "inspiration",
    "invite",
    "menu",
    "new_character",
    "notes",
    "oracle",
    "people",
    "reference",
    "safety",
    "scene",
]


class Panel(Value):
    """`id` is the character or scene that it is about."""

    name: PanelName
    id: Id = ""


class About(Value):
    """What a panel has besides the view."""

    id: str
    base: BaseUrl
    table: str
    game: AnyGame
    nobody_here: bool

    def link(self, kind: Literal["invite", "seat"], code: str) -> str:
        return join_link(self.base, self.table, kind, code)

    def invite_at(self, url: str, code: str) -> str:
        return join_link(BaseUrl(url), self.table, "invite", code)

    def idea_labels(self) -> dict[str, str]:
        return content.idea_labels(self.game)


def panel_region(panel: Panel, live: LiveTable, view: View, base: BaseUrl) -> Region:
    """Any seat may open any panel: it is drawn from that seat's view, so it can show nothing more."""
    draw = macro(live.game, f"panels/{panel.name}.html", "panel")
    return draw, view, About(panel.id, base, live.id, live.game, nobody_here(view))
