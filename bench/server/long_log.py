"""A table with 20,000 log entries beside one with 200, on a server that has just been restarted."""

from contextlib import closing
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from bench.server import with_oddtable
from bench.server.with_oddtable import GameTable
from oddtable import games
from oddtable.core.dice import FairDice
from oddtable.store import snapshots, tables
from oddtable.store.database import commit, connect
from oddtable.table.chat import Say
from oddtable.table.free_rolls import Roll
from oddtable.table.moves import decide

SHORT, LONG = 200, 20_000


async def measure(play: type[GameTable], data: Path, rounds: int) -> dict:
    with with_oddtable.serve(data) as server:
        warming, short, long = [await play(seed=0).open(server) for _ in range(3)]
    # Each ends one move short of a snapshot, which leaves the most to replay.
    for table, entries in ((warming, SHORT), (short, SHORT), (long, LONG)):
        _fill(data, table, (entries // snapshots.EVERY + 1) * snapshots.EVERY - 1)

    with with_oddtable.serve(data) as server:

        async def cost(work, table: GameTable, times: int = 1) -> float:
            before = server.ask("cpu_seconds")
            for _ in range(times):
                await work(table)
            return 1000 * (server.ask("cpu_seconds") - before) / times

        async def view(table: GameTable) -> None:
            table.server = server
            server.http.get(
                f"/t/{table.id}/", headers={"cookie": f"oddtable_seat={table.gm.token}"}
            ).raise_for_status()

        await view(warming)
        opening = await cost(view, long)
        for table in (short, long):
            await table.connect(server)
            await cost(play.move, table, 8)
        figures = {}
        for name, work, times in (("move", play.move, 8), ("view", view, 2)):
            costs = [[await cost(work, table, times) for table in (short, long)] for _ in range(rounds)]
            at_short, at_long = map(sum, zip(*costs, strict=True))
            figures[name] = {
                f"cpu_ms_at_{SHORT}": at_short / rounds,
                f"cpu_ms_at_{LONG}": at_long / rounds,
                "ratio": median(one_long / one_short for one_short, one_long in costs),
            }
    in_moves = opening / figures["move"][f"cpu_ms_at_{LONG}"]
    return {"game": play.game, **figures, "opening": {"cpu_ms": opening, "moves": in_moves}}


def _fill(data: Path, played: GameTable, version: int) -> None:
    """Adds talk and free rolls as the server would store them, but in one commit."""
    game, world = games.load(played.game), SimpleNamespace(dice=FairDice(), now=lambda: 0)
    commands, statements = (Say("And then what happens?"), Roll("2d6+1")), []
    with closing(connect(data)) as database:
        table = tables.load(database, played.id, game)
        while table.version < version:
            move, table = decide(game, table, table.party.seats[1], commands[table.version % 2], world)
            statements += tables.recording(played.id, game, move, table, f"filled-{move.number:08}")
        commit(database, statements)
    for page in played.seats:
        page.version = version
