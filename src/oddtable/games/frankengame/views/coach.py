"""What a new GM is told at each step of the lesson's first scene."""

from oddtable.core.autoplay import first_scene_coach
from oddtable.core.messages import _
from oddtable.games.frankengame.play.rounds import frank_to_act
from oddtable.games.frankengame.state import Sight

BEGIN = _("You are the GM, and two stand-ins play the Franks. Begin, and read the scene aloud.")
POOL = _("Call one of the scene’s tests for {name}. Their pool of dice is a stat, plus a trait if one fits.")
SPLIT = _(
    "They split the pool: action dice decide whether it works, and quality dice how well. "
    "Now call a test for {name}."
)
DEFENCE = _(
    "Now tap the foe’s move. The Frank splits first: action dice block, and quality dice soften the blow."
)
ATTACK = _("Try an attack for {name}. Each quality success adds a rank, and a higher rank takes more Health.")
GOAL = _(
    "Other tests count towards the goal: 1 for a success, and 1 more for each rank. Carry on with {name}."
)
FINISH = _(
    "The table has counted for you. Tell them what comes of it. "
    "That is the whole game, but for the pot from which real players draw their traits."
)


def _tip(sight: Sight) -> str:
    """A tip stays while its test is rolled, since stand-ins answer faster than anyone can read."""
    board, frank = sight.state.board, frank_to_act(sight.state, sight.party)
    if frank is None:
        return DEFENCE
    if board.round == 1:
        return (SPLIT if board.acted else POOL).filled(name=frank.name)
    return (ATTACK if board.round == 2 and not board.acted else GOAL).filled(name=frank.name)


coach = first_scene_coach(BEGIN, _tip, FINISH)
