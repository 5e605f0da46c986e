"""The sideshow as a seat may see it, and whom it is waiting for."""

from collections.abc import Iterator
from functools import partial

from oddtable.core.messages import _
from oddtable.core.values import Value, find
from oddtable.core.waiting import Wait
from oddtable.games.freaks.play.calling import CancelAction
from oddtable.games.freaks.play.declaring import Declare, RefuseAsset
from oddtable.games.freaks.play.rolling import RollAction
from oddtable.games.freaks.play.sides import next_side
from oddtable.games.freaks.state import Action, ContactNote, Sight
from oddtable.games.freaks.views import log


class Bowl(Value):
    character: str
    name: str
    black: int
    white: int


class Declaration(Value):
    """What has been declared for a waiting action, and the ways to refuse it."""

    action: str
    told: tuple[str, ...]
    refusals: tuple[RefuseAsset, ...]


class Backstage(Value):
    """The Judge's own. `foes` are the id and name of each of their characters who is in sight or lurking.

    Each of `ruled_out` is a character's id and an asset that does not fit their waiting roll.
    """

    foes: tuple[tuple[str, str], ...]
    declarations: tuple[Declaration, ...]
    contact_notes: tuple[ContactNote, ...]
    over: bool
    ruled_out: tuple[tuple[str, str], ...]


class BoardView(Value):
    session: int
    bowls: tuple[Bowl, ...]
    stone_bonus: int
    backstage: Backstage | None


def show(sight: Sight) -> BoardView:
    state = sight.state
    bowls = [
        Bowl(one.id, one.name, one.sheet.black_stones, one.sheet.white_stones)
        for one in state.cast
        if one.seat
    ]
    backstage = _backstage(sight) if sight.secrets() else None
    return BoardView(state.board.session, tuple(bowls), state.rules.stone_bonus, backstage)


def _backstage(sight: Sight) -> Backstage:
    state, scene = sight.state, sight.state.open_scene
    lurking = scene.lurking if scene else ()
    foes = [
        (one.id, one.name) for one in state.cast if not one.seat and (not one.hidden or one.id in lurking)
    ]
    declarations = [one for action in state.board.actions if (one := _declaration(sight, action))]
    sides = (side for action in state.board.actions for side in action.sides)
    ruled_out = tuple([(side.character, asset) for side in sides for asset in side.refused])
    return Backstage(tuple(foes), tuple(declarations), state.board.contact_notes, state.board.over, ruled_out)


def _declaration(sight: Sight, action: Action) -> Declaration | None:
    refusals = [
        RefuseAsset(action.id, side.character, asset)
        for side in action.sides
        for asset in dict.fromkeys(side.assets)
        if sight.state.character(side.character).seat
    ]
    return Declaration(action.id, log.declarations(sight, action), tuple(refusals)) if refusals else None


def waiting(sight: Sight) -> Iterator[Wait]:
    state, party = sight.state, sight.party
    for action in state.board.actions:
        if not log.is_seen(sight, action):
            continue
        side = next_side(action, sight)
        seat = sight.player_of(side.character)
        wait = partial(Wait, seat, cancel=CancelAction(action.id), cancel_label="Call off the roll")
        name = sight.name(side.character)
        if action.ripe:
            what = (
                _("Waiting on {who} to roll") if seat else _("Waiting on {who} to roll for {name}", name=name)
            )
            yield wait(what, RollAction(action.id), skip_label="Roll for them")
        else:
            skip = Declare(action.id, side.character)
            what = (
                _("Waiting on {who} to choose assets")
                if seat
                else _("Waiting on {who} to choose assets for {name}", name=name)
            )
            yield wait(what, skip, skip_label="Go on with none")
    for player in party.players:
        if state.character_of(player.id) is None and find(state.offers, player.id) is None:
            yield Wait(player.id, _("Waiting on {who} to become a freak"))
