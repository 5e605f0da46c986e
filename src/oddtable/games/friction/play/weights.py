"""Moving Weight among the scenes and the reserve. None of it changes the Struggle."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, joined
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import still_open
from oddtable.core.toml_files import SCENE_LIMIT
from oddtable.core.values import Id
from oddtable.games.friction.rules import LEAST_WEIGHT, STRUGGLE_LIMIT, weights_from_shares
from oddtable.games.friction.state import Scene, Sight, State, weights_ahead

Weight = Annotated[int, Meta(ge=LEAST_WEIGHT, le=STRUGGLE_LIMIT)]
Weights = Annotated[
    dict[Id, int], Meta(max_length=SCENE_LIMIT, description="Weights, by the id of the scene.")
]


def must_be_under_way(state: State) -> None:
    if state.board.phase == "gathering":
        raise Refusal(_("The adventure begins when the GM rolls the Struggle."))
    if state.board.phase == "ended":
        raise TooLate(_("This adventure is over. The GM can begin another."))


def must_be_between_scenes(state: State) -> None:
    must_be_under_way(state)
    if state.board.attempt:
        raise Refusal(_("That is done only between scenes, and the open one is not resolved yet."))


def must_be_unplayed(state: State, scene_id: str) -> None:
    still_open(state.unplayed_scenes, scene_id, _("That scene is no longer waiting to be played."))


def must_weigh_enough(weight: int, field: str | None = None) -> None:
    if weight < LEAST_WEIGHT:
        raise Refusal(_("A scene weighs at least {least}.", least=LEAST_WEIGHT), field)


def must_fit(state: State, weights: dict[str, int]) -> None:
    for scene_id, weight in weights.items():
        must_be_unplayed(state, scene_id)
        must_weigh_enough(weight, f"weights.{scene_id}")
    if (reserve := WeightsMoved(weights).evolve(state).board.reserve) < 0:
        reason = _("That is {excess} more than the Struggle has left.", excess=-reserve)
        raise Refusal(joined([reason, _("Lighten a scene, or raise the Struggle.")]))


def affordable_weight(state: State, scene_id: str) -> int:
    """The most that a scene can weigh at no cost to the others: its own Weight, and the whole reserve."""
    return state.board.weights.get(scene_id, 0) + state.board.reserve


def spare_weight(state: State) -> int:
    """All that one scene could be given: the reserve, and what the unplayed scenes can do without."""
    return state.board.reserve + sum(weight - LEAST_WEIGHT for weight in weights_ahead(state).values())


def cuts_for(state: State, amount: int, scene_id: str = "") -> dict[str, int]:
    """The new Weights of the unplayed scenes that pay for what the reserve cannot, heaviest first (E7).

    The scene that the `amount` is for pays nothing.
    """
    before = {scene: weight for scene, weight in weights_ahead(state).items() if scene != scene_id}
    short = amount - state.board.reserve
    if (missing := short - sum(weight - LEAST_WEIGHT for weight in before.values())) > 0:
        reason = _("The reserve and the unplayed scenes are {missing} short of that.", missing=missing)
        raise Refusal(joined([reason, _("Choose a lighter Weight, or raise the Struggle.")]), "weight")
    after = dict(before)
    for _point in range(short):
        after[max(after, key=after.__getitem__)] -= 1
    return {scene: weight for scene, weight in after.items() if weight != before[scene]}


def fund(state: State, scene_id: str, weight: int) -> Iterator[Event]:
    cuts = cuts_for(state, weight - state.board.weights.get(scene_id, 0), scene_id)
    return reweigh(state, {scene_id: weight, **cuts})


def share_out(scenes: Sequence[Scene], amount: int) -> Iterator[Event]:
    """Turns shares into Weights. The last scenes go without if there is too little for all (E10)."""
    if weights := weights_from_shares([scene.plan.share for scene in scenes], amount):
        yield WeightsMoved({scene.id: weight for scene, weight in zip(scenes, weights, strict=False)})


def reweigh(state: State, weights: Mapping[str, int]) -> Iterator[Event]:
    if moved := {scene: w for scene, w in weights.items() if w != state.board.weights.get(scene, 0)}:
        yield WeightsMoved(moved)


class WeightsMoved(Event, tag="weights_moved"):
    """A Weight of 0 takes the scene out of the adventure."""

    weights: dict[str, int]

    def evolve(self, state: State) -> State:
        weights = state.board.weights | self.weights
        return state.with_board(weights={scene: weight for scene, weight in weights.items() if weight})

    def log_line(self, sight: Sight) -> Line | None:
        if not sight.secrets():
            return None
        before, changes = sight.state.board.weights, []
        for scene in sight.state.scenes:
            if (after := self.weights.get(scene.id)) is not None:
                change = f"{before[scene.id]} → {after}" if scene.id in before else after
                changes.append(_("“{title}” {weight}", title=scene.title, weight=change))
        text = _("Secret Weights: {weights}. Reserve {reserve}.", weights=joined(changes, "; "))
        return aside(text.filled(reserve=self.evolve(sight.state).board.reserve))
