"""Phrases that several of the log's lines share."""

from oddtable.core.messages import _, ngettext
from oddtable.games.friction.state import Sight


def successes(number: int) -> str:
    return ngettext("{count:,} success", "{count:,} successes", number)


def count_change(sight: Sight, change: int) -> str:
    before = sight.state.board.open_attempt.successes
    return _("group {before} → {after}", before=before, after=before + change)


def sees_struggle(sight: Sight) -> bool:
    """Asking marks a secret Struggle as withheld, so that the GM gets a line with the numbers."""
    return sight.state.board.struggle is not None or sight.secrets()


def struggle_change(sight: Sight, change: int) -> str:
    before = sight.state.board.known_struggle
    return _("Struggle {before} → {after}", before=before, after=before + change)
