"""What the Judge can do now, and the Judge's own part of the board."""

from itertools import groupby

from oddtable.core.values import Value
from oddtable.games.freaks.play.declaring import AllowAssets, RefuseAsset
from oddtable.games.freaks.play.proposals import Ruling, obstacle_to, rulings
from oddtable.games.freaks.play.suggestions import suggested_temptations
from oddtable.games.freaks.play.temptation import Tempt
from oddtable.games.freaks.sheet import Asset, Skill
from oddtable.games.freaks.state import (
    Action,
    Board,
    Character,
    Claim,
    ContactNote,
    Proposal,
    Side,
    Sight,
    Suggestion,
    Temptation,
)
from oddtable.games.freaks.views import log


class Asked(Value):
    """A player's claim or proposal. A proposal has `rulings`, unless an `obstacle` stops it for now."""

    request: Claim | Proposal
    told: str
    rulings: tuple[Ruling, ...] = ()
    obstacle: str | None = None


def _asked(sight: Sight, request: Claim | Proposal) -> Asked:
    if isinstance(request, Claim):
        return Asked(request, log.asked(sight, request))
    obstacle = obstacle_to(sight, request)
    return Asked(request, log.asked(sight, request), () if obstacle else rulings(sight, request), obstacle)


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

    @property
    def skills_by_trait(self) -> list[tuple[Skill, ...]]:
        return [tuple(skills) for _trait, skills in groupby(self.skills, lambda skill: skill.trait)]


def _performer(one: Character) -> Performer:
    sheet = one.sheet
    return Performer(one.id, one.name, sheet.skills, one.hidden, sheet.usable_assets() if one.hidden else ())


class JudgePrompt(Value, tag="judge"):
    """`extras` are the Judge's characters, and `cues` the open scene's suggested rolls.

    Each of the scene's unused `temptations` has the name of its freak.
    When the table is `between_scenes`, beginning one is the way to start the next game session.
    """

    freaks: tuple[Performer, ...]
    extras: tuple[Performer, ...]
    cues: tuple[Suggestion, ...]
    session: int
    over: bool
    between_scenes: bool
    physical_dice: bool
    asked: tuple[Asked, ...]
    temptations: tuple[tuple[Tempt, str], ...]


def prompt(sight: Sight) -> JudgePrompt:
    state, board = sight.state, sight.state.board
    freaks, scene = state.player_characters, state.open_scene
    extras = sorted([one for one in sight.in_scene if not one.seat], key=lambda one: one.hidden)
    temptations = suggested_temptations(board, scene, freaks) if scene else ()
    return JudgePrompt(
        freaks=tuple(map(_performer, freaks)),
        extras=tuple(map(_performer, extras)),
        cues=scene.plan.rolls if scene and freaks else (),
        session=board.session,
        over=board.over,
        between_scenes=bool(freaks and not scene and (state.next_scene or state.ended)),
        physical_dice=state.rules.physical_dice,
        asked=tuple([_asked(sight, one) for one in board.asked_of_judge]),
        temptations=tuple([(one, sight.name(one.character)) for one in temptations]),
    )


class Declaration(Value):
    """The assets that a player's freak has declared, and the commands that allow them or refuse one."""

    name: str
    told: str
    allowance: AllowAssets
    refusals: tuple[RefuseAsset, ...]


def _declaration(sight: Sight, action: Action, side: Side) -> Declaration:
    who = side.character
    refusals = tuple([RefuseAsset(action.id, who, asset) for asset in dict.fromkeys(side.assets)])
    return Declaration(sight.name(who), log.declaration(sight, side), AllowAssets(action.id, who), refusals)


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
    freaks: tuple[Natures, ...]
    over: bool


def show(sight: Sight) -> JudgeBoard:
    state, board = sight.state, sight.state.board
    sides = [(action, side) for action in board.pending for side in action.sides]
    unanswered = [(action, side) for action, side in sides if side.assets and not side.allowed]
    return JudgeBoard(
        tuple([_declaration(sight, *one) for one in unanswered if sight.player_of(one[1].character)]),
        tuple([(side.character, asset) for _action, side in sides for asset in side.refused]),
        board.contact_notes,
        tuple([_natures(one, board) for one in state.player_characters]),
        board.over,
    )
