"""The one way out: a list of what a seat may see. Pages, the API and odds get this, never the state."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import astuple

from oddtable.core.board_view import BoardView
from oddtable.core.commands import Command, Question
from oddtable.core.game import AnyGame
from oddtable.core.house_rules import HouseRules
from oddtable.core.memo import Memo
from oddtable.core.messages import Message, _
from oddtable.core.refusal import Forbidden
from oddtable.core.seats import Claim, Party, Role, Seat
from oddtable.core.state import AnyState, Character, Premise, Scene, Sheet
from oddtable.core.values import Value, find, ids_of
from oddtable.core.visibility import AnySight, Sight
from oddtable.core.waiting import Wait
from oddtable.table.canvases import canvases_seen, may_draw
from oddtable.table.character_import import unpicked
from oddtable.table.handouts import current_handout, recent_showings
from oddtable.table.log import Viewer
from oddtable.table.moves import check_sender
from oddtable.table.seating_view import SeatingView, seating_view
from oddtable.table.stand_ins import STAND_IN
from oddtable.table.story_view import ChoiceView, StoryView, choice_views, choice_waits, story_view
from oddtable.table.table import AnyTable, Canvas, Clock, Handout, Safety


class Presence(Value):
    """What the host knows of a table: who is connected, the invite, unused links, and who is asking."""

    here: frozenset[str] = frozenset()
    invite: str | None = None
    links: Mapping[str, str] = {}
    claims: tuple[Claim, ...] = ()


class SeatView(Value):
    id: str
    name: str
    role: Role
    held: bool
    here: bool
    link: str | None
    stand_in: bool

    @property
    def named_stand_in(self) -> bool:
        """Its name already says what it is."""
        return self.name.startswith(STAND_IN)


class WaitView(Value):
    seat: str | None
    name: str
    what: Message
    skip: Command | None = None
    cancel: Command | None = None
    skip_label: str = ""
    cancel_label: str = ""
    cancel_confirm: str = ""


class OfferView(Value):
    seat: str
    player: str
    sheet: Sheet
    departures: tuple[str, ...]


class UndoView(Value):
    number: int
    text: str
    reveals: bool


class Common(Value):
    """What every seat with the same role sees. `ended` shows the closing card."""

    version: int
    game: str
    game_title: str
    title: str
    start_now: bool
    seats: tuple[SeatView, ...]
    invite: str | None
    rules: HouseRules
    safety: Safety
    premise: Premise
    introducing: bool
    scenes: tuple[Scene[Any], ...]
    ended: bool
    scene_may_open: bool
    cast: tuple[Character[Sheet], ...]
    in_scene: tuple[str, ...]
    clocks: tuple[Clock, ...]
    on_stage: tuple[str, ...]
    board: BoardView
    waiting: tuple[WaitView, ...]
    undo: UndoView | None
    redo: int | None
    players_draw: bool
    story: StoryView
    seating: SeatingView | None
    may_draw: bool


class View(Common):
    """A player is `making` a character of their own once they are past the first question."""

    you: Seat
    character: str | None
    prompt: Value | None
    ready_made: tuple[Sheet, ...]
    making: bool
    offers: tuple[OfferView, ...]
    handouts: tuple[Handout, ...]
    current_handout: str | None
    canvases: tuple[Canvas, ...]
    notes: str | None
    choices: tuple[ChoiceView, ...]


def common(
    game: AnyGame,
    table: AnyTable,
    role: Role,
    presence: Presence,
    hosts: bool = False,
    memo: Memo | None = None,
) -> Common:
    """The player who `hosts` a table with no GM sees the invite and the seats as a GM would.

    Given the `memo` that was used for this role before, it works out only the parts that have changed.
    """
    play, state, memo = table.play, table.play.state, memo or Memo()
    sight = memo(_sight, state, table.party, role, memo)
    step = play.last_step if sight.knows() else None
    line = step and (step.headline.private or step.headline.public)
    organises = role == "gm" or hosts
    return Common(
        version=table.version,
        game=game.name,
        game_title=game.title_at(state),
        title=table.title,
        start_now=table.start_now,
        seats=memo(_seats, table.party, presence, organises),
        invite=presence.invite if organises or role == "screen" else None,
        rules=state.rules,
        safety=table.safety,
        premise=sight.state.premise,
        introducing=state.introducing,
        scenes=sight.state.scenes,
        ended=not game.paces_scenes and state.ended,
        scene_may_open=game.scene_may_open(state),
        cast=sight.state.cast,
        in_scene=ids_of(sight.in_scene),
        on_stage=ids_of(sight.present),
        clocks=play.clocks if sight.knows() else memo(_public_clocks, play.clocks),
        board=memo(game.show, sight),
        waiting=tuple([_wait(game, sight, wait) for wait in _waits(game, table, sight)]),
        undo=UndoView(step.number, line.text, step.reveals) if step and line else None,
        redo=table.undos[-1] if table.undos and sight.knows() and not table.safety.paused else None,
        players_draw=table.players_draw,
        may_draw=may_draw(table, role),
        story=story_view(game, table, sight),
        seating=seating_view(table, presence.claims, presence.here) if organises else None,
    )


def view(game: AnyGame, table: AnyTable, viewer: Viewer, shared: Common, memo: Memo | None = None) -> View:
    """`shared` is what `common` gives for the role of the viewer's seat, and `memo` what that was given."""
    seat, state, memo = viewer.seat, table.play.state, memo or Memo()
    assert seat
    own, sight = memo.of(seat.id), memo(_sight, state, table.party, seat.role, memo)
    handouts = table.play.handouts and own(_handouts, table.play.handouts, seat)
    canvases = table.canvases and own(
        canvases_seen, table.canvases, shared.scenes, handouts, memo(ids_of, shared.cast)
    )
    recent = table.play.showings and memo(recent_showings, table.play.showings, state.scenes)
    character = state.character_of(seat.id)
    notebook = find(table.notebooks, seat.id)
    unmade = seat.role == "player" and not character
    return View(  # type: ignore[misc]
        *astuple(shared),
        you=seat,
        character=character.id if character else None,
        prompt=None if seat.role == "screen" else own(_prompt, game, sight, seat),
        ready_made=unpicked(game, state) if unmade else (),
        making=unmade and state.board.draft(seat.id) is not None,
        offers=_offers(sight.of(seat)) if state.offers else (),
        handouts=handouts,
        current_handout=own(current_handout, recent, table.play.handouts, seat) if recent else None,
        canvases=canvases,
        notes=None if viewer.onlooker or seat.role == "screen" else notebook.text if notebook else "",
        choices=choice_views(game, table, seat),
    )


@dataclass(frozen=True)
class Calculation:
    """Calling it gives the answer, in this process or another."""

    question: Question
    sight: AnySight

    def __call__(self) -> Value:
        return self.question.answer(self.sight)


def calculation(game: AnyGame, table: AnyTable, seat: Seat, question: Question) -> Calculation:
    check_sender(game, seat, question.by)
    sight = Sight(table.play.state, table.party, seat)
    if not sight.odds:
        raise Forbidden(_("This table plays with the odds hidden."))
    return Calculation(question, sight)


def _sight(state: AnyState, party: Party, role: Role, memo: Memo) -> AnySight:
    return Sight(state, party, Seat("", "", role) if role == "gm" else None, memo)


def _seats(party: Party, presence: Presence, with_links: bool) -> tuple[SeatView, ...]:
    links = presence.links if with_links else {}
    return tuple(
        SeatView(s.id, s.name, s.role, s.held, s.id in presence.here, links.get(s.id), s.stand_in)
        for s in party.present
    )


def _public_clocks(clocks: tuple[Clock, ...]) -> tuple[Clock, ...]:
    return tuple(clock for clock in clocks if not clock.hidden)


def _prompt(game: AnyGame, of_role: AnySight, seat: Seat) -> Value | None:
    return game.prompt(of_role.of(seat), seat)


def _offers(sight: AnySight) -> tuple[OfferView, ...]:
    state = sight.state
    return tuple(
        OfferView(one.id, sight.party.name(one.id), one.sheet, tuple(one.sheet.departures(state.rules)))
        for one in state.offers
        if sight.knows(one.id)
    )


def _handouts(handouts: tuple[Handout, ...], seat: Seat) -> tuple[Handout, ...]:
    """Who else has been shown one is the GM's secret."""
    if seat.is_gm:
        return handouts
    return tuple(
        Handout(one.id, one.title, one.text, one.picture, one.public)
        for one in handouts
        if one.is_seen_by(seat)
    )


def _waits(game: AnyGame, table: AnyTable, sight: AnySight) -> list[Wait]:
    if table.party.no_gm:
        own = [wait for wait in game.waiting(sight) if wait.seat]
        awaited = {wait.seat for wait in own}
        return [*own, *(wait for wait in choice_waits(game, table) if wait.seat not in awaited)]
    offers = [
        Wait(None, _("Waiting on {who} to approve {name}", name=offer.sheet.name))
        for offer in sight.state.offers
    ]
    return [*offers, *game.waiting(sight)]


def _wait(game: AnyGame, sight: AnySight, wait: Wait) -> WaitView:
    name = sight.party.name(wait.seat) if wait.seat else _("the {title}", title=game.gm_title)
    if sight.secrets():
        return WaitView(wait.seat, name, wait.what.filled(who=name), *astuple(wait)[2:])
    return WaitView(wait.seat, name, wait.what.filled(who=name))
