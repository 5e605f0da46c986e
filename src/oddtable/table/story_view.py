"""What a seat sees of the story's own machinery: the goal, outcomes, choices, and undoing together."""

from collections.abc import Iterator
from typing import Any

from oddtable.core.autoplay import ANYONE
from oddtable.core.game import AnyGame
from oddtable.core.messages import _, ngettext
from oddtable.core.seats import Seat
from oddtable.core.state import Scene
from oddtable.core.story import Ending, Outcome, SceneResult, outcomes_for
from oddtable.core.values import Value, find
from oddtable.core.visibility import AnySight
from oddtable.core.waiting import Wait
from oddtable.table.choices import gm_sight, is_for, may_finish, open_choices, unfinished_scene
from oddtable.table.outcomes import Consequence, ending_after
from oddtable.table.sequels import is_told
from oddtable.table.table import AnyTable, Clock
from oddtable.table.undo_votes import voters


class GoalView(Value):
    """Each count is (so far, what decides the scene). One that is not kept is None."""

    text: str
    successes: tuple[int, int] | None
    failures: tuple[int, int] | None
    rounds: tuple[int, int] | None
    foe: str | None
    result: SceneResult | None
    setback: str


class OutcomeView(Value):
    """`number` is its place among the scene's outcomes."""

    number: int
    when: SceneResult
    choice: str
    text: str
    consequences: tuple[tuple[Consequence, str], ...]


class FinishView(Value):
    """The GM's ways to end a scene: those that it has `earned`, and the `others`."""

    scene: str
    result: SceneResult | None
    earned: tuple[OutcomeView, ...]
    others: tuple[OutcomeView, ...]


class ChoiceView(Value):
    """Each option is its label and its note. A `judgement` is this seat's turn to do as a GM would."""

    key: str
    question: str
    options: tuple[tuple[str, str], ...]
    judgement: bool
    for_anyone: bool


class UndoVote(Value):
    number: int
    text: str
    voters: tuple[str, ...]


class StoryView(Value):
    """`stand_ins_wait` after an undo. `ending_due` is that of a clock which the GM has filled by hand.

    Once a story with no GM is `told`, the host can choose the next.
    """

    no_gm: bool
    told: bool
    goal: GoalView | None
    afterword: str
    ending: Ending | None
    prize: str
    finish: FinishView | None
    ending_due: Ending | None
    coaching: str | None
    undo_vote: UndoVote | None
    stand_ins_wait: bool
    endings: tuple[Ending, ...]
    prize_to_win: str


def story_view(game: AnyGame, table: AnyTable, sight: AnySight) -> StoryView:
    state, gm = sight.state, sight.knows()
    progress = state.progress
    return StoryView(
        no_gm=table.party.no_gm,
        told=table.party.no_gm and is_told(table.play.state),
        goal=goal_view(sight),
        afterword=progress.afterword,
        ending=progress.ending if state.ended or game.paces_scenes else None,
        prize=progress.prize,
        finish=finish_view(game, table, sight) if gm else None,
        ending_due=ending_due(table, sight) if state.endings else None,
        coaching=game.autoplay.coach(sight) if gm and table.lesson and game.autoplay else None,
        undo_vote=undo_vote(table),
        stand_ins_wait=bool(table.undos) and table.party.has_stand_ins,
        endings=state.endings,
        prize_to_win=state.prize,
    )


def goal_view(sight: AnySight) -> GoalView | None:
    scene, progress = sight.state.open_scene, sight.state.progress
    if scene is None or not (scene.goal.text or scene.goal.is_counted):
        return None
    goal, players = scene.goal, len(sight.party_characters)

    def count(so_far: int, deciding: int) -> tuple[int, int] | None:
        return (min(so_far, deciding), deciding) if deciding else None

    foe = find(sight.state.cast, goal.foe)
    return GoalView(
        goal.text,
        count(progress.successes, goal.successes_for(players)),
        count(progress.failures, goal.failures_for(players)),
        count(progress.rounds + 1, goal.rounds_with(progress)),
        foe.name if foe and not foe.hidden else None,
        progress.result if goal.is_counted else None,
        progress.setback,
    )


def finish_view(game: AnyGame, table: AnyTable, sight: AnySight) -> FinishView | None:
    scene, result = unfinished_scene(sight.state), sight.state.progress.result
    if scene is None or not scene.outcomes:
        return None
    earned = outcomes_for(scene.outcomes, result or "won") if may_finish(game, scene, result) else []
    if result and not earned:
        return None
    views = [_outcome_view(table, scene, at) for at in range(len(scene.outcomes))]
    earned_views = tuple(one for one in views if scene.outcomes[one.number] in earned)
    return FinishView(scene.id, result, earned_views, tuple(one for one in views if one not in earned_views))


def _outcome_view(table: AnyTable, scene: Scene[Any], at: int) -> OutcomeView:
    one = scene.outcomes[at]
    return OutcomeView(at, one.when, one.choice, one.text, tuple(_consequences(table, one)))


def _consequences(table: AnyTable, outcome: Outcome) -> Iterator[tuple[Consequence, str]]:
    state, clock = table.play.state, find(table.play.clocks, outcome.clock)
    if clock and outcome.segments:
        yield "clock", _clock_words(clock, outcome.segments)
    if handout := find(table.play.handouts, outcome.handout):
        yield "handout", _("Show the handout “{title}”", title=handout.title)
    if character := find(state.cast, outcome.reveal):
        yield "reveal", _("Reveal {name}", name=character.name)
    if outcome.rest:
        yield "rest", _("The party rests")
    if ending := ending_after(state, outcome, clock):
        yield "ending", _("The story ends: {title}", title=ending.title)
    elif scene := find(state.scenes, outcome.next):
        yield "next", _("Next scene: {title}", title=scene.title)


def _clock_words(clock: Clock, segments: int) -> str:
    if segments < 0:
        return ngettext(
            "Wind “{title}” back {count} segment",
            "Wind “{title}” back {count} segments",
            -segments,
            title=clock.title,
        )
    return ngettext(
        "Advance “{title}” {count} segment", "Advance “{title}” {count} segments", segments, title=clock.title
    )


def ending_due(table: AnyTable, sight: AnySight) -> Ending | None:
    full = [one.id for one in table.play.clocks if one.filled == one.segments]
    due = (one for one in sight.state.endings if one.clock in full)
    return None if sight.state.progress.ending or sight.state.ended else next(due, None)


def choice_views(game: AnyGame, table: AnyTable, seat: Seat) -> tuple[ChoiceView, ...]:
    """The words of a Choice are written for players, though it is worked out from the GM's sight."""
    if seat.stand_in or not table.party.no_gm:
        return ()
    return tuple(
        ChoiceView(
            one.key,
            one.question,
            tuple((option.label, option.note) for option in one.options),
            one.about is not None,
            one.seat == ANYONE,
        )
        for one in open_choices(game, table, gm_sight(table))
        if is_for(one, seat)
    )


def choice_waits(game: AnyGame, table: AnyTable) -> Iterator[Wait]:
    for choice in open_choices(game, table, gm_sight(table)):
        if choice.seat not in (None, ANYONE):
            yield Wait(
                choice.seat,
                _("Waiting on {who} to judge") if choice.about else _("Waiting on {who} to choose"),
            )


def undo_vote(table: AnyTable) -> UndoVote | None:
    step = table.play.last_step_by_person if table.party.no_gm else None
    if step is None:
        return None
    line = step.headline.public
    return UndoVote(step.number, line.text if line else _("The last step."), voters(table))
