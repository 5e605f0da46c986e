"""Counts the open scene's goal as events happen, and says when it is won or lost."""

from collections.abc import Iterable, Iterator

from oddtable.core.dice import pick
from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.seats import Party
from oddtable.core.state import AnyState
from oddtable.core.story import SceneResult, Score
from oddtable.core.story_events import GoalCounted, GoalDecided, RoundBought, SetbackTold
from oddtable.core.values import find
from oddtable.core.visibility import Sight
from oddtable.table.content import oracle
from oddtable.table.table import TableContext

# With no GM to call time, a scene that sets no limit of its own ends after so many rounds.
ROUNDS_WITH_A_GOAL = 12
ROUNDS_WITH_NO_GOAL = 1


def with_goal(context: TableContext, events: Iterable[Event]) -> Iterator[Event]:
    """The events of a step of play, each followed by what it adds to the goal; then any result."""
    happened = False
    for event in events:
        score = event.score(context.state) if _is_counted(context.state, context.party) else None
        happened = True
        yield event
        if score:
            yield from _count(context, score)
    if happened and _is_counted(context.state, context.party) and (result := _result(context)):
        yield GoalDecided(result)


def _is_counted(state: AnyState, party: Party) -> bool:
    if state.progress.result or not (scene := state.open_scene):
        return False
    return party.no_gm or bool(scene.outcomes) or scene.goal.is_counted


def _count(context: TableContext, score: Score) -> Iterator[Event]:
    if score.result:
        yield GoalDecided(score.result)
        return
    state, progress = context.state, context.state.progress
    if score.extra_round and not progress.extra_round:
        yield RoundBought()
    rounds, acted = progress.rounds + score.rounds, progress.acted
    if score.turn:
        acted = acted if score.turn in acted else (*acted, score.turn)
        if all(one.id in acted or one.sheet.down for one in context.party_characters):
            rounds, acted = rounds + 1, ()
    failures = progress.failures + bool(score.failed)
    yield GoalCounted(progress.successes + score.successes, failures, rounds, acted)
    if score.failed and context.party.no_gm and (text := _setback(context, progress.failures)):
        name = Sight(state, context.party).name(score.failed)
        yield SetbackTold(_("{label}: {value}", label=name, value=text))


def _setback(context: TableContext, told: int) -> str:
    """The open scene's own, each once and in order, and then one of the game's, but not the last again."""
    scene, last = context.state.open_scene, context.state.progress.setback
    if scene and told < len(scene.setbacks):
        return scene.setbacks[told]
    spare = [one for one in oracle(context.game).no_but if not last.endswith(one)]
    return pick(context.dice, spare) if scene and spare else ""


def _result(context: TableContext) -> SceneResult | None:
    """If one step both wins and loses the scene, it is won."""
    state, scene = context.state, context.state.open_scene
    if scene is None or context.game.paces_scenes:
        return None
    goal, progress, party = scene.goal, state.progress, context.party_characters
    foe = find(state.cast, goal.foe)
    if foe and foe.sheet.down:
        return "downed"
    if 0 < goal.successes_for(len(party)) <= progress.successes:
        return "won"
    if 0 < goal.failures_for(len(party)) <= progress.failures:
        return "lost"
    if party and all(one.sheet.down for one in party):
        return "lost" if goal.is_counted else "won"
    limit = goal.rounds_with(progress)
    if not limit and context.party.no_gm:
        limit = ROUNDS_WITH_A_GOAL if goal.is_counted else ROUNDS_WITH_NO_GOAL
    if 0 < limit <= progress.rounds:
        return "late" if goal.can_be_won else "won"  # With nothing to win, lasting is enough.
    return None
