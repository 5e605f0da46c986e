"""What the server saves itself from drawing or sending never shows on a page."""

import json
import re

import pytest
from markupsafe import Markup

from oddtable import games
from oddtable.web import parts
from oddtable.web.rendering import environment
from tests.api.wire import line_of
from tests.scenarios.eavesdropping import WatchedEvening

EACH_AS_A_PART = (
    "{% macro show(it) %}{{ it }} {% endmacro %}{% for it in things %}{{ part(show, it) }}{% endfor %}"
)


class KeptPage:
    """Puts frames together as static/connection.js does."""

    def __init__(self, line):
        self.line, self.regions, self.before, self.parts, self.cast = line, {}, {}, {}, []

    def catch_up(self):
        self.line.request()
        for frame in map(json.loads, self.line.heard):
            self.parts |= frame.get("parts", {})
            changed = {
                place: re.sub(r"<!--part (\d+)-->", lambda hole: self.parts[hole[1]], html)
                for place, html in frame.get("regions", {}).items()
            } | {place: self.before[place] for place in frame.get("back", ())}
            self.before |= {place: self.regions.get(place) for place in changed}
            self.regions |= changed
            self.cast = frame.get("cast", self.cast)
        self.line.heard.clear()


@pytest.mark.parametrize("game", games.PACKAGES)
def test_a_page_that_has_been_live_all_evening_is_the_same_as_one_just_loaded(tmp_path, game):
    with WatchedEvening(tmp_path / "data", game, seed=2) as watched:
        watched.ears.clear()
        seats = list(watched.seats.values())[:2]
        pages = {seat: KeptPage(watched.enter_context(line_of(seat))) for seat in seats}
        for _ in watched.evening.steps(60):
            present = {seat.id for seat in watched.table.table.party.present}
            for seat, page in pages.items():
                if seat.id not in present:
                    continue
                page.catch_up()
                headers = {"authorization": f"Bearer {seat.token}"}
                loaded = watched.server.http.get(f"/t/{seat.table}/", headers=headers).text
                assert re.findall(r'id="(character-[^"]+)" class="region"', loaded) == page.cast
                for place in ("prompt", "waiting", "board", "scene", *page.cast):
                    assert f'id="{place}" class="region">{page.regions[place]}</' in loaded


def test_arguments_that_are_equal_but_unlike_are_drawn_apart():
    things = [Markup("<b>"), "<b>", 1, True]

    assert environment(None).from_string(EACH_AS_A_PART).render(things=things) == "<b> &lt;b&gt; 1 True "


def test_long_texts_do_not_pile_up_in_memory():
    environment(None).from_string(EACH_AS_A_PART).render(things=[f"{at:10000}" for at in range(500)])

    kept = [*parts.drawings.newer.values(), *parts.drawings.older.values()]
    assert 0 < sum(map(len, kept)) < 3 * parts.CHARACTERS_KEPT
