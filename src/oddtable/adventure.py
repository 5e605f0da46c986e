"""Adventures: list those that ship, check one, or simulate it. The command line's `oddtable adventure`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from oddtable import games
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.terms import same_term, unknown_term
from oddtable.core.validation import read
from oddtable.core.values import Value
from oddtable.store.adventure_bundles import Bundle
from oddtable.store.atomic_files import cause
from oddtable.table import content
from oddtable.table.adventure_faults import refuse_faults
from oddtable.table.adventure_files import AnyAdventure
from oddtable.table.simulation import PLAYER_LIMIT, RUN_LIMIT, Counts, Simulation, Simulator, check_adventure

__all__ = ["check", "list", "simulate"]

RUNS_BETWEEN_REPORTS = 10


class Listed(Value):
    id: str
    game: str
    title: str
    scenes: int


class Adventures(Value):
    adventures: tuple[Listed, ...]


class Checked(Value):
    game: str
    title: str
    scenes: int


class Size(Value):
    players: Annotated[int, Meta(ge=1, le=PLAYER_LIMIT)]
    runs: Annotated[int, Meta(ge=1, le=RUN_LIMIT)]
    seed: int


def list() -> Adventures:  # noqa: A001
    """The shipped adventures that the table can run."""
    found = ((name, game, content.adventure(game, name)) for name, game in _shipped().items())
    return Adventures(tuple(Listed(name, game.name, one.title, len(one.scenes)) for name, game, one in found))


def check(adventure: str | Path) -> Checked:
    """Raises a Refusal that names every fault of a file, or of the shipped adventure with this id."""
    game, read = _open(adventure)
    check_adventure(game, read)
    return Checked(game.name, read.title, len(read.scenes))


def simulate(
    adventure: str | Path,
    *,
    players: int,
    runs: int = 1000,
    seed: int = 0,
    progress: Callable[[int], None] | None = None,
) -> Simulation:
    """Plays a file, or the shipped adventure with this id. `progress` is told how many runs are done."""
    size = read({"players": players, "runs": runs, "seed": seed}, Size)
    game, file = _open(adventure)
    refuse_faults(game, file)
    simulator, counts = Simulator(game, file, size.players), Counts()
    for first in range(0, size.runs, RUNS_BETWEEN_REPORTS):
        counts += simulator.count(size.seed, range(first, min(first + RUNS_BETWEEN_REPORTS, size.runs)))
        if progress:
            progress(counts.runs)
    return simulator.figures(counts)


def _shipped() -> dict[str, AnyGame]:
    playable = [game for game in map(games.load, games.PACKAGES) if game.autoplay]
    return {name: game for game in playable for name in content.shipped_adventures(game)}


def _open(adventure: str | Path) -> tuple[AnyGame, AnyAdventure]:
    """A name with no dot or slash that is no file is taken for an id."""
    file = Path(adventure)
    if isinstance(adventure, str) and adventure == file.stem and not file.is_file():
        shipped = _shipped()
        if name := same_term(adventure, shipped):
            return shipped[name], content.adventure(shipped[name], name)
        raise Refusal(unknown_term(adventure, shipped, _("There is no adventure or file called “{typed}”.")))
    try:
        with file.open("rb") as stream:
            bundle = Bundle(stream)
    except OSError as error:
        raise Refusal(_("{file} cannot be read ({cause}).", file=str(file), cause=cause(error))) from None
    return bundle.game, bundle.adventure
