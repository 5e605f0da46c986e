"""Counts the open scene's goal as events happen, and says when it is won or lost."""

from collections.abc import Iterable, Iterator
from typing import Any

from oddtable.core.dice import pick
from oddtable.core.events import Event
from oddtable.core.seats import Party
from oddtable.core.state import AnyState, Character, Scene
from oddtable.core.story import Result, Score
from oddtable.core.story_events import GoalCounted, GoalDecided, RoundBought, SetbackTold
from oddtable.core.values import find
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


def party_characters(state: AnyState, party: Party) -> list[Character[Any]]:
    return [one for one in state.cast if one.seat and one.player(party)]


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
        if all(one.id in acted or one.sheet.down for one in party_characters(state, context.party)):
            rounds, acted = rounds + 1, ()
    yield GoalCounted(progress.successes + score.successes, progress.failures + score.failures, rounds, acted)
    if score.failures and context.party.no_gm and (scene := state.open_scene):
        yield from _setback(context, scene, progress.failures)


def _setback(context: TableContext, scene: Scene[Any], told: int) -> Iterator[Event]:
    """The scene's own, each once and in order, and then the game's."""
    if told < len(scene.setbacks):
        yield SetbackTold(scene.setbacks[told])
    elif spare := oracle(context.game).no_but:
        yield SetbackTold(pick(context.dice, spare))


def _result(context: TableContext) -> Result | None:
    """If one step both wins and loses the scene, it is won."""
    state, scene = context.state, context.state.open_scene
    if scene is None or context.game.paces_scenes:
        return None
    goal, progress, party = scene.goal, state.progress, party_characters(state, context.party)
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
