"""The list of games. Each is imported only when it is wanted."""

from importlib import import_module
from typing import TYPE_CHECKING

from oddtable.core.messages import _
from oddtable.core.terms import choose_term

if TYPE_CHECKING:
    from oddtable.core.game import AnyGame

PACKAGES = {
    "frankengame": "oddtable.games.frankengame",
    "freaks": "oddtable.games.freaks",
    "friction": "oddtable.games.friction",
    "other": "oddtable.games.other",
}
WITH_VERBS = tuple(name for name in PACKAGES if name != "other")
"""The dice of any other game are rolled by `oddtable.dice`."""


def load(name: str) -> "AnyGame":
    """The game of this name, however it is capitalised or punctuated."""
    package = PACKAGES[choose_term(name, PACKAGES, _("There is no game called “{typed}”."))]
    game: AnyGame = import_module(f"{package}.game").GAME
    return game
