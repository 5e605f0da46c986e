"""The inputs: a server with a table of each game, filled from a seed through the API."""

import subprocess
import sys
from functools import cache, cached_property
from io import BytesIO
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from string import ascii_lowercase

import tomli_w
from PIL import Image

from bench.features.rolls import OPENINGS, ROLLS
from tests.browser import Room
from tests.server import ApiSeat, Server

# At the usual size. A table has at most 30 seats, so the players grow less than tenfold.
PLAYERS, MOST_PLAYERS = 4, 24
FOES, PICTURES, MOVES, QUICK_MOVES = 4, 2, 200, 20
SCENES, SHELVED, STROKES = 5, 3, 20
PHOTO_PIXELS = 1_200_000
# Processes start from compiled modules, as they do for a user, even if this shell has that switched off.
BYTECODE = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(sys.prefix, "bench-bytecode"))}


class Club(Server):
    def __init__(self, folder: Path, chromium, games: list[str], scale: int, quick: bool) -> None:
        folder.mkdir()
        command = sys.executable, Path(__file__).with_name("watched.py")
        env = BYTECODE | {"ODDTABLE_RATE_LIMIT": "off"}
        super().__init__(folder / "data", env=env, command=command, stdin=subprocess.PIPE)
        self.folder, self.scale, self.room = folder, scale, Room(chromium, self)
        self._games, self._moves = games, scale * (QUICK_MOVES if quick else MOVES)

    def __enter__(self) -> "Club":
        self.start()
        self.tables = {game: Table(self, game, self._moves) for game in self._games}
        for table in islice(cycle(self.tables.values()), SHELVED * self.scale):
            self.shelve(table.new_adventure(SCENES))
        return self

    def shelve(self, file: str) -> str:
        return self.as_host("POST", "/api/adventures", content=file).raise_for_status().json()["id"]

    def ask(self, probe: str) -> float:
        self.process.stdin.write(f"{probe}\n".encode())
        self.process.stdin.flush()
        return next(float(line.split()[1]) for line in self.process.stdout if line.startswith(b"used:"))


class Table:
    """The starter adventure, with players, foes, pictures, strokes, and a log of talk and rolls."""

    def __init__(self, club: Club, game: str, moves: int) -> None:
        self.club, self.game, self.scale = club, game, club.scale
        self.random, self.numbers = Random(game), count(1)
        self.gm = club.open_table(game, start="now")
        self.address = f"{club.url}/t/{self.gm.table}/"
        self.player, self.rival = self.gm.seat("Player"), self.gm.seat("Rival")
        for seat in (self.player, self.rival):
            seat.send("pick_character", name=seat.view["ready_made"][0]["name"])
        self.ids = {one["seat"]: one["id"] for one in self.gm.view["cast"] if one.get("seat")}
        self.sheet = self.player.request("GET", f"/characters/{self.ids[self.player.id]}").text
        others = [self.bring_player() for _ in range(min(PLAYERS * self.scale, MOST_PLAYERS) - 2)]
        self._add_props()
        OPENINGS[game](self)
        for _ in range(STROKES * self.scale):
            self.gm.send("draw_stroke", **self.stroke())
        self._play([self.gm, self.player, self.rival, *others], moves)

    @cached_property
    def latecomer(self) -> ApiSeat:
        return self.gm.seat("Latecomer")

    @cached_property
    def exported(self) -> Path:
        file = self.club.folder / f"{self.game}.export"
        file.write_bytes(self.export())
        return file

    @cached_property
    def adventure(self) -> Path:
        file = self.club.folder / f"{self.game}.toml"
        file.write_text(self.new_adventure(SCENES * self.scale), "utf-8")
        return file

    def new_adventure(self, length: int) -> str:
        """Each scene has a foe, and leads to the next. The last has an ending for each outcome."""
        foes = [self.words(3) for _ in range(length)]
        goal = {} if self.game == "friction" else {"successes": 2, "failures": 2}
        scenes = [
            {"title": self.words(3), "text": self.words(40), "characters": [foe], "goal": goal}
            for foe in foes
        ]
        scenes[-1]["outcomes"] = [{"when": when, "ending": when} for when in ("won", "lost")]
        return tomli_w.dumps(
            {
                "game": self.game,
                "title": self.words(3),
                "characters": [{"name": foe} for foe in foes],
                "scenes": scenes,
                "endings": [{"title": "won", "good": True}, {"title": "lost"}],
            }
        )

    def preparing(self) -> ApiSeat:
        """The GM of a new table, which has an adventure that no other has, and no players."""
        gm = self.club.open_table(self.game)
        gm.send("load_adventure", file=self.new_adventure(SCENES * self.scale))
        return gm

    def stroke(self) -> dict:
        """For the picture that is on the stage."""
        points = [[self.random.randrange(10_000), self.random.randrange(10_000)] for _ in range(30)]
        return {"canvas": self.canvas, "points": points}

    @property
    def canvas(self) -> str:
        return next((one["id"] for one in self.gm.view["scenes"] if one["status"] == "open"), "blank")

    def export(self) -> bytes:
        return self.club.as_host("GET", f"/api/tables/{self.gm.table}/export").raise_for_status().content

    def words(self, number: int) -> str:
        lengths = self.random.choices(range(2, 9), k=number)
        return " ".join("".join(self.random.choices(ascii_lowercase, k=length)) for length in lengths)

    def bring_player(self) -> ApiSeat:
        seat = self.gm.seat(self.words(2))
        seat.send("import_character", file=self.sheet)
        self.gm.send("approve_character", seat=seat.id)
        return seat

    def guest(self) -> str:
        """A name to join by. The last guest is first shown out, so that the table never fills."""
        for seat in self.gm.view["seats"]:
            if seat["name"].startswith("Guest"):
                self.gm.send("remove_seat", seat=seat["id"])
        return f"Guest {next(self.numbers)}"

    def upload(self, picture: bytes) -> str:
        return self.gm.request("POST", "/pictures", content=picture).raise_for_status().json()["picture"]

    def _add_props(self) -> None:
        for _ in range(FOES * self.scale):
            self.gm.send("add_character", sheet={"name": self.words(2)}, hidden=self.random.random() < 0.5)
        for seed in range(PICTURES * self.scale):
            self.picture = self.upload(photo(PHOTO_PIXELS // 10, seed))
            self.gm.send("add_handout", title=self.words(2), text=self.words(40), picture=self.picture)

    def _play(self, seats: list[ApiSeat], moves: int) -> None:
        usual_roll, version = next(iter(ROLLS[self.game].values())), 0
        while version < moves:
            seat, luck = self.random.choice(seats), self.random.random()
            if luck < 0.05:
                version = usual_roll(self).send()
            elif luck < 0.45:
                version = seat.send("roll", dice="3d6+1", secret=luck < 0.1)
            else:
                version = seat.send("say", text=self.words(self.random.randint(3, 25)))


@cache
def photo(pixels: int, seed: int = 0) -> bytes:
    """A JPEG of blurred noise, which packs about as well as a photograph."""
    width, height = round((pixels * 4 / 3) ** 0.5), round((pixels * 3 / 4) ** 0.5)
    coarse = width // 12, height // 12
    noise = Image.frombytes("RGB", coarse, Random(seed).randbytes(3 * coarse[0] * coarse[1]))
    file = BytesIO()
    noise.resize((width, height)).save(file, "JPEG", quality=85)
    return file.getvalue()
