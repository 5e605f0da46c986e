"""The GM's part, when the table plays it (E14). Nothing in this game needs a person's judgement."""

from collections.abc import Iterator

from oddtable.core.autoplay import ANYONE, Choice, Option
from oddtable.core.commands import Command
from oddtable.core.dice import Dice, pick
from oddtable.core.messages import _, name_
from oddtable.core.values import by_id
from oddtable.games.friction.play.ending import EndAdventure
from oddtable.games.friction.play.improvising import NoBut, PressOn
from oddtable.games.friction.play.quarrels import DropQuarrel
from oddtable.games.friction.play.resolving import BeginScene, ResolveScene
from oddtable.games.friction.play.route import chapter_due, going_weight, route_ahead
from oddtable.games.friction.play.struggle import RollStruggle
from oddtable.games.friction.play.weights import affordable_weight
from oddtable.games.friction.rules import routine_weight
from oddtable.games.friction.state import Scene, Sight, State, group_dice, owing_struggle_die

ANOTHER_WAY = name_("Another way")
SPARE_TURNS = (
    _("It all goes wrong, but so loudly that nobody sees you slip past."),
    _("You are thrown out, but by a door that leads where you were going."),
)


def referee(sight: Sight, dice: Dice) -> Command | None:
    state, board, characters = sight.state, sight.state.board, sight.party_characters
    if board.phase != "under_way" or not characters:
        return None
    if board.pending:
        return next((DropQuarrel(one.id) for one in board.pending if not sight.player_of(one.rival)), None)
    if board.late and owing_struggle_die(sight):
        return RollStruggle()
    if attempt := board.attempt:
        return None if any(attempt.waits_for(one.id) for one in characters) else ResolveScene(attempt.id)
    if not _is_between_scenes(state):
        return None
    if board.no_but_owed:
        return _no_but(sight, dice)
    if not route_ahead(state):
        return EndAdventure()
    return RollStruggle() if chapter_due(state) else None


def choices(sight: Sight) -> Iterator[Choice]:
    """People say when the story goes on, so that they have time to take Resource and to quarrel."""
    state, board = sight.state, sight.state.board
    if board.pending or not sight.party_characters:
        return
    if board.phase == "gathering":
        yield Choice("struggle", _("Is everyone here?"), (Option(_("Begin"), RollStruggle()),), ANYONE)
    elif _is_between_scenes(state) and not (board.no_but_owed or chapter_due(state)):
        for scene in (ahead := route_ahead(state))[:1]:
            go_on = Option(_("Go on"), _begin(state, scene, is_last=len(ahead) == 1))
            yield Choice(
                f"begin {scene.id}", _("Has everyone taken the Resource they want?"), (go_on,), ANYONE
            )


def _is_between_scenes(state: State) -> bool:
    board, progress = state.board, state.progress
    return board.phase == "under_way" and not board.attempt and (progress.finished or not progress.result)


def _begin(state: State, scene: Scene, *, is_last: bool) -> Command:
    """A chapter's last scene takes the whole reserve, so that all the Resource that was taken is paid for."""
    affordable = affordable_weight(state, scene.id)
    weight = max(going_weight(state, scene), affordable if is_last else 0)
    return BeginScene(scene.id, {scene.id: weight}, raise_by=max(0, weight - affordable))


def _no_but(sight: Sight, dice: Dice) -> Command:
    """The Struggle rises to pay for the new scene, or a failure would lighten the scenes ahead."""
    state, failed = sight.state, sight.state.board.results[-1]
    plan = by_id(state.scenes, failed.id).plan
    if not plan.no_but.strip():
        return PressOn(pick(dice, SPARE_TURNS))
    weight = min(routine_weight(group_dice(sight)), failed.weight)
    return NoBut(plan.no_but_title.strip() or ANOTHER_WAY, plan.no_but, weight=weight, raise_by=weight)
