"""Finds the foes that a scene's plan names, and updates those names as the cast changes."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import count
from typing import Any, Generic

from msgspec.structs import replace

from oddtable.core.events import Event
from oddtable.core.state import AnyState, Character, P, S, Scene
from oddtable.core.terms import same_term
from oddtable.core.values import by_id, put

Rename = Callable[[str], str]


class Foes(Generic[S]):
    """The GM's characters by name. The second of two Guards also answers to "Guard (2)"."""

    def __init__(self, cast: Iterable[Character[S]]) -> None:
        self._namesakes: dict[str, list[Character[S]]] = {}
        for one in cast:
            if not one.seat:
                self._namesakes.setdefault(one.name, []).append(one)

    def named(self, name: str, scene: Scene[Any] | None) -> Character[S] | None:
        """Whom `name` means in the plan of `scene`. Of namesakes, it is the first that the scene lists."""
        if not name:
            return None
        if name in self.labelled:
            return self.labelled[name]
        if namesakes := self.called(name):
            listed = set(scene.listed if scene else ())
            return next((one for one in namesakes if one.id in listed), namesakes[0])
        return self.labelled.get(same_term(name, self.labelled) or "")

    @cached_property
    def labelled(self) -> dict[str, Character[S]]:
        """Each foe, by a name that is unambiguous in any scene."""
        labelled: dict[str, Character[S]] = {}
        for name, namesakes in self._namesakes.items():
            numbered = (label for number in count(1) if not self.called(label := f"{name} ({number})"))
            labelled.update(zip(numbered if len(namesakes) > 1 else [name], namesakes, strict=False))
        return labelled

    @cached_property
    def labels(self) -> dict[str, str]:
        """Those names, by id."""
        return {one.id: label for label, one in self.labelled.items()}

    def name_for(self, foe: Character[S], typed: str, scene: Scene[Any]) -> str:
        """A name that means `foe` in the plan of `scene`. It is what was `typed`, if that still works."""
        if foe.id not in self.labels:
            # The foe was removed, and the plan must not now mean another of the same name.
            return f"{foe.name} (removed)" if self.named(typed, scene) else typed
        meant = self.named(typed, scene)
        return typed if meant and meant.id == foe.id else self.labels[foe.id]

    def called(self, name: str) -> list[Character[S]]:
        """All who have that name, whatever its letter case, and with or without a "the"."""
        names = self._namesakes
        meant = name if name in names else same_term(name, names) or same_term(f"the {name}", names)
        return names[meant] if meant else []


def same_foes(before: Foes[Any], old: Scene[Any], after: Foes[Any], new: Scene[Any]) -> Rename:
    """Turns a name in the `old` scene's plan into one that means the same character in the `new` one's."""

    def rename(name: str) -> str:
        foe = before.named(name, old)
        return after.name_for(foe, name, new) if foe else name

    return rename


def follow_foes(before: AnyState, after: AnyState) -> Iterator[Event]:
    """Rewrites each plan whose foe has been renamed or removed, or has gained a namesake."""
    if [(one.id, one.name) for one in before.cast] == [(one.id, one.name) for one in after.cast]:
        return
    old_foes, foes = Foes(before.cast), Foes(after.cast)
    scenes = {scene.id: scene for scene in after.scenes}
    for old in before.scenes:
        plan = old.plan.with_foes(same_foes(old_foes, old, foes, scenes[old.id]))
        if plan != old.plan:
            yield PlanRewritten(old.id, plan)


class PlanRewritten(Event, Generic[P], tag="plan_rewritten"):
    """The plan means what it did before, so the log says nothing."""

    scene: str
    plan: P

    def evolve(self, state: AnyState) -> AnyState:
        scene = by_id(state.scenes, self.scene)
        return replace(state, scenes=put(state.scenes, replace(scene, plan=self.plan)))
