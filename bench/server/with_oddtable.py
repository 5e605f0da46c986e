"""Oddtable's server, played over the live connection that its pages use."""

import html
import os
import re
import sys
from collections import Counter
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import Self

from msgspec import json

from bench.server.line import Line
from bench.server.load import Table
from bench.server.process import Process

HOST_KEY = "a-key-for-the-benchmark-alone"
_keys, _names, _seeds = count(), count(1), count()


def serve(data: Path) -> Process:
    options = ["serve", "--no-browser", "--port", "0", "--data", data]
    env = {**os.environ, "ODDTABLE_HOST_KEY": HOST_KEY, "ODDTABLE_RATE_LIMIT": "off"}
    return Process([sys.executable, Path(__file__).with_name("probed.py"), *options], env=env)


class Page(Line):
    """It holds the regions as sent, and the `folds` that it has reported."""

    def __init__(self, seat: str, token: str) -> None:
        super().__init__()
        self.seat, self.token = seat, token
        self.version = 0
        self.regions: dict[str, str] = {}
        self.folds: dict[str, bool] = {}
        self.replies: dict[str, dict] = {}

    def receive(self, message: bytes) -> None:
        frame = json.decode(message)
        self.version = frame["version"]
        self.regions |= frame.get("regions", {})
        self.replies |= {reply["key"]: reply for reply in frame.get("replies", ())}

    async def request(self, **message: object) -> None:
        key = f"page-{next(_keys):08}"
        self.send(json.encode({"key": key, **message}))
        await self.until(lambda: key in self.replies)
        if problem := self.replies.pop(key).get("problem"):
            raise RuntimeError(f"{message} was refused: {problem['detail']}")

    async def ask(self, question: str, /, **fields: object) -> None:
        await self.request(question={"type": question, **fields})

    async def set_folds(self, folds: dict[str, bool]) -> None:
        self.folds |= folds
        await self.request(folds=self.folds)

    def form(self, command: str) -> dict | None:
        """The fixed fields of the form for this command, if the page asks for it."""
        found = re.search(f'data-command="{command}"\\s+data-fixed="([^"]*)"', self._shown("prompt"))
        return found and json.decode(html.unescape(found[1]))

    def _shown(self, path: str) -> str:
        """The HTML of a region, and then that of the regions which it now has a place for."""
        own = self.regions.get(path, "")
        return own + "".join(self._shown(f"{path}/{key}") for key in re.findall('data-region="([^"]*)"', own))


class GameTable(Table):
    """The starter adventure, and four players with ready-made characters. Each game says how it is played.

    The GM has a laptop. The players have phones, on the Now tab, where no sheet is in sight.
    `moves` counts each player's moves since they were last replenished.
    """

    game: str
    seats: list[Page]

    def __init__(self, seed: int | None = None) -> None:
        self._chance = Random(next(_seeds) if seed is None else seed)

    async def prepare(self) -> None:
        """Gets from there to where dice are rolled."""

    async def replenish(self, player: Page) -> None:
        """Gives back what rolls have used up, when this player's next roll needs it."""
        raise NotImplementedError

    async def roll(self, player: Page) -> bool:
        """Sends all that the pages send for one roll, and tells whether it changed a sheet."""
        raise NotImplementedError

    async def largest_rolls(self) -> None:
        """Makes the game's costliest rolls, if they are of another kind than those of `roll`."""

    async def open(self, server: Process) -> Self:
        self.server = server
        opened = self._call("POST", "/api/tables", HOST_KEY, {"game": self.game, "start": "now"})
        self.id, self._invite, self.gm = opened["id"], opened["invite"], Page(opened["seat"], opened["token"])
        self.seats = [self.gm]
        self.players = [self.join() for _ in range(4)]
        self._turns, self.moves = cycle(self.players), Counter()
        # Tables differ in their characters and ids, so that none lives off what was drawn for another.
        for _ in range(self._chance.randrange(5)):
            self.post(self.gm, "say", text="Is everyone here?")
        sheets = self._chance.sample(self.view(self.players[0])["ready_made"], 4)
        for player, sheet in zip(self.players, sheets, strict=True):
            self.post(player, "pick_character", name=sheet["name"])
        self.characters = {one["seat"]: one for one in self.view(self.gm)["cast"] if one.get("seat")}
        await self.connect(server)
        await self.prepare()
        await self.caught_up()
        return self

    async def connect(self, server: Process) -> None:
        self.server = server
        for page in self.seats:
            await self.open_page(page)

    async def open_page(self, page: Page) -> None:
        page.regions.clear()
        path = f"/t/{self.id}/live?after={page.version}"
        await page.connect(self.server.port, path, cookie=f"oddtable_seat={page.token}")
        await page.until(lambda: page.regions)
        if page is not self.gm:
            await page.set_folds({f"cast/{one['id']}/sheet": False for one in self.characters.values()})

    def join(self) -> Page:
        joining = {"invite": self._invite, "name": f"Player {next(_names)}"}
        self.seats.append(Page(**self._call("POST", f"/api/tables/{self.id}/seats", "-", joining)))
        return self.seats[-1]

    def post(self, page: Page, command: str, /, **fields: object) -> None:
        """Sends a command over HTTP, to set the table up."""
        self._call("POST", f"/api/tables/{self.id}/commands", page.token, {"type": command, **fields})

    async def move(self) -> None:
        while True:
            player = next(self._turns)
            await self.replenish(player)
            await self.caught_up()
            changed = await self.roll(player)
            await self.caught_up()
            if changed:
                self.moves[player] += 1
                return

    async def send(self, page: Page, command: str, /, **fields: object) -> None:
        self.commands += 1
        await page.request(command={"type": command, **fields})

    async def answer(self, page: Page, command: str, /, **fields: object) -> None:
        """Waits for the page to show this command's form, and sends it."""
        await page.until(lambda: page.form(command) is not None)
        await self.send(page, command, **page.form(command), **fields)

    def view(self, page: Page) -> dict:
        return self._call("GET", f"/api/tables/{self.id}", page.token)

    @property
    def version(self) -> int:
        return max(page.version for page in self.seats)

    async def caught_up(self) -> None:
        version = self.version
        for page in self.seats:
            await page.until(lambda page=page: page.version >= version)

    def _call(self, method: str, path: str, secret: str, body: dict | None = None) -> dict:
        response = self.server.http.request(
            method, path, json=body, headers={"authorization": f"Bearer {secret}"}
        )
        return response.raise_for_status().json()
