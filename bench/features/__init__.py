"""Every feature through each interface that offers it, at the usual size and at ten times that."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from bench.features import in_chromium, in_python, on_command_line, over_http
from bench.features.browsers import caught_up
from bench.features.club import Club
from bench.features.drawing import frames_a_second
from bench.features.feature import Feature
from bench.features.first_visit import first_visit
from bench.features.report import show
from oddtable.games import PACKAGES
from tests.browser import launch

__all__ = ["measure", "measure_browser", "show"]

FEATURES = [*on_command_line.FEATURES, *in_python.FEATURES, *over_http.FEATURES, *in_chromium.FEATURES]
SIZES = {"usual": 1, "tenfold": 10}
QUICK = {"odds", "dice: odds, keep", "attack", "split slider"}
QUICK_GAME = "frankengame"
# A cost is flagged once it is this many times what the job allows, and over it by more than noise.
SLACK = 1.5
NOISE = {"cpu_ms": 2, "mb": 1}


def measure(quick: bool) -> dict:
    with _clubs(SIZES, quick) as clubs:
        usual = clubs["usual"]
        visits = _visits(usual)
        rows = [_with_growth(one, _row(one, clubs, quick)) for one in _chosen(FEATURES, usual, quick)]
        return {
            "features": rows,
            "verbs_over_icepool": on_command_line.verbs_over_icepool(usual.tables, 1 if quick else 5),
            "visits": visits,
            "frames_a_second": frames_a_second(usual.tables[QUICK_GAME]),
        }


def measure_browser(quick: bool) -> dict:
    with _clubs({"usual": 1}, quick) as clubs:
        usual, taps = clubs["usual"], [one for one in FEATURES if one.meter is in_chromium.TAP]
        return {
            "visits": _visits(usual),
            "features": [_row(one, clubs, quick) for one in _chosen(taps, usual, quick)],
            "frames_a_second": frames_a_second(usual.tables[QUICK_GAME]),
        }


@contextmanager
def _clubs(sizes: dict[str, int], quick: bool) -> Iterator[dict[str, Club]]:
    games = [QUICK_GAME] if quick else list(PACKAGES)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        chromium = launch(stack.enter_context(sync_playwright()))
        yield {
            size: stack.enter_context(Club(folder / size, chromium, games, scale, quick))
            for size, scale in sizes.items()
        }


def _chosen(features: list[Feature], club: Club, quick: bool) -> list[Feature]:
    """Whatever adds to a table goes last, so that the rest find it at its stated size."""
    chosen = [one for one in features if one.game in club.tables and (one.name in QUICK or not quick)]
    return sorted(chosen, key=lambda one: one.adds)


def _visits(club: Club) -> dict:
    for table in club.tables.values():
        caught_up(table, table.player)  # Whoever invites has had the server compile the game's templates.
    return {
        game: first_visit(table, slow_link=False) | {"slow_link": first_visit(table, slow_link=True)}
        for game, table in club.tables.items()
    }


def _row(feature: Feature, clubs: dict[str, Club], quick: bool) -> dict:
    """Medians of runs that alternate between the sizes, so that a busy moment falls on both."""
    tables = {size: club.tables[feature.game] for size, club in clubs.items()}
    rounds = 1 if quick else feature.meter.rounds
    runs = [{size: feature.run(table) for size, table in tables.items()} for _ in range(rounds)]
    return {"feature": feature.name, "game": feature.game, "interface": feature.meter.interface} | {
        size: {name: median_low(run[size][name] for run in runs) for name in runs[0][size]}
        | {"first_ms": runs[0][size]["ms"], **feature.weigh(table)}
        for size, table in tables.items()
    }


def _with_growth(feature: Feature, row: dict) -> dict:
    allowed = {cost: SLACK * feature.job * row["usual"][cost] + noise for cost, noise in NOISE.items()}
    outgrown = [cost for cost, most in allowed.items() if row["tenfold"][cost] > most]
    return row | {"job": feature.job, "outgrows_its_job": outgrown}
