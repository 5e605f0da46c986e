"""What a lesson tells a new GM, through the first scene."""

from oddtable.core.messages import _
from oddtable.core.state import scenes_begun
from oddtable.games.friction.play.ideas import unoffered_ideas
from oddtable.games.friction.play.route import outcome_is_due
from oddtable.games.friction.state import Attempt, Sight


def coach(sight: Sight) -> str | None:
    """It stops for good once a second scene opens, or the first is called off, or the adventure ends."""
    board, begun = sight.state.board, len(scenes_begun(sight.state.scenes))
    if board.phase == "ended" or begun > bool(board.results or board.attempt):
        return None
    if board.phase == "gathering":
        return _(
            "The Struggle is how hard the whole adventure is. Roll it, and your scenes share it as Weight."
        )
    if board.attempt:
        return _in_scene(sight, board.attempt)
    if not board.results:
        return _(
            "A scene’s Weight is the successes that it needs. Resource that players take now adds to your "
            "reserve, to put where you like. Open the scene."
        )
    if outcome_is_due(sight.state):
        return _("You never roll or judge: the count has decided. Tell them what comes of it.")
    if board.no_but_owed:
        return _("A failure is never a dead end. Say what happens instead, and play that next.")
    return _(
        "That is the whole game: weigh a scene, ask what they do, and tempt them. A failure only turns the "
        "story, and players settle their own quarrels. Carry on by yourself."
    )


def _in_scene(sight: Sight, attempt: Attempt) -> str:
    if any(attempt.rolls_to_come(one.id) for one in sight.party_characters):
        return _("Read the scene aloud, and ask what each player does. Any answer earns a roll.")
    if unoffered_ideas(sight.state):
        return _(
            "Each 5 or 6 was a success. Players can spend Resource for more, or hinder the group to gain "
            "some. Your job is to tempt them: offer them ideas and temptations."
        )
    if culprit := next((one for one in attempt.tallies if one.hindered), None):
        return _(
            "There is the friction: {name} cost the group a success, to gain a Resource. "
            "Resolve the scene when everyone is done.",
            name=culprit.name,
        )
    return _("One short of the Weight still gets through. Resolve the scene when everyone is done.")
