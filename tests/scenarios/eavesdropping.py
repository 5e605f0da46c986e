"""A random evening, played on a tabletop that knows its secrets and, move for move, at a real server."""

import json
import re
import sys
from contextlib import ExitStack
from itertools import cycle, product
from typing import get_args

import msgspec
from starlette.routing import Route

from oddtable import Refusal, to_json
from oddtable.core.values import art_key
from oddtable.table.content import shipped_adventures, starter_adventure
from oddtable.table.game_files import read_adventure
from oddtable.web.app import API, PAGES
from oddtable.web.live.panels import PanelName
from tests.api.wire import line_of, picture, upload
from tests.contract.random_play import WORD, Evening
from tests.server import ApiSeat, Server
from tests.words import locales

ROUTES = [route for route in API + PAGES if isinstance(route, Route)]
LAZY = re.compile(r'data-region="([^"]*)" data-lazy')
WITH_SEEDED_DICE = (
    "from random import Random; from oddtable.core.dice import FairDice;"
    "from oddtable.host.live_table import LiveTable; LiveTable.dice = FairDice(Random({seed}));"
    "from oddtable.host import simulations; simulations.RUNS = 1;"
    "from oddtable.cli.main import main; main()"
)


class Ears:
    """All that the server sends to one seat, or to a GM who is `looking_as` someone."""

    def __init__(self, seat, line, looking_as, language):
        self.seat, self.line, self.looking_as, self.language = seat, line, looking_as, language
        self.query = {"as": looking_as} if looking_as else {}
        self.unread, self.heard, self.reached = [], set(), set()
        self.kept_from, self.let_in_on = set(), set()
        self.folds = {}

    def fetch(self, route, values, queries):
        path = route.path_format.format(**values)
        headers = {"authorization": f"Bearer {self.seat.token}", "accept": "text/html"}
        headers["accept-language"] = self.language
        for method, query in product(
            route.methods - {"HEAD"}, [{}, *queries.get(path.rpartition("/")[2], ())]
        ):
            response = self.seat.server.http.request(method, path, params=self.query | query, headers=headers)
            self.unread.append((f"{method} {path}", f"{response.headers} {response.text}"))
            if not response.is_error or response.status_code == 401:
                self.reached.add(route.path)
            if response.headers.get("content-type") == "image/webp":
                self.unread.append((f"the picture at {path}", path))

    def listen(self, **message):
        """It opens every fold that it hears of."""
        self.line.request(**message)
        folds = {
            f"{path}/{key}": True
            for frame in self.line.heard
            for path, html in json.loads(frame).get("regions", {}).items()
            for key in LAZY.findall(html)
        }
        self.unread += [(f"a live frame {message}", frame.decode()) for frame in self.line.heard]
        self.line.heard.clear()
        if folds.keys() - self.folds.keys():
            self.folds |= folds
            self.listen(folds=self.folds)


class WatchedEvening(ExitStack):
    """The seats take the `languages` in turn."""

    stand_in_pause = "3600"  # The tabletop would know nothing of a move that the server made by itself.

    def __init__(self, folder, name, seed, languages=("en", *locales.TRANSLATED)):
        super().__init__()
        command = (sys.executable, "-c", locales.prelude() + WITH_SEEDED_DICE.format(seed=seed))
        env = {"ODDTABLE_RATE_LIMIT": "off", "ODDTABLE_STAND_IN_PAUSE": self.stand_in_pause}
        self.server = self.enter_context(Server(folder, env=env, command=command))
        self.evening = Evening(name, seed)
        self.table = table = self.evening.table
        self.gm = self.server.open_table(name, start="now" if table.table.start_now else "own")
        seats = [self.gm, *(self.gm.seat(player.seat.name) for player in table.players)]
        self.seats = {seat.id: seat for seat in seats}
        self.ears, self.stand_ins, self.pictures, self.planted = [], {}, [], []
        self._play, table.play = table.play, self._play_both

        table.gm.add_seat(name="TV", role="screen")
        screen = self.gm.request("POST", "/seats", json={"invite": self.gm.view["seats"][-1]["link"]}).json()
        seats.append(ApiSeat(self.server, self.gm.table, None, screen["seat"], screen["token"]))
        listeners = [*product(seats, [None]), (self.gm, seats[1].id), (self.gm, "screen")]
        for (seat, other), language in zip(listeners, cycle(languages)):
            line = self.enter_context(line_of(seat, f"?as={other}" if other else "", language))
            self.ears.append(Ears(seat, line, other, language))
            self.plant(seat.token, seat.id, gm=False)

    def plant(self, text, *seats, gm=True):
        """Follows a secret that is not a marker word, such as a number or a key."""
        self.stand_ins[text] = self.table.word()
        self.planted.append((self.stand_ins[text], seats, gm))

    def _play_both(self, seat, command):
        sent = msgspec.to_builtins(command, enc_hook=str)
        if sent.get("picture"):
            self.pictures.append(upload(self.gm, picture()))
            self.stand_ins[self.pictures[-1]], sent["picture"] = sent["picture"], self.pictures[-1]
        sender = self.gm if seat.held else self.seats.get(seat.id, self.gm)
        response = sender.request(
            "POST", "/commands", json=({"acting_for": seat.id} if seat.held else {}) | sent
        )
        try:
            self._play(seat, command)
        except Refusal:
            assert response.is_client_error
            self._answered(sender, sent, response)
            raise
        assert response.json() == {"version": self.table.table.version}
        seats = {one.id: one for one in self.table.table.party.seats}
        removed = {one.id for one in seats.values() if one.removed}
        self.ears = [ears for ears in self.ears if not removed & {ears.seat.id, ears.looking_as}]
        self.ears = [ears for ears in self.ears if not seats[ears.seat.id].held]  # Their phone is signed out.
        for ears in self.ears:
            ears.listen()
        self._judge()

    def _answered(self, seat, sent, response):
        """An answer may quote what it was sent."""
        quoted = set(WORD.findall(to_json(sent)))
        text = WORD.sub(lambda word: "" if word[0] in quoted else word[0], response.text)
        for ears in self.ears:
            if ears.seat is seat and not ears.looking_as:
                ears.unread.append((f"the answer to {sent}", text))

    def simulate(self):
        """Each seat asks for a simulation, which needs an adventure with no faults. It names a secret."""
        table = self.table
        if scenes := table.state.scenes:
            table.gm.edit_scene(scene=scenes[-1].id, title=table.word())
        else:
            table.gm.add_scene(title=table.word())
        [route] = [one for one in ROUTES if one.path.endswith("/simulation")]
        for ears in self.ears:
            ears.fetch(route, {"id": self.gm.table}, {"simulation": [{"players": 1}]})
        self._judge()

    def pry(self):
        """Each seat asks for every address, panel and question, about everything at the table."""
        state, random = self.table.state, self.evening.random
        hidden_first = sorted(state.cast, key=lambda one: not one.hidden)
        characters = [one.id for one in hidden_first[:2] + hidden_first[-1:]]
        scenes = [one.id for one in state.scenes[-2:]]
        kinds = list(self.evening.bot.questions(self.table, random))
        values = {"id": [self.gm.table], "character": characters, "picture": self.pictures, "kind": ["names"]}
        game = self.table.game
        backdrop = art_key(read_adventure(game, starter_adventure(game)).scenes[0].title)
        values["key"] = [backdrop, *(one.face_key for one in hidden_first[:1])]
        values["adventure"] = list(shipped_adventures(game))[:1]
        queries = {
            "adventure": [{"pictures": "true"}],
            "simulation": [{"players": 1}],
            "log": [{"before": 10**9}, {"limit": 1000}],
            "transcript": [{"format": "html"}],
            "sheet": [{"character": one} for one in characters],
        }
        about = {"character": characters, "scene": scenes}
        for ears in self.ears:
            for route in ROUTES:
                for chosen in product(*(values[name] for name in route.param_convertors)):
                    ears.fetch(route, dict(zip(route.param_convertors, chosen, strict=True)), queries)
            for name in get_args(PanelName):
                for subject in about.get(name, [""]):
                    ears.listen(panel={"name": name, "id": subject})
            for question in random.sample(kinds, min(3, len(kinds))):
                ears.listen(question=question)
                response = ears.seat.request("POST", "/questions", json=question, params=ears.query)
                ears.unread.append((f"the answer to {question}", response.text))
        self._judge()

    def _judge(self):
        """A secret stays one when it is deleted. It ends only by lying in the open on the table."""
        secrets = [*self.evening.secrets(), *self.planted]
        on_the_table = set(WORD.findall(to_json(self.table.table.play.state) + to_json(self.table.gm.view)))
        markers = re.compile("|".join([WORD.pattern, *map(re.escape, self.stand_ins)]))
        for ears in self.ears:
            eyes = {ears.seat.id, ears.looking_as or ears.seat.id}
            barred = {
                word
                for (word, seats, gm), one in product(secrets, eyes)
                if one not in seats and not (gm and one == self.gm.id)
            }
            ears.let_in_on |= on_the_table - barred
            ears.kept_from = (ears.kept_from | barred) - ears.let_in_on
            for source, text in ears.unread:
                found = {self.stand_ins.get(marker, marker) for marker in markers.findall(text)}
                learnt = found & ears.kept_from
                assert not learnt, f"{sorted(eyes)} learnt {sorted(learnt)} from {source}"
                ears.heard |= found
            ears.unread.clear()
