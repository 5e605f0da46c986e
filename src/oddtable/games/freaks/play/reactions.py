"""What FREAKS! does when the cast or a scene changes around it."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.cast import CharacterRemoved, SheetCorrected
from oddtable.core.events import Event
from oddtable.core.scenes import SceneClosed, SceneOpened, SceneWritten
from oddtable.games.freaks.play.assets import ContactNoted
from oddtable.games.freaks.play.calling import ActionCancelled
from oddtable.games.freaks.play.campaign import StageCleared
from oddtable.games.freaks.play.declaring import keep_declaration_true
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import CommandContext, ContactNote
from oddtable.games.freaks.views.suggestions import check_plan


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    match event:
        case CharacterRemoved(character=character_id):
            if action := context.state.board.action_of(character_id):
                yield ActionCancelled(action.id)
            for note in _notes_of(context, character_id):
                yield ContactNoted(replace(note, text=""))
            yield event
        case SheetCorrected(character=character_id, sheet=after):
            before = context.state.character(character_id).sheet
            yield event
            yield from _follow_renamed_contacts(context, character_id, before, after)
            yield from _follow_in_action(context, character_id, before, after)
        case SceneWritten(scene=scene):
            check_plan(context.state, scene)
            yield event
        case SceneOpened() | SceneClosed():
            yield event
            yield StageCleared()
        case _:
            yield event


def _notes_of(context: CommandContext, character_id: str) -> list[ContactNote]:
    return [note for note in context.state.board.contact_notes if note.character == character_id]


def _follow_renamed_contacts(
    context: CommandContext, character_id: str, before: Freak, after: Freak
) -> Iterator[Event]:
    """A contact who goes as another comes was renamed. The Judge's notes follow them, or go with them."""
    old, new = ([one.name for one in sheet.assets if one.kind == "contact"] for sheet in (before, after))
    gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
    renamed = dict(zip(gone, come, strict=False))
    for note in _notes_of(context, character_id):
        if note.contact in gone:
            yield ContactNoted(replace(note, text=""))
        if note.contact in renamed:
            yield ContactNoted(replace(note, contact=renamed[note.contact]))


def _follow_in_action(
    context: CommandContext, character_id: str, before: Freak, after: Freak
) -> Iterator[Event]:
    """A roll of a skill that is gone is called off, rather than quietly rolled unskilled."""
    action = context.state.board.action_of(character_id)
    side = action.side_of(character_id) if action else None
    if action and side and before.skill(side.skill) and not after.skill(side.skill):
        yield ActionCancelled(action.id)
    else:
        yield from keep_declaration_true(context, character_id)
