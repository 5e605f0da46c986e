"""Some of an adventure's scenes and foes, to be added to another."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.table.adventure_files import AnyAdventure, SceneFile
from oddtable.table.adventure_names import by_title, foes_in


def excerpt(adventure: AnyAdventure, scenes: Collection[int], characters: Collection[int]) -> AnyAdventure:
    """Both go by position. A scene brings its foes and handouts, and leaves behind what leads out of it."""
    chosen = tuple(_by_itself(one) for at, one in enumerate(adventure.scenes) if at in scenes)
    foes = foes_in(adventure)
    wanted = {one.name for at, one in enumerate(adventure.characters) if at in characters}
    wanted |= {foe.name for one in chosen for name in _names_in(one) if (foe := foes.named(name, None))}
    if not (chosen or wanted):
        raise Refusal(_("Tick at least one scene or character."))
    handouts = adventure.handouts
    title_of = by_title(handouts, (one.title for one in handouts))
    named = (name for one in chosen for name in (*one.handouts, *(way.handout for way in one.outcomes)))
    titles = {title_of(name) for name in named if name}
    # Namesakes come together, so that "Guard (2)" still means the same one.
    cast = tuple(one for one in adventure.characters if one.name in wanted)
    return replace(
        adventure,
        scenes=chosen,
        characters=cast,
        portraits={
            name: one
            for name, one in adventure.portraits.items()
            if (foe := foes.named(name, None)) and foe.name in wanted
        },
        handouts=tuple(one for one in handouts if one.title in titles),
        prize="",
        clocks=(),
        endings=(),
    )


def _by_itself(scene: SceneFile[Any]) -> SceneFile[Any]:
    outcomes = tuple(replace(one, clock=None, next=None, ending=None) for one in scene.outcomes)
    return replace(scene, chapter="", played=False, outcomes=outcomes)


def _names_in(scene: SceneFile[Any]) -> list[str]:
    named = [*scene.characters, *scene.lurking, *scene.planned_foes, *(one.reveal for one in scene.outcomes)]
    return list(filter(None, [*named, scene.goal.foe if scene.goal else None]))
