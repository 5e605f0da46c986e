"""Every shipped game has the same layout, so that whoever knows one can find their way in the next."""

from importlib.resources import files

import pytest

from oddtable.games import PACKAGES, WITH_VERBS

MODULES = {"__init__.py", "game.py", "rules.py", "house_rules.py", "sheet.py", "state.py"}
FOLDERS = {"play", "views", "templates", "static", "content"}
FOR_VERBS = {"verbs.py", "probability"}
OPTIONAL = {"sheet_file.py"}
VIEWS = {"board.py", "player.py", "gm.py", "odds.py", "log.py"}

pytestmark = pytest.mark.parametrize("package", PACKAGES.values(), ids=PACKAGES)


def names_in(folder):
    return {entry.name for entry in folder.iterdir() if not entry.name.startswith((".", "__pycache__"))}


def test_a_games_folder_has_the_same_entries_as_every_other(package):
    names = names_in(files(package))
    has_verbs = package.rpartition(".")[2] in WITH_VERBS
    assert names - OPTIONAL == MODULES | FOLDERS | (FOR_VERBS if has_verbs else set())
    assert len(names) <= 14


def test_a_games_views_have_the_same_names_as_every_others(package):
    assert names_in(files(package) / "views") >= VIEWS
