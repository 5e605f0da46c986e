"""boardgame.io's server, played through the Socket.IO messages that its browser client sends."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from msgspec import json

from bench.server.line import Line
from bench.server.load import Table
from bench.server.process import Process

PEER = Path(__file__).with_name("peer")
NPM_INSTALL = ("install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund")
EVENT = b"42/table,"


def install() -> None:
    npm = shutil.which("npm")
    if not (npm and shutil.which("node")):
        sys.exit(
            "This benchmark runs boardgame.io, which needs Node.js and npm. Install them, and try again."
        )
    if not (PEER / "node_modules" / "node-persist").exists():
        subprocess.run([npm, *NPM_INSTALL], cwd=PEER, stdout=sys.stderr, check=True)


def serve(files: Path | None = None) -> Process:
    env = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}
    return Process(["node", "server.js", *([files] if files else [])], cwd=PEER, env=env)


class Client(Line):
    def __init__(self, match: str, player: dict) -> None:
        super().__init__()
        self.match, self.player, self.credentials = match, player["playerID"], player["playerCredentials"]
        self.state = None

    def emit(self, *event: object) -> None:
        self.send(EVENT + json.encode(event))

    def receive(self, message: bytes) -> None:
        if message.startswith(EVENT):
            name, _, data, *_ = json.decode(message[len(EVENT) :])
            self.state = data if name == "update" else data["state"] if name == "sync" else self.state
        elif message.startswith(b"0"):
            self.send(b"40/table,")
        elif message.startswith(b"40/table"):
            self.emit("sync", self.match, self.player, self.credentials, 5)
        elif message == b"2":
            self.send(b"3")


class Match(Table):
    async def open(self, server: Process) -> "Match":
        match = server.http.post("/games/table/create", json={"numPlayers": 5}).json()["matchID"]
        self.seats = []
        for number in range(5):
            joining = {"playerID": str(number), "playerName": f"Player {number}"}
            seat = Client(match, server.http.post(f"/games/table/{match}/join", json=joining).json())
            await seat.connect(server.port, "/socket.io/?EIO=4&transport=websocket")
            await seat.until(lambda seat=seat: seat.state)
            self.seats.append(seat)
        return self

    async def move(self) -> None:
        """The GM calls for an attack, and the player rolls it."""
        actor = self.commands // 2 % 4
        await self._send(self.seats[0], "call", actor, (actor + 1) % 4)
        await self._send(self.seats[1 + actor], "roll")

    async def _send(self, seat: Client, command: str, *arguments: int) -> None:
        before = seat.state["_stateID"]
        move = {"type": command, "args": arguments, "playerID": seat.player, "credentials": seat.credentials}
        seat.emit("update", {"type": "MAKE_MOVE", "payload": move}, before, seat.match, seat.player)
        self.commands += 1
        for one in self.seats:
            await one.until(lambda one=one: one.state["_stateID"] > before)
