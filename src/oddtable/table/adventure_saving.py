"""Saves what a GM has prepared at a table as an adventure file."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from oddtable.core.foes import Foes
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import TooLarge
from oddtable.core.state import AnyState, Scene
from oddtable.core.toml_files import SAVED_SCENE_LIMIT, SCENE_LIMIT
from oddtable.table.adventure_files import (
    AdventureFile,
    AnyAdventure,
    ClockFile,
    EndingFile,
    GoalFile,
    HandoutFile,
    Lookup,
    OutcomeFile,
    SceneFile,
    chapters_of,
    with_pictures,
)
from oddtable.table.adventure_names import References, labels
from oddtable.table.table import AnyTable


def adventure_file(game: AnyGame, table: AnyTable, pictures: bool = False) -> AnyAdventure:
    """All that the GM has prepared, ready to play again. Any `pictures` go by their ids."""
    state, clocks = table.play.state, table.play.clocks
    if len(state.scenes) > SAVED_SCENE_LIMIT:
        raise TooLarge(
            _(
                "An adventure file can have at most {limit:,} scenes, and this table has {scenes:,}. "
                "The host can export the whole table instead.",
                limit=SAVED_SCENE_LIMIT,
                scenes=len(state.scenes),
            )
        )
    scenes, handouts = as_written(state), [one for one in table.play.handouts if one.text.strip() or pictures]
    scenes = [replace(one, chapter=chapter) for one, chapter in zip(scenes, chapters_of(scenes), strict=True)]
    foes = Foes(state.cast)
    names = References(foes.labels.get, *map(_labels, (scenes, clocks, handouts, state.endings)))
    # A table can hold only SCENE_LIMIT unplayed scenes, so any older ones are saved as played.
    beyond = len(scenes) - SCENE_LIMIT
    adventure: AnyAdventure = AdventureFile(
        game.name,
        state.premise.title or table.title,
        state.premise.introduction,
        state.premise.notes,
        tuple(
            replace(game.sheet_file.from_sheet(state.board.as_prepared(one)), notes=one.notes)
            for one in state.cast
            if not one.seat
        ),
        tuple(_scene(names, one, played=at < beyond) for at, one in enumerate(scenes)),
        tuple(HandoutFile(one.title, one.text, one.picture) for one in handouts),
        state.prize,
        tuple(ClockFile(one.title, one.segments, one.hidden) for one in clocks),
        tuple(
            EndingFile(one.title, one.text, one.good, one.clock and names.clock(one.clock))
            for one in state.endings
        ),
        {foes.labels[one.id]: one.portrait for one in state.cast if one.portrait and not one.seat},
        game.set_up_file.from_state(state) if game.set_up_file else None,
    )
    return adventure if pictures else with_pictures(adventure, lambda picture: None)


def as_written(state: AnyState) -> list[Scene[Any]]:
    """The scenes, with each one that the story passed over back in its place."""
    scenes = list(state.scenes)
    for detour in reversed(state.detours):
        skipped = [one for one in scenes if one.id in detour.scenes and one.status == "unplayed"]
        others = [one for one in scenes if one not in skipped]
        at = next((at for at, one in enumerate(others) if one.id == detour.before), len(others))
        scenes = others[:at] + skipped + others[at:]
    return scenes


def _labels(parts: Sequence[Any]) -> Lookup:
    return dict(zip((one.id for one in parts), labels(one.title for one in parts), strict=True)).get


def _scene(names: References, one: Scene[Any], *, played: bool) -> SceneFile[Any]:
    cast, lurking = (tuple(filter(None, map(names.character, ids))) for ids in (one.cast, one.lurking))
    goal = names.goal(one.goal, GoalFile)
    return SceneFile(
        one.title,
        one.text,
        one.notes,
        cast,
        lurking,
        one.plan,
        played,
        one.chapter,
        None if goal == GoalFile() else goal,
        tuple(names.outcome(outcome, OutcomeFile) for outcome in one.outcomes),
        names.handouts(one.handouts),
        one.temptations,
        one.setbacks,
        one.picture,
    )
