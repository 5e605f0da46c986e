"""What the Judge can do now, and the Judge's own part of the board."""

from fractions import Fraction

from msgspec.structs import replace

from oddtable.core.values import Value, find
from oddtable.games.freaks.play.calling import CallAction
from oddtable.games.freaks.play.declaring import AllowAssets, RefuseAsset
from oddtable.games.freaks.play.sides import matchup_of
from oddtable.games.freaks.play.suggestions import suggested_temptations
from oddtable.games.freaks.play.temptation import Tempt
from oddtable.games.freaks.probability.actions import success_chance
from oddtable.games.freaks.rules import DIFFICULTIES
from oddtable.games.freaks.sheet import Asset, Skill
from oddtable.games.freaks.state import (
    Board,
    Character,
    Claim,
    ContactNote,
    Proposal,
    Sight,
    Suggestion,
    Temptation,
)
from oddtable.games.freaks.views import log


class Asked(Value):
    """A player's claim or proposal. A proposal has the `calls` that answer it, each with its chance.

    It has none while an `obstacle` stops the roll.
    """

    request: Claim | Proposal
    told: str
    calls: tuple[tuple[CallAction, Fraction], ...] = ()
    obstacle: str | None = None


def _asked(sight: Sight, request: Claim | Proposal) -> Asked:
    state, asked = sight.state, Asked(request, log.asked(sight, request))
    if isinstance(request, Claim):
        return asked
    call = CallAction(request.character, request.skill, against=request.against, purpose=request.purpose)
    cast = map(state.character, call.action(sight).characters)
    if obstacle := state.board.why_busy(*cast):
        return replace(asked, obstacle=obstacle)
    calls = [replace(call, difficulty=difficulty) for difficulty in DIFFICULTIES]
    if request.against:
        calls = [call, replace(call, fight=True)]
    return replace(
        asked, calls=tuple([(one, success_chance(matchup_of(state, one.action(sight)))) for one in calls])
    )


class Performer(Value):
    """As much of a character as a call needs. Someone hidden declares `secret_assets` with the call."""

    id: str
    name: str
    skills: tuple[Skill, ...]
    hidden: bool
    secret_assets: tuple[Asset, ...]

    @property
    def skill_names(self) -> tuple[str, ...]:
        return tuple([skill.name for skill in self.skills])


def _performer(one: Character) -> Performer:
    sheet = one.sheet
    return Performer(one.id, one.name, sheet.skills, one.hidden, sheet.usable_assets() if one.hidden else ())


class JudgePrompt(Value, tag="judge"):
    """The game session can be `over`. `beaten` has just lost a contest.

    `temptations` are those that the scene has left, each with the name of the freak who is due.
    """

    freaks: tuple[Performer, ...]
    extras: tuple[Performer, ...]
    cues: tuple[Suggestion, ...]
    beaten: Character | None
    session: int
    over: bool
    physical_dice: bool
    asked: tuple[Asked, ...]
    temptations: tuple[tuple[Tempt, str], ...]


def prompt(sight: Sight) -> JudgePrompt:
    state = sight.state
    board, scene, beaten = state.board, state.open_scene, find(state.cast, state.board.beaten)
    freaks = state.player_characters
    temptations = suggested_temptations(board, scene, freaks) if scene else ()
    return JudgePrompt(
        freaks=tuple(map(_performer, freaks)),
        extras=tuple(map(_performer, _extras(sight))),
        cues=scene.plan.rolls if scene and freaks else (),
        beaten=beaten if beaten and beaten.sheet.skills else None,
        session=board.session,
        over=board.over,
        physical_dice=state.rules.physical_dice,
        asked=tuple([_asked(sight, one) for one in board.requests if not isinstance(one, Temptation)]),
        temptations=tuple([(one, sight.name(one.character)) for one in temptations]),
    )


def _extras(sight: Sight) -> list[Character]:
    return sorted([one for one in sight.in_scene if not one.seat], key=lambda one: one.hidden)


class Declaration(Value):
    """What players have declared for a waiting action, and the commands that refuse or allow it."""

    told: tuple[str, ...]
    refusals: tuple[RefuseAsset, ...]
    allowances: tuple[AllowAssets, ...]


class Natures(Value):
    """What the Judge can play on in one freak. One who is `tempted` has yet to give in or resist."""

    id: str
    name: str
    monstrous: tuple[str, ...]
    redeeming: tuple[str, ...]
    owed_contacts: tuple[str, ...]
    tempted: bool


def _natures(freak: Character, board: Board) -> Natures:
    sheet, tempted = freak.sheet, bool(board.requests_of(Temptation, freak.id))
    owed = tuple([contact.name for contact in sheet.assets if contact.owed])
    return Natures(freak.id, freak.name, sheet.monstrous, sheet.redeeming, owed, tempted)


class JudgeBoard(Value):
    """Each of `ruled_out` is a character's id and an asset that does not fit their waiting roll."""

    declarations: tuple[Declaration, ...]
    ruled_out: tuple[tuple[str, str], ...]
    contact_notes: tuple[ContactNote, ...]
    over: bool
    freaks: tuple[Natures, ...]


def show(sight: Sight) -> JudgeBoard:
    state, board = sight.state, sight.state.board
    declarations, ruled_out = [], []
    for action in board.pending:
        ruled_out += [(side.character, asset) for side in action.sides for asset in side.refused]
        shown = [
            one
            for one in action.sides
            if one.assets and not one.allowed and state.character(one.character).seat
        ]
        refusals = dict.fromkeys(
            RefuseAsset(action.id, one.character, asset) for one in shown for asset in one.assets
        )
        if shown:
            allowances = tuple([AllowAssets(action.id, one.character) for one in shown])
            declarations.append(Declaration(log.declarations(sight, action), tuple(refusals), allowances))
    return JudgeBoard(
        declarations=tuple(declarations),
        ruled_out=tuple(ruled_out),
        contact_notes=board.contact_notes,
        over=board.over,
        freaks=tuple([_natures(one, board) for one in state.player_characters]),
    )
