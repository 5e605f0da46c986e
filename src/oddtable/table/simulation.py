"""Plays an adventure with no GM and only stand-ins, through the real rules, and counts how it goes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.dice import Dice, seeded
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.seats import Seat
from oddtable.core.story import LOSSES, Ending
from oddtable.core.values import Value, find
from oddtable.table.adventure_faults import refuse_faults
from oddtable.table.adventure_files import AnyAdventure
from oddtable.table.autoplay import next_move
from oddtable.table.creation import HOST, OpenTable
from oddtable.table.moves import check_sender, events_of
from oddtable.table.stand_ins import AddStandIn, SetStandIn
from oddtable.table.table import AnyTable, TableContext, bare_table

PLAYER_LIMIT = 5
RUN_LIMIT = 100_000
MOVES_IN_A_SCENE = 2_000
CHECKED_RUNS = range(2)


class SceneFigures(Value):
    """`played` is the share of runs that reach it. The other figures are means over those runs."""

    title: str
    played: float
    rounds: float
    moves: float
    failed: float


class EndingFigures(Value):
    title: str
    good: bool
    chance: float


class Simulation(Value):
    """`win` is the share of runs that reach a good ending or, where there are none, win the last scene."""

    players: int
    runs: int
    win: float
    endings: tuple[EndingFigures, ...]
    scenes: tuple[SceneFigures, ...]


@dataclass
class Counts:
    """Totals over some runs. Scenes and endings go by their ids, which every run has the same."""

    runs: int = 0
    wins: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    played: Counter[str] = field(default_factory=Counter)
    rounds: Counter[str] = field(default_factory=Counter)
    moves: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: Self) -> Self:
        return type(self)(
            *(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )


class Simulator:
    """Plays an adventure that has no faults. It writes no log, since nobody would read it.

    It is also the `World` that its commands are decided in.
    """

    dice: Dice = seeded(0)
    claims = ()

    def __init__(
        self, game: AnyGame, adventure: AnyAdventure, players: int, rules: dict[str, Any] | None = None
    ) -> None:
        self.game, self.players = game, players
        table = self._after(
            bare_table(game), HOST, OpenTable(rules=rules, start="no_gm", adventure=adventure)
        )
        host = table.party.players[0]
        for _seat in range(players - 1):
            table = self._after(table, host, AddStandIn())
        self.start = self._after(table, host, SetStandIn())

    def now(self) -> int:
        return 0

    def recall(self, version: int) -> AnyTable:
        raise NotImplementedError  # Stand-ins never undo.

    def has_picture(self, picture: str) -> bool:
        return False

    def evening(self, seed: int, run: int) -> Iterator[AnyTable]:
        """The table after each move of one run. Each run has its own seed, so any process can play it."""
        self.dice, table = seeded(f"{seed} {run}"), self.start
        while move := next_move(self.game, table, self.dice):
            table = self._after(table, *move)
            yield table

    def count(self, seed: int, runs: range) -> Counts:
        counts = Counts(len(runs))
        for run in runs:
            self._count_evening(counts, seed, run)
        return counts

    def figures(self, counts: Counts) -> Simulation:
        def ending(one: Ending) -> EndingFigures:
            return EndingFigures(one.title, one.good, counts.endings[one.id] / counts.runs)

        state, scenes = self.start.play.state, []
        for one in state.scenes:
            played = counts.played[one.id]
            means = (
                totals[one.id] / (played or 1) for totals in (counts.rounds, counts.moves, counts.failed)
            )
            scenes.append(SceneFigures(one.title, played / counts.runs, *means))
        endings = tuple(map(ending, state.endings))
        return Simulation(self.players, counts.runs, counts.wins / counts.runs, endings, tuple(scenes))

    def _count_evening(self, counts: Counts, seed: int, run: int) -> None:
        table, moves, decided = self.start, Counter[str | None](), set[str]()
        for table in self.evening(seed, run):
            progress = table.play.state.progress
            moves[progress.scene] += 1
            if moves[progress.scene] > MOVES_IN_A_SCENE:
                raise self._dead_end(table)
            if progress.scene and progress.result and progress.scene not in decided:
                decided.add(progress.scene)
                counts.played[progress.scene] += 1
                counts.rounds[progress.scene] += progress.round
                counts.moves[progress.scene] += moves[progress.scene]
                counts.failed[progress.scene] += progress.result in LOSSES
        state = table.play.state
        if ending := state.progress.ending:
            counts.endings[ending.id] += 1
            counts.wins += ending.good
        elif not state.endings and all(one.status == "played" for one in state.scenes):
            counts.wins += state.progress.result not in (None, *LOSSES)
        else:
            raise self._dead_end(table)

    def _dead_end(self, table: AnyTable) -> Refusal:
        state = table.play.state
        scene = find(state.scenes, state.progress.scene)
        title = scene.title if scene else state.premise.title
        return Refusal(_("With no GM, the story cannot get past “{title}”.", title=title))

    def _after(self, table: AnyTable, seat: Seat, command: Command) -> AnyTable:
        check_sender(self.game, seat, command.by)
        context = TableContext(self.game, table, seat, self.dice, self)
        for _event in events_of(context, command):
            pass
        return replace(context.table, version=table.version + 1)


def check_adventure(game: AnyGame, adventure: AnyAdventure) -> None:
    """Refuses one with any fault in its shape, or that stand-ins cannot play to its end."""
    refuse_faults(game, adventure)
    if game.autoplay:
        for players in (1, PLAYER_LIMIT):
            Simulator(game, adventure, players).count(0, CHECKED_RUNS)
