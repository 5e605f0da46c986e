"""What becomes of a table's adventure when another is loaded, or the same one again."""

from collections.abc import Iterable, Iterator
from typing import Any

from oddtable.core.events import Event
from oddtable.core.scenes import SceneRemoved
from oddtable.core.state import AnyState, Scene
from oddtable.core.story import Ending
from oddtable.core.story_events import EndingsWritten, Rested
from oddtable.table.adventure_files import AnyAdventure, HandoutFile
from oddtable.table.clocks import ClockRemoved
from oddtable.table.handouts import HandoutsFolded, HideHandout
from oddtable.table.table import TableContext


def has_ended(state: AnyState) -> bool:
    return state.ended or state.progress.ending is not None


def is_told(state: AnyState) -> bool:
    """It has ended, or has nothing left to play."""
    return has_ended(state) or (state.progress.finished and not _still_to_play(state))


def is_under_way(state: AnyState, adventure: AnyAdventure) -> bool:
    """The table has all of this adventure's scenes, and has yet to finish playing them."""
    to_play = _still_to_play(state)
    return not has_ended(state) and any(one in to_play for one in _earlier_copy(state, adventure))


def make_way(context: TableContext, adventure: AnyAdventure) -> Iterator[Event]:
    """Clears away what `adventure` would double, and what only the last story needed.

    With no GM that is all that was not played, since nobody could find a use for it.
    """
    state, no_gm = context.state, context.party.no_gm
    copy = _earlier_copy(state, adventure)
    yield from (SceneRemoved(one.id) for one in state.unplayed_scenes if no_gm or one in copy)
    for one in context.table.play.handouts if copy else ():
        if HandoutFile(one.title, one.text, one.picture) in adventure.handouts:
            yield from HideHandout(one.id).decide(context)
    if context.table.play.showings and not state.open_scene:
        yield HandoutsFolded()
    doubled = [one.title for one in adventure.clocks + adventure.endings] if copy else []
    spent = [one for one in state.endings if no_gm or state.progress.ending or one.title in doubled]
    yield from (ClockRemoved(one) for one in context.table.play.clocks if one.title in doubled)
    yield from remove_clocks_of(context, spent)
    if spent:
        yield EndingsWritten(tuple(one for one in state.endings if one not in spent), state.prize)
    if has_ended(state):
        yield Rested()


def remove_clocks_of(context: TableContext, endings: Iterable[Ending]) -> Iterator[Event]:
    spent = {one.clock for one in endings}
    return (ClockRemoved(one) for one in context.table.play.clocks if one.id in spent)


def _still_to_play(state: AnyState) -> list[Scene[Any]]:
    skipped = {one for detour in state.detours for one in detour.scenes}
    ahead = [one for one in state.unplayed_scenes if one.id not in skipped]
    return [state.open_scene, *ahead] if state.open_scene else ahead


def _earlier_copy(state: AnyState, adventure: AnyAdventure) -> list[Scene[Any]]:
    """The table's scenes that are this adventure's, word for word. There are none unless it has them all."""
    wanted = {(one.title, one.text, one.notes) for one in adventure.scenes}
    held = {one.id: (one.title, one.text, one.notes) for one in state.scenes}
    return [one for one in state.scenes if held[one.id] in wanted] if wanted <= {*held.values()} else []
