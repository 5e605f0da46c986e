"""What a new GM is told at each step of the lesson's first scene."""

from oddtable.core.messages import _
from oddtable.games.frankengame.play.referee import foe_move
from oddtable.games.frankengame.play.rounds import frank_to_act
from oddtable.games.frankengame.state import Sight


def coach(sight: Sight) -> str | None:
    state, board = sight.state, sight.state.board
    if any(scene.status == "played" for scene in state.scenes):
        return None
    if state.open_scene is None:
        return _("You are the GM, and two stand-ins play the Franks. Begin, and read the scene aloud.")
    if state.progress.result:
        return _("The table has counted for you. Tell them what comes of it, and you know the whole game.")
    if any(test.defending for test in board.pending):
        return _("An opponent splits first. Their action dice block, and their quality dice soften the blow.")
    if board.pending:
        return _(
            "The Frank adds a trait if one fits, and splits the pool. You may refuse a trait that is silly."
        )
    frank = frank_to_act(state, sight.party)
    if frank is None and foe_move(state, sight.party):
        return _("Every Frank has acted, so it is your side’s turn. Tap the foe’s move.")
    if frank is None or board.round > 1:
        return _(
            "Call a test for each Frank again. Try an attack: the higher its rank, the more Health it takes."
        )
    if board.acted:
        return _(
            "Action dice decide whether it works, and quality dice how well: that is the gamble. "
            "Now call a test for {name}."
        ).filled(name=frank.name)
    return _(
        "Ask what {name} does. Choose that Frank and one of the scene’s tests, and call it.", name=frank.name
    )
