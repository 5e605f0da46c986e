"""What the GM can do now."""

from oddtable.core.values import Value, find
from oddtable.games.friction.play.weights import spare_weight
from oddtable.games.friction.rules import LIGHT_WEIGHT
from oddtable.games.friction.state import Plan, Result, Sight, group, results, unplayed, unrolled
from oddtable.games.friction.views.board import PrizeView, Reading, awaited, prize_view, reading


class UnplayedScene(Value):
    id: str
    title: str
    share: int
    weight: int | None


class PrizeOptions(Value):
    """Each of the possible `holders` is an id and a name."""

    prize: PrizeView | None
    holders: tuple[tuple[str, str], ...]


class LatePrompt(Value, tag="late"):
    """The `powers` are the name and score of each who has yet to add to the Struggle, in the dice's order."""

    powers: tuple[tuple[str, int], ...]
    physical_dice: bool


class GatherPrompt(LatePrompt, tag="gather"):
    scenes: tuple[UnplayedScene, ...]
    prize: PrizeOptions


class BetweenPrompt(Value, tag="between"):
    """`notes` are the `last` scene's, and `no_but` its plan if it failed. `light` suits a new scene's Weight.

    With `secret_struggle`, players learn that the Struggle changes, but not by how much.
    """

    last: Result | None
    notes: str
    no_but: Plan | None
    reserve: int
    spare: int
    light: int
    taken: tuple[tuple[str, int], ...]
    scenes: tuple[UnplayedScene, ...]
    secret_struggle: bool
    prize: PrizeOptions


class ResolvePrompt(Value, tag="resolve"):
    """Those still `to_roll` or `deciding` are given by name."""

    scene: str
    reading: Reading
    to_roll: tuple[str, ...]
    deciding: tuple[str, ...]
    prize: PrizeOptions


class EndedPrompt(Value, tag="ended"):
    pass


def gm_prompt(sight: Sight) -> Value:
    state, board = sight.state, sight.state.board
    if board.phase == "ended":
        return EndedPrompt()
    powers = tuple((one.name, one.sheet.power.score) for one in unrolled(sight))
    if board.phase == "gathering":
        return GatherPrompt(powers, state.rules.physical_dice, _unplayed(sight), _prize(sight))
    if powers:
        return LatePrompt(powers, state.rules.physical_dice)
    if attempt := board.attempt:
        to_roll, deciding = (tuple(one.name for one in slow) for slow in awaited(sight, attempt))
        return ResolvePrompt(attempt.id, reading(sight, attempt), to_roll, deciding, _prize(sight))
    return _between(sight)


def _prize(sight: Sight) -> PrizeOptions:
    return PrizeOptions(prize_view(sight), tuple((one.id, one.name) for one in group(sight)))


def _unplayed(sight: Sight) -> tuple[UnplayedScene, ...]:
    weights = sight.state.board.weights
    return tuple(UnplayedScene(s.id, s.title, s.plan.share, weights.get(s.id)) for s in unplayed(sight.state))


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
        scenes=_unplayed(sight),
        secret_struggle=board.hides_struggle(state.rules),
        prize=_prize(sight),
    )
