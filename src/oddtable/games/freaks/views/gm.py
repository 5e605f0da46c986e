"""What the Judge can do now, and the Judge's own part of the board."""

from oddtable.core.values import Value, find
from oddtable.games.freaks.play.declaring import RefuseAsset
from oddtable.games.freaks.state import Character, ContactNote, Sight, State, Suggestion
from oddtable.games.freaks.views import log


class JudgePrompt(Value, tag="judge"):
    """The show is `over` after the last scene. `beaten` has just lost a contest."""

    freaks: tuple[Character, ...]
    extras: tuple[Character, ...]
    cues: tuple[Suggestion, ...]
    beaten: Character | None
    session: int
    over: bool
    physical_dice: bool


def prompt(state: State) -> JudgePrompt:
    board, scene, beaten = state.board, state.open_scene, find(state.cast, state.board.beaten)
    freaks = tuple([one for one in state.cast if one.seat])
    return JudgePrompt(
        freaks=freaks,
        extras=_extras(state),
        cues=scene.plan.rolls if scene and freaks else (),
        beaten=beaten if beaten and beaten.sheet.skills else None,
        session=board.session,
        over=board.over,
        physical_dice=state.rules.physical_dice,
    )


def _extras(state: State) -> tuple[Character, ...]:
    extras = (one for one in state.cast if not one.seat and state.in_scene(one))
    return tuple(sorted(extras, key=lambda one: one.hidden))


class Declaration(Value):
    """What players have declared for a waiting action, and the commands that refuse each asset."""

    told: tuple[str, ...]
    refusals: tuple[RefuseAsset, ...]


class JudgeBoard(Value):
    """`foes` are the id and name of each of the Judge's characters in the scene.

    Each of `ruled_out` is a character's id and an asset that does not fit their waiting roll.
    """

    foes: tuple[tuple[str, str], ...]
    declarations: tuple[Declaration, ...]
    ruled_out: tuple[tuple[str, str], ...]
    contact_notes: tuple[ContactNote, ...]
    over: bool


def show(sight: Sight) -> JudgeBoard:
    state, board = sight.state, sight.state.board
    foes = [(one.id, one.name) for one in _extras(state)]
    declarations, ruled_out = [], []
    for action in board.pending:
        ruled_out += [(side.character, asset) for side in action.sides for asset in side.refused]
        played = (side for side in action.sides if state.character(side.character).seat)
        refusals = [RefuseAsset(action.id, side.character, asset) for side in played for asset in side.assets]
        if refusals:
            declarations.append(Declaration(log.declarations(sight, action), tuple(dict.fromkeys(refusals))))
    return JudgeBoard(tuple(foes), tuple(declarations), tuple(ruled_out), board.contact_notes, board.over)
