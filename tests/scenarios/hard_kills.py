"""Kills a server outright, again and again, while seats at several tables send commands without a pause."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

import httpx

from oddtable import games
from tests.data.keeping import export, imported, sql
from tests.server import Server

LONGEST_BURST = 0.3


@dataclass
class Outcome:
    acknowledged: int = 0
    unanswered: int = 0
    saved_unanswered: int = 0


class Writer:
    """A seat that says numbered things, and remembers the version that each was acknowledged at."""

    def __init__(self, seat, name):
        self.seat, self.name = seat, name
        self.versions = {}
        self.under_way = Event()

    def say_next(self, http):
        text = f"{self.name}-{len(self.versions)}"
        self.versions[text] = self.say(http, text)
        return self.versions[text]

    def say(self, http, text):
        response = http.post(
            f"{self.seat.server.url}/api/tables/{self.seat.table}/commands",
            json={"type": "say", "text": text},
            headers={"authorization": f"Bearer {self.seat.token}", "idempotency-key": text},
        )
        return response.raise_for_status().json()["version"]

    def say_until_cut_off(self, http):
        try:
            while self.say_next(http):
                self.under_way.set()
        except httpx.TransportError:
            pass
        finally:
            self.under_way.set()


def survive(data, kills, seed=0):
    """Fails if anything acknowledged is lost or doubled, and otherwise gives a tally."""
    random, tally = Random(seed), Outcome()
    with (
        Server(data, env={"ODDTABLE_RATE_LIMIT": "off"}) as server,
        httpx.Client(timeout=60, trust_env=False) as http,
    ):
        gms = [server.open_table(game, start="now") for game in games.PACKAGES]
        tables = {gm: [Writer(gm.seat(name), name) for name in ("Ada", "Bo", "Cy")] for gm in gms}
        writers = [writer for seated in tables.values() for writer in seated]
        for _ in range(kills):
            with ThreadPoolExecutor(len(writers)) as pool:
                bursts = [pool.submit(writer.say_until_cut_off, http) for writer in writers]
                for writer in writers:
                    writer.under_way.wait()
                time.sleep(random.uniform(0, LONGEST_BURST))
                server.kill()
            for burst in bursts:
                burst.result()
            server.start()
            for gm, seated in tables.items():
                survived = gm.view["version"]
                for writer in seated:
                    writer.under_way.clear()
                    text, version = next(reversed(writer.versions.items()))
                    assert version <= survived, f"{text} was acknowledged, then lost."
                    assert writer.say(http, text) == version, f"{text} was sent again, and counted again."
                    tally.unanswered += 1
                    tally.saved_unanswered += writer.say_next(http) <= survived
        for gm, seated in tables.items():
            said = [(one["number"], one["lines"][0]["quote"]) for one in gm.log if one["type"] == "say"]
            assert said == sorted((at, text) for writer in seated for text, at in writer.versions.items())
            assert imported(server, export(gm)).log == gm.log
            tally.acknowledged += len(said)
    assert sql(data, "PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in server.errors.read_text()
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/kill-test", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        tally = survive(Path(folder, "data"), options.kills, options.seed)
    print(f"{options.kills} kills: {tally.acknowledged:,} commands acknowledged, none lost and none doubled.")
    print(
        f"{tally.unanswered:,} got no answer and were sent again; {tally.saved_unanswered:,} had been saved."
    )
