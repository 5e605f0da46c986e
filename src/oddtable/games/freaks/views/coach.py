"""What a new Judge is told at each step of a lesson's first scene."""

from oddtable.core.autoplay import first_scene_coach
from oddtable.core.messages import _
from oddtable.games.freaks.state import Sight


def _in_play(sight: Sight) -> str:
    board, progress = sight.state.board, sight.state.progress
    if board.is_tempting:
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


coach = first_scene_coach(
    _("You are the Judge, and stand-ins play two freaks. Read the introduction aloud, then begin."),
    _in_play,
    _("The table has done the counting. Tell them what comes of it, and you know how to judge."),
)
