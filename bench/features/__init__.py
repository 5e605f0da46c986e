"""Every feature through each interface that offers it, at the usual size and at ten times that."""

from contextlib import ExitStack
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from bench.features import in_chromium, in_python, on_command_line, over_http
from bench.features.club import Club
from bench.features.feature import Feature
from bench.features.report import show
from oddtable.games import PACKAGES
from tests.browser import launch

__all__ = ["measure", "show"]

FEATURES = [*on_command_line.FEATURES, *in_python.FEATURES, *over_http.FEATURES, *in_chromium.FEATURES]
SIZES = {"usual": 1, "tenfold": 10}
QUICK = {"odds", "dice: odds, keep", "attack", "split slider"}
QUICK_GAME = "frankengame"
# A cost is flagged once it is this many times what the job allows, and over it by more than noise.
SLACK = 1.5
NOISE = {"cpu_ms": 2, "mb": 1}


def measure(quick: bool) -> dict:
    games = [QUICK_GAME] if quick else list(PACKAGES)
    features = [one for one in FEATURES if one.game in games and (one.name in QUICK or not quick)]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        chromium = launch(stack.enter_context(sync_playwright()))
        clubs = {
            size: stack.enter_context(Club(folder / size, chromium, games, scale, quick))
            for size, scale in SIZES.items()
        }
        first_pages = {game: in_chromium.first_page_kb(clubs["usual"].tables[game]) for game in games}
        # Whatever adds to a table goes last, so that the rest find it at its stated size.
        rows = [_row(one, clubs, quick) for one in sorted(features, key=lambda one: one.adds)]
        return {
            "features": rows,
            "verbs_over_icepool": on_command_line.verbs_over_icepool(
                clubs["usual"].tables, 1 if quick else 5
            ),
            "first_page_kb": first_pages,
        }


def _row(feature: Feature, clubs: dict[str, Club], quick: bool) -> dict:
    """Medians of runs that alternate between the sizes, so that a busy moment falls on both."""
    tables = {size: club.tables[feature.game] for size, club in clubs.items()}
    rounds = 1 if quick else feature.meter.rounds
    runs = [{size: feature.run(table) for size, table in tables.items()} for _ in range(rounds)]
    usual, tenfold = (
        {name: median_low(run[size][name] for run in runs) for name in runs[0][size]} | feature.weigh(table)
        for size, table in tables.items()
    )
    return {
        "feature": feature.name,
        "game": feature.game,
        "interface": feature.meter.interface,
        "usual": usual,
        "tenfold": tenfold,
        "job": feature.job,
        "outgrows_its_job": [
            cost for cost, noise in NOISE.items() if tenfold[cost] > SLACK * feature.job * usual[cost] + noise
        ],
    }
