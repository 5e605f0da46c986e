"""What the GM can do now."""

from oddtable.core.values import Value, find
from oddtable.games.friction.play.struggle import struggle_is_secret
from oddtable.games.friction.play.weights import spare_weight
from oddtable.games.friction.rules import LIGHT_WEIGHT
from oddtable.games.friction.state import (
    Attempt,
    Plan,
    Result,
    Sight,
    State,
    group,
    results,
    unplayed,
    unrolled,
)
from oddtable.games.friction.views.board import Reading, progress, reading


class Ahead(Value):
    """An unplayed scene."""

    id: str
    title: str
    share: int
    weight: int | None


class GatherPrompt(Value, tag="gather"):
    """The `powers` are each character's name and score, in the order that their dice are rolled."""

    powers: tuple[tuple[str, int], ...]
    scenes: tuple[Ahead, ...]
    physical_dice: bool


class LatePrompt(Value, tag="late"):
    """The `powers` of those who have joined since the Struggle was rolled."""

    powers: tuple[tuple[str, int], ...]
    physical_dice: bool


class BetweenPrompt(Value, tag="between"):
    """`notes` are the `last` scene's, and `no_but` its plan if it failed. A new scene starts `light`.

    With `secret_struggle`, players learn that the Struggle changes, but not by how much.
    """

    last: Result | None
    notes: str
    no_but: Plan | None
    reserve: int
    spare: int
    light: int
    taken: tuple[tuple[str, int], ...]
    scenes: tuple[Ahead, ...]
    secret_struggle: bool


class ResolvePrompt(Value, tag="resolve"):
    """`seen` is the count as the players see it. Those still `to_roll` or `deciding` are given by name."""

    scene: str
    reading: Reading
    seen: int
    to_roll: tuple[str, ...]
    deciding: tuple[str, ...]


class EndedPrompt(Value, tag="ended"):
    pass


def gm_prompt(sight: Sight) -> Value:
    state, board = sight.state, sight.state.board
    if board.phase == "ended":
        return EndedPrompt()
    powers = tuple((one.name, one.sheet.power.score) for one in unrolled(state, sight.party))
    if board.phase == "gathering":
        return GatherPrompt(powers, _ahead(state), state.rules.physical_dice)
    if powers:
        return LatePrompt(powers, state.rules.physical_dice)
    return _resolve(sight, board.attempt) if board.attempt else _between(sight)


def _ahead(state: State) -> tuple[Ahead, ...]:
    return tuple(Ahead(s.id, s.title, s.plan.share, state.board.weights.get(s.id)) for s in unplayed(state))


def _resolve(sight: Sight, attempt: Attempt) -> ResolvePrompt:
    characters = group(sight.state, sight.party)
    to_roll, deciding = (
        tuple(one.name for one in characters if progress(attempt, one.id) == stage)
        for stage in ("to roll", "deciding")
    )
    return ResolvePrompt(
        attempt.id, reading(sight, attempt, characters), attempt.successes, to_roll, deciding
    )


def _between(sight: Sight) -> BetweenPrompt:
    state, board = sight.state, sight.state.board
    last = results(state)[-1] if board.results else None
    played = find(state.scenes, last.id) if last else None
    return BetweenPrompt(
        last=last,
        notes=played.notes if played else "",
        no_but=played.plan if played and board.no_but_owed else None,
        reserve=board.reserve,
        spare=spare_weight(state),
        light=min(LIGHT_WEIGHT, last.weight - 1) if last and board.no_but_owed else LIGHT_WEIGHT,
        taken=tuple((sight.name(one.id, one.name), one.taken) for one in board.just_taken),
        scenes=_ahead(state),
        secret_struggle=struggle_is_secret(state),
    )
