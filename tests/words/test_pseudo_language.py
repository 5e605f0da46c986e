"""An evening of each game in a lengthened pseudo-language shows no English, and nothing cut off at 320 px."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from typing import get_args

import pytest

from oddtable import games
from oddtable.core.shipped import texts_in
from oddtable.table import content
from oddtable.table.stand_ins import SetStandIn
from oddtable.web.live.panels import PanelName
from tests.browser import Room
from tests.evening.conftest import sit  # noqa: F401
from tests.forms.steps import wait_until
from tests.scenarios.eavesdropping import WatchedEvening
from tests.stage.evenings import evening as starter_evening
from tests.words import catalogs
from tests.words.locales import PSEUDO

STEPS = 90
NARROW = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "locale": PSEUDO}
CUT_OFF = Path(__file__).with_name("cut_off.js").read_text()
READ_ALOUD = ("aria-label", "placeholder", "title", "alt", "data-confirm", "data-says", "data-by-face")
ENGLISH_WORD = re.compile(r"\b[A-Za-z]{2,}\b")
# Names, addresses, options and dice read the same in every language.
UNTRANSLATABLE = re.compile(r"Oddtable|^(English|Deutsch)$|\S+://\S+|--\w+|\b\d*d\d\S*")


class Words(HTMLParser):
    """What a page shows or reads aloud."""

    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)
        self.close()

    def handle_data(self, text):
        if self.cdata_elem not in ("script", "style"):
            self.texts.append(text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        shown = ("value",) if tag == "input" and "type" not in attributes else ()
        self.texts += filter(None, map(attributes.get, READ_ALOUD + shown))


class PseudoEvening(WatchedEvening):
    """`english` has each untranslated word, with the first text that it was seen in."""

    stand_in_pause = "0"

    def __init__(self, folder, name):
        self.english, self.typed = {}, {"Ada", "Bo", "Cy", "TV"}
        self._shipped = {text for path, texts in catalogs.wanted().items() if name in path for text in texts}
        super().__init__(folder, name, seed=1, languages=[PSEUDO])
        self.server.http.headers["accept-language"] = PSEUDO
        gm, ada, *_others, tv = self.ears
        self.ears = [gm, ada, tv]
        self.typed.update(*(ENGLISH_WORD.findall(games.load(one).title) for one in games.PACKAGES))

    def read(self, place, html):
        for text in Words(html).texts:
            for word in set(ENGLISH_WORD.findall(UNTRANSLATABLE.sub("", text))) - self.typed:
                self.english.setdefault(word, f"{place}: “{' '.join(text.split())[:80]}”")

    def _play_both(self, seat, command, **options):
        if hasattr(command, "file") and command.file:
            return  # A file's words are typed, and these would be the very words of a shipped one.
        if isinstance(command, SetStandIn):
            return  # This server's stand-ins move at once, and the tabletop would know nothing of it.
        typed = (text for text in texts_in(command) if text not in self._shipped)
        self.typed.update(*map(ENGLISH_WORD.findall, typed))
        super()._play_both(seat, command, **options)

    def _answered(self, seat, sent, response):
        self.read(f"the refusal of {sent['type']}", response.json()["detail"])

    def _judge(self):
        for ears in self.ears:
            for source, text in ears.unread:
                if source.startswith("a live frame"):
                    frame = json.loads(text)
                    for path, html in frame.get("regions", {}).items():
                        self.read(f"the region {path}", html)
                    self.read("the log", frame.get("log", ""))
                    for reply in frame.get("replies", ()):
                        self.read("an answer", reply.get("html", ""))
            ears.unread.clear()

    def look_everywhere(self):
        state, evening = self.table.state, self.evening
        about = {"character": state.cast[:1] + state.cast[-1:], "scene": state.scenes[:2]}
        for ears in self.ears[:2]:
            for name in get_args(PanelName):
                for subject in [one.id for one in about.get(name, ())] or [""]:
                    ears.listen(panel={"name": name, "id": subject})
            ears.listen(panel=None)
            for question in list(evening.bot.questions(self.table, evening.random))[:4]:
                ears.listen(question=question)
        self._judge()

    def read_the_pages(self):
        headers = {"authorization": f"Bearer {self.gm.token}"}
        sheets = [f"sheet?character={one.id}" for one in self.table.state.cast[:3]]
        ideas = [f"inspiration/{kind}" for kind in content.inspiration(self.table.game)]
        for path in ["", "story", "transcript", "rules", "guide", "recap", "faces", "sheet", *sheets, *ideas]:
            response = self.server.http.get(f"/t/{self.gm.table}/{path}", headers=headers)
            self.read(f"the page /{path}", response.raise_for_status().text)
        self.read("the host's page", self.server.as_host("GET", "/host/any/").raise_for_status().text)
        self.read("the join page", self.server.http.get(f"/t/{self.gm.table}/").text)

    def read_the_tables_own_play(self, name):
        """The lesson, and the long adventure with no GM: its first choices, and then its whole story."""

        def read_page(seat, path=""):
            headers = {"authorization": f"Bearer {seat.token}"}
            response = self.server.http.get(f"/t/{seat.table}/{path}", headers=headers)
            self.read(f"the table's own play, /{path}", response.raise_for_status().text)

        read_page(self.server.open_table(name, start="lesson"))
        host = self.server.open_table(name, start="no_gm", adventure=f"{name}-long")
        host.send("pick_character", name=host.view["ready_made"][0]["name"])
        host.send("add_stand_in")
        for _ in range(3):
            read_page(host)
            for choice in host.view["choices"][:1]:
                host.attempt("choose", key=choice["key"])
        host.send("set_stand_in")
        wait_until(lambda: host.view["story"]["ending"])
        read_page(host)
        read_page(host, "story")


def cut_off_on_phones(watched, room, sit, name):  # noqa: F811
    """Plays the starter adventure, with the GM and a player each on the narrowest phone."""
    host, people = watched.server.open_table(name, start="now"), []
    people.append(gm := sit(room, host, "GM", NARROW))
    seat, players = host.seat, []
    host.seat = lambda player: players.append(seat(player)) or players[-1]
    for step in starter_evening(name, host, 2):
        if step == "lobby":
            people.append(sit(room, players[0], "Ada", NARROW))
        for person in people:
            person.page.locator(f'body[data-version="{host.view["version"]}"]').wait_for()
            yield from (f"{person.name}, {step}: {one}" for one in person.page.evaluate(CUT_OFF))
    gm.page.locator(".tabs [data-panel=menu]").click()
    gm.page.locator("#panel [data-language]").wait_for()
    for panel in gm.page.locator("#panel [data-panel]").evaluate_all(
        "all => all.map((one) => one.dataset.panel)"
    ):
        gm.page.locator(f"#panel [data-panel={panel}]").first.dispatch_event("click")
        gm.page.locator("#panel [data-language]").wait_for(state="detached")
        yield from (f"the panel {panel}: {one}" for one in gm.page.evaluate(CUT_OFF))
        gm.page.locator("#tools [data-back]").dispatch_event("click")
        gm.page.locator("#panel [data-language]").wait_for()
    stranger = room.person("Stranger", NARROW)
    for address in (f"{room.server.url}/t/{host.table}/#invite={host.invite}", room.server.host_link):
        stranger.page.goto(address)
        stranger.page.locator("#join:visible, .home").wait_for()
        yield from (f"the way in: {one}" for one in stranger.page.evaluate(CUT_OFF))


@pytest.mark.parametrize("name", games.PACKAGES)
def test_no_english_shows_and_nothing_is_cut_off(tmp_path, chromium, sit, name):  # noqa: F811
    with PseudoEvening(tmp_path / "data", name) as watched:
        if not watched.table.table.start_now:
            watched.table.gm.load_adventure()
        for step, _ in enumerate(watched.evening.steps(STEPS)):
            if step % 40 == 10:
                watched.look_everywhere()
        watched.read_the_pages()
        if watched.table.game.autoplay:
            watched.read_the_tables_own_play(name)
        room = Room(chromium, watched.server)
        watched.callback(room.close)
        cut_off = {fault.partition(": ")[2]: fault for fault in cut_off_on_phones(watched, room, sit, name)}
    by_text = {}
    for word, text in watched.english.items():
        by_text.setdefault(text, []).append(word)
    faults = [f"untranslated: {', '.join(words[:8])}, in {text}" for text, words in by_text.items()]
    faults += [f"cut off for {fault}" for fault in cut_off.values()]
    if faults or room.errors:
        pytest.fail("\n".join(faults + room.errors), pytrace=False)
