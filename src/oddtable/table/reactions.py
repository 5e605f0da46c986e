"""Events that follow from a change to the cast or scenes: the shared ones, then the game's `react`."""

from collections.abc import Iterable, Iterator

from oddtable.core.cast import CastEvent, CharacterGiven, CharacterJoined, CharacterRemoved
from oddtable.core.drafts import DraftAbandoned, DraftEnded
from oddtable.core.ending import StoryEnded, StoryRenewed, StoryResumed
from oddtable.core.events import Event
from oddtable.core.foes import follow_foes
from oddtable.core.messages import _
from oddtable.core.pending import RollCancelled, RollPending
from oddtable.core.refusal import Refusal
from oddtable.core.scenes import AdventureLoaded, SceneEvent, SceneOpened
from oddtable.core.state import AnyState
from oddtable.core.story_events import ChapterBegan, EndingReached
from oddtable.core.toml_files import CAST_LIMIT, SCENE_LIMIT
from oddtable.core.values import find
from oddtable.table.handouts import ShowHandout
from oddtable.table.sequels import remove_clocks_of
from oddtable.table.table import TableContext


def with_reactions(context: TableContext, events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if context.state.ended and isinstance(event, SceneOpened | AdventureLoaded | RollPending):
            yield StoryResumed()
        if isinstance(event, StoryRenewed) and context.state.progress.ending:
            yield from remove_clocks_of(context, context.state.endings)
        if isinstance(event, CastEvent | SceneEvent):
            yield from _end_drafts_and_rolls(context.state, event)
            scene = find(context.state.scenes, event.scene) if isinstance(event, SceneOpened) else None
            if scene and scene.chapter not in ("", context.state.progress.chapter):
                yield from context.game.react(context, ChapterBegan(scene.chapter))
            before = context.state
            yield from context.game.react(context, event)
            if scene:
                yield from _show_handouts(context, scene.handouts)
            yield from follow_foes(before, context.state)
            _check_size(context.state)
        else:
            yield event


def _show_handouts(context: TableContext, ids: tuple[str, ...]) -> Iterator[Event]:
    for handout in context.table.play.handouts:
        if handout.id in ids:
            yield from ShowHandout(handout.id).decide(context)


def _end_drafts_and_rolls(state: AnyState, event: Event) -> Iterator[Event]:
    match event:
        case CharacterJoined(character=character) if state.board.draft(character.seat):
            yield (DraftAbandoned if event.brought else DraftEnded)(character.seat or "")
        case CharacterGiven(seat=str(seat)) if state.board.draft(seat):
            yield DraftAbandoned(seat)
        case CharacterRemoved(character=character_id) if roll := state.board.roll_of(character_id):
            yield RollCancelled(roll.id)
        case StoryEnded() | EndingReached() | StoryRenewed():
            yield from (RollCancelled(one.id) for one in state.board.pending)


def _check_size(state: AnyState) -> None:
    if len(state.cast) > CAST_LIMIT:
        raise Refusal(_("A table can have at most {limit} characters. Remove some first.", limit=CAST_LIMIT))
    if len(state.unplayed_scenes) > SCENE_LIMIT:
        raise Refusal(_("A table can have at most {limit} scenes waiting to be played.", limit=SCENE_LIMIT))
