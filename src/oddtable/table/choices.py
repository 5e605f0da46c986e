"""With no GM: the GM's decisions that are put to players, and who makes each."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.autoplay import ANYONE, Choice, Option
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden, NotFound, TooLate
from oddtable.core.seats import Seat
from oddtable.core.state import AnyState, Scene
from oddtable.core.story import SceneResult, outcomes_for
from oddtable.core.values import OptionalPhrase, find
from oddtable.core.visibility import AnySight, Sight
from oddtable.table.character_import import ApproveCharacter, DeclineCharacter
from oddtable.table.outcomes import FinishScene
from oddtable.table.scenes import OpenScene
from oddtable.table.table import AnyTable, TableContext, TableEvent


def gm_sight(table: AnyTable) -> AnySight:
    return Sight(table.play.state, table.party, table.party.first_gm)


def open_choices(game: AnyGame, table: AnyTable, sight: AnySight) -> Iterator[Choice]:
    """Given the GM's `sight`. Each has the seat that is to answer, or ANYONE, or None for the table."""
    if not (game.autoplay and table.party.no_gm):
        return
    for choice in (*_approvals(sight), *game.autoplay.choices(sight)):
        yield choice if choice.seat else replace(choice, seat=_judge(table, choice.about))
    if pace := _pace(game, sight):
        yield pace


def is_for(choice: Choice, seat: Seat) -> bool:
    return choice.seat == seat.id or (choice.seat == ANYONE and seat.role == "player")


def _judge(table: AnyTable, about: str | None) -> str | None:
    """Whoever has gone longest without judging."""
    people, judges = [seat.id for seat in table.party.people if seat.id != about], table.play.judges
    return min(people, key=lambda seat: judges.index(seat) if seat in judges else -1, default=None)


def _approvals(sight: AnySight) -> Iterator[Choice]:
    for offer in sight.state.offers:
        question = _("May {player} play {name}?", player=sight.party.name(offer.id), name=offer.sheet.name)
        departures = len(list(offer.sheet.departures(sight.state.rules)))
        note = _("Not as a new character would be.") if departures else _("This is a legal new character.")
        yes = Option(_("Let them play"), ApproveCharacter(offer.id), note)
        no = Option(_("Turn them down"), DeclineCharacter(offer.id), appeal=0)
        yield Choice(f"offer {offer.id}", question, (yes, no), about=offer.id)


def _pace(game: AnyGame, sight: AnySight) -> Choice | None:
    """How this scene ends, or the start of the next. The next one's title is secret, so it is not named."""
    state = sight.state
    if state.progress.ending or state.ended or not sight.party_characters:
        return None
    if scene_that_ends_itself(state):
        return None
    if scene := unfinished_scene(state):
        return _ways_out(state, scene) if may_finish(game, scene, state.progress.result) else None
    upcoming = state.next_scene
    if upcoming is None or game.paces_scenes:
        return None
    assert game.autoplay
    begin = game.autoplay.begin(sight, upcoming) if game.autoplay.begin else OpenScene(upcoming.id)
    if state.introducing:
        return Choice(f"begin {upcoming.id}", _("Is everyone here?"), (Option(_("Begin"), begin),), ANYONE)
    return Choice(f"begin {upcoming.id}", _("Has everyone read that?"), (Option(_("Go on"), begin),), ANYONE)


def unfinished_scene(state: AnyState) -> Scene[Any] | None:
    """The open scene, or one that has closed with a result and has yet to be given its outcome."""
    progress = state.progress
    awaits_outcome = progress.result and not progress.finished
    return find(state.scenes, progress.scene) if awaits_outcome else state.open_scene


def may_finish(game: AnyGame, scene: Scene[Any], result: SceneResult | None) -> bool:
    """A scene that its goal or the game's rules decide must have its result first."""
    return result is not None or not (game.paces_scenes or scene.goal.is_counted)


def scene_that_ends_itself(state: AnyState) -> Scene[Any] | None:
    """The unfinished scene, if it is decided and the players have no outcomes to choose between."""
    scene, result = unfinished_scene(state), state.progress.result
    return scene if scene and result and len(outcomes_for(scene.outcomes, result)) < 2 else None


def _ways_out(state: AnyState, scene: Scene[Any]) -> Choice:
    outcomes = outcomes_for(scene.outcomes, state.progress.result or "won")
    if len(outcomes) < 2:
        leave = Option(_("End the scene"), FinishScene(scene.id))
        return Choice(f"finish {scene.id}", _("Has everyone had their say?"), (leave,), ANYONE)
    options = (
        Option(one.choice or _("Go on"), FinishScene(scene.id, scene.outcomes.index(one))) for one in outcomes
    )
    return Choice(f"finish {scene.id}", _("Decide together: what do you do?"), tuple(options), ANYONE)


class Choose(Command):
    """With no GM, answer one of the `choices` in your view with an option, counting from 0."""

    by: ClassVar[Sender] = "anyone"

    key: OptionalPhrase
    option: Annotated[int, Meta(ge=0)] = 0

    def decide(self, context: TableContext) -> Iterator[Event]:
        table = context.table
        choices = open_choices(context.game, table, gm_sight(table))
        choice = next((one for one in choices if one.key == self.key), None)
        if choice is None:
            raise TooLate(_("That has already been decided."))
        if not (context.seat.is_gm or is_for(choice, context.seat)):
            raise Forbidden(_("That is for someone else to decide."))
        if self.option >= len(choice.options):
            raise NotFound(_("There is no such option."), "option")
        if choice.about and not context.seat.is_gm:
            yield Judged(context.seat.id)
        context.seat = table.party.first_gm
        yield from choice.options[self.option].command.decide(context)


class Judged(TableEvent, tag="judged"):
    seat: str

    def change(self, table: AnyTable) -> AnyTable:
        return table.with_play(judges=(*(one for one in table.play.judges if one != self.seat), self.seat))
