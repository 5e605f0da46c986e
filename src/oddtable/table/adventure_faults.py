"""Faults in an adventure whose file is valid: dead ends, and parts that can never come into play."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from oddtable.core.faults import FAULTS_NAMED, Faults, located
from oddtable.core.foes import Foes
from oddtable.core.game import AnyGame
from oddtable.core.messages import Message, _
from oddtable.core.refusal import Refusal
from oddtable.core.story import LOSSES, Goal, Outcome, SceneResult, outcomes_for
from oddtable.core.terms import unknown_term
from oddtable.table.adventure_files import AnyAdventure, SceneFile
from oddtable.table.adventure_names import by_title, foes_in

PACED_RESULTS: tuple[SceneResult, ...] = ("won", "critical", "minor", "lost")
STOPS_IF_LOST = _("If it is lost, the story stops with no ending.")
STOPS_IF_WON = _("If it is won, the story stops with no ending.")
LEADS_BACK = _("It leads back to “{title}”. A next scene must be a later one.")


def refuse_faults(game: AnyGame, adventure: AnyAdventure) -> None:
    if faults := faults_of(game, adventure):
        raise Faults([Refusal(fault, "file") for fault in faults])


def faults_of(game: AnyGame, adventure: AnyAdventure) -> list[Message]:
    return list(islice(_faults(game, adventure), FAULTS_NAMED))


def _faults(game: AnyGame, adventure: AnyAdventure) -> Iterator[Message]:
    foes = foes_in(adventure)
    if all(one.played for one in adventure.scenes):
        yield _("The adventure has no scene to play.")
    for scene in adventure.scenes:
        for fault in (
            *_goal_faults(game, scene, foes),
            *_outcome_faults(game, scene),
            *_plan_faults(scene, foes),
        ):
            yield _in(scene, fault)
    yield from _path_faults(game, adventure)
    if adventure.endings and not any(one.good for one in adventure.endings):
        yield _("None of the endings is marked as good.")


def possible_results(game: AnyGame, goal: Goal) -> tuple[SceneResult, ...]:
    if game.paces_scenes:
        return PACED_RESULTS
    may: dict[SceneResult, bool] = {
        "won": bool(goal.successes or goal.successes_per_player or not goal.foe),
        "downed": bool(goal.foe),
        "lost": goal.is_counted,
        "late": goal.can_be_won,
    }
    return tuple(result for result, possible in may.items() if possible)


def _in(scene: SceneFile[Any], fault: str) -> Message:
    return located(_("Scene “{title}”", title=scene.title), fault)


def _ways_out(game: AnyGame, scene: SceneFile[Any]) -> list[Outcome]:
    """Each outcome that can happen. A result that has none just leads to the following scene."""
    results = possible_results(game, scene.goal or Goal())
    return [one for result in results for one in outcomes_for(scene.outcomes, result) or [Outcome(result)]]


def _goal_faults(game: AnyGame, scene: SceneFile[Any], foes: Foes[Any]) -> Iterator[Message]:
    goal = scene.goal or Goal()
    if game.paces_scenes and goal.is_counted:
        yield _("{game} decides a scene by its own rules, so a goal can have only a text.", game=game.title)
    elif goal.foe and foes.named(goal.foe, None) not in [
        foes.named(name, None) for name in scene.characters + scene.lurking
    ]:
        yield _("Its goal is to down {name}, who is not in it.", name=goal.foe)


def _outcome_faults(game: AnyGame, scene: SceneFile[Any]) -> Iterator[Message]:
    possible, alike = _ways_out(game, scene), Counter(one.when for one in scene.outcomes)
    for number, outcome in enumerate(scene.outcomes, 1):
        if outcome not in possible:
            yield _("With this goal, outcome {number} can never happen.", number=number)
        if alike[outcome.when] > 1 and not outcome.choice:
            yield _(
                "Outcome {number} is one of several for the same result, so it needs a choice.", number=number
            )
        if outcome.next and outcome.ending:
            yield _("Outcome {number} has both a next scene and an ending.", number=number)


def _plan_faults(scene: SceneFile[Any], foes: Foes[Any]) -> Iterator[Message]:
    for name in scene.planned_foes:
        if not foes.named(name, None):
            yield unknown_term(name, foes.labelled, _("There is no character called “{typed}”."))


def _path_faults(game: AnyGame, adventure: AnyAdventure) -> Iterator[Message]:
    """Follows every way through. Jumps go only forward, so one pass in order finds them all."""
    scenes = adventure.scenes
    to_play = [at for at, one in enumerate(scenes) if not one.played]
    position = by_title(scenes, range(len(scenes)))
    needs_ending = bool(adventure.endings) or any(one.next for scene in scenes for one in scene.outcomes)
    reached = set(to_play[:1])
    taken: list[list[Outcome]] = []
    for at, following in zip_longest(to_play, to_play[1:]):
        if at not in reached:
            yield _in(scenes[at], _("Nothing leads to it."))
            continue
        outcomes, faults = _ways_out(game, scenes[at]), []
        taken.append(outcomes)
        for outcome in (one for one in outcomes if not one.ending):
            after = position(outcome.next) if outcome.next else following
            if after is None:
                if needs_ending:
                    faults.append(STOPS_IF_LOST if outcome.when in LOSSES else STOPS_IF_WON)
            elif after <= at or scenes[after].played:
                faults.append(LEADS_BACK.filled(title=scenes[after].title))
            else:
                reached.add(after)
        yield from (_in(scenes[at], fault) for fault in dict.fromkeys(faults))
    yield from _unreached_endings(adventure, taken)


def _unreached_endings(adventure: AnyAdventure, taken: list[list[Outcome]]) -> Iterator[Message]:
    """`taken` has the outcomes that can happen, scene by scene."""
    endings, clocks = adventure.endings, adventure.clocks
    ending_at, clock_at = by_title(endings, range(len(endings))), by_title(clocks, range(len(clocks)))
    named = {ending_at(one.ending) for outcomes in taken for one in outcomes if one.ending}

    def can_fill(name: str) -> bool:
        clock = clock_at(name)
        advances_by_scene = (
            [one.segments for one in outcomes if one.clock and clock_at(one.clock) == clock]
            for outcomes in taken
        )
        most = sum(max([0, *advances]) for advances in advances_by_scene)
        return clock is not None and most >= clocks[clock].segments

    for at, ending in enumerate(endings):
        if at not in named and not (ending.clock and can_fill(ending.clock)):
            yield located(_("Ending “{title}”", title=ending.title), _("Nothing leads to it."))
