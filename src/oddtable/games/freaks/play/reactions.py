"""What FREAKS! does when the cast or a scene changes around it."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.cast import CharacterGiven, CharacterRemoved, SheetCorrected
from oddtable.core.ending import StoryEnded
from oddtable.core.events import Event
from oddtable.core.pending import RollCancelled
from oddtable.core.scenes import SceneClosed, SceneOpened, SceneWritten
from oddtable.core.story_events import ChapterBegan, ChapterEnded, EndingReached, Rested
from oddtable.games.freaks.play.advancement import share_prize
from oddtable.games.freaks.play.assets import ContactNoted
from oddtable.games.freaks.play.damage import rest
from oddtable.games.freaks.play.declaring import recheck_declaration
from oddtable.games.freaks.play.referee import entrances
from oddtable.games.freaks.play.requests import RequestDropped, drop_requests
from oddtable.games.freaks.play.sessions import SceneChanged, StartSession, end_session
from oddtable.games.freaks.play.suggestions import suggested_foe
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import CommandContext, Proposal


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    if isinstance(event, CharacterGiven | CharacterRemoved | SheetCorrected):
        yield from drop_requests(event.evolve(context.state))
    if isinstance(event, SceneClosed | SceneOpened) and context.state.open_scene:
        # A proposal is for the scene that it was made in, whose foes now leave.
        requests = context.state.board.requests
        yield from (RequestDropped(one.id) for one in requests if isinstance(one, Proposal))
    match event:
        case CharacterRemoved(character=character_id):
            yield from _move_notes(context, character_id, {})
            yield event
        case SheetCorrected(character=character_id, sheet=after):
            before = context.state.character(character_id).sheet
            yield event
            yield from _move_notes(context, character_id, _contacts_now(before, after))
            # A roll of a skill that is gone is called off, rather than quietly rolled unskilled.
            action = context.state.board.roll_of(character_id)
            skill = action.side_of(character_id).skill if action else ""
            if action and before.skill(skill) and not after.skill(skill):
                yield RollCancelled(action.id)
            yield from recheck_declaration(context, character_id)
        case SceneWritten(scene=scene):
            for at, roll in enumerate(scene.plan.rolls):
                suggested_foe(context.state, scene, roll, f"plan.rolls.{at}.")
            yield event
        case StoryEnded():
            yield from end_session(context.state)
            yield event
        case Rested():
            yield event
            yield from rest(context.state)
        case ChapterEnded():
            yield event
            if context.party.no_gm:
                yield from rest(context.state)
            yield from end_session(context.state)
        case ChapterBegan():
            board = context.state.board
            if board.over or (board.under_way and context.state.progress.chapter):
                yield from StartSession().decide(context)
            yield event
        case EndingReached(prize=prize) if prize:
            yield event
            yield from share_prize(context, prize)
        case SceneOpened():
            if context.state.board.over:
                yield from StartSession().decide(context)
            yield event
            yield SceneChanged()
            if context.party.no_gm:
                yield from entrances(context.state)
        case _:
            yield event


def _contacts_now(before: Freak, after: Freak) -> dict[str, str]:
    """Each contact's name after a correction. If one name goes as another comes, that is a renaming."""
    old, new = ([one.name for one in sheet.assets if one.kind == "contact"] for sheet in (before, after))
    gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
    return {name: name for name in new} | dict(zip(gone, come, strict=False))


def _move_notes(context: CommandContext, character_id: str, names: dict[str, str]) -> Iterator[Event]:
    """The Judge's notes follow each contact to its name in `names`. Notes on any other are thrown away."""
    for note in context.state.board.contact_notes:
        if note.character == character_id and names.get(note.contact) != note.contact:
            yield ContactNoted(replace(note, text=""))
            if note.contact in names:
                yield ContactNoted(replace(note, contact=names[note.contact]))
