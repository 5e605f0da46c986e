"""What a new Judge is told at each step of a lesson's first scene."""

from oddtable.core.messages import _
from oddtable.games.freaks.state import Sight, Temptation


def coach(sight: Sight) -> str | None:
    state = sight.state
    board, progress = state.board, state.progress
    if any(one.status == "played" for one in state.scenes):
        return None
    if state.open_scene is None:
        return _("You are the Judge, and stand-ins play two freaks. Read the introduction aloud, then begin.")
    if progress.result:
        return _("The table has done the counting. Tell them what comes of it, and you know how to judge.")
    if any(isinstance(one, Temptation) for one in board.requests):
        return _("Giving in takes a black stone. Resisting is a roll for a white one.")
    if board.pending:
        return _("The player may add assets or a stone, and then rolls two dice.")
    if not (progress.successes or progress.failures):
        return _("Ask what a freak does. Open the roll that fits, and tap one of their skills.")
    if not board.so_far.temptations:
        return _("Now the heart of the game: wake a freak’s monster. Read a temptation aloud, and tap it.")
    return _(
        "A stone of either colour helps a later roll. Call on each freak in turn until the scene is decided."
    )
