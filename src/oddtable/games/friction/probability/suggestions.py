"""Divides a Struggle into Weights that aim at a given chance of a clean run."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import permutations

from oddtable.core.messages import ngettext
from oddtable.core.probability import hit_ways
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value
from oddtable.games.friction.probability.plans import plan_odds, rescue_costs
from oddtable.games.friction.rules import HITS_ON, LEAST_WEIGHT, weights_from_shares

Weights = tuple[int, ...]

_BITS = 24
_CERTAIN = 1 << _BITS
_NEAR_ENOUGH = _CERTAIN // 400  # A quarter of a point: nearer is not worth a more jagged adventure.
_SCENES_TRIED = 10_000
_LEAST_THAT_CAN_FAIL = 2


class SuggestedWeights(Value):
    """`clean_run` is the exact chance, with these `weights`, that no scene fails."""

    weights: Weights
    clean_run: Fraction
    aim: Fraction


@lru_cache(maxsize=64)
def suggest_weights(dice: int, struggle: int, scenes: int, resource: int, aim: Fraction) -> SuggestedWeights:
    """Weights that use the whole Struggle and build to a climax. `dice` is all that one scene rolls."""
    if struggle < scenes * LEAST_WEIGHT:
        too_many = ngettext(
            "Every scene weighs at least {least}, so a Struggle of {struggle} cannot fill {count} scene.",
            "Every scene weighs at least {least}, so a Struggle of {struggle} cannot fill {count} scenes.",
            scenes,
        )
        raise Refusal(too_many.filled(least=LEAST_WEIGHT, struggle=struggle), "scenes")
    weights = _search(_Estimates(dice, resource), struggle, scenes, int(aim * _CERTAIN))
    return SuggestedWeights(weights, plan_odds(dice, weights, resource).clean_run, aim)


def fit_shares(dice: int, struggle: int, shares: Sequence[int], resource: int, aim: Fraction) -> Weights:
    """Weights in the shape of these shares: eased by holding some back, hardened by feeding the climax."""
    estimates, wanted = _Estimates(dice, resource), int(aim * _CERTAIN)
    climax = max(reversed(range(len(shares))), key=shares.__getitem__)
    others = [*shares[:climax], *shares[climax + 1 :]]
    whole = weights_from_shares(shares, struggle)
    rest = struggle - whole[climax]
    most_fed = max(0, rest - _LEAST_THAT_CAN_FAIL * len(others))

    def weights_at(strain: int) -> Weights:
        if strain <= 0:
            return weights_from_shares(shares, struggle + strain)
        lighter = weights_from_shares(others, rest - strain)
        return (*lighter[:climax], whole[climax] + strain, *lighter[climax:])

    strains = range(len(shares) * LEAST_WEIGHT - struggle, most_fed + 1)
    at = bisect_left(strains, True, key=lambda strain: estimates.clean_run(weights_at(strain)) <= wanted)
    nearest = map(weights_at, strains[max(0, at - 1) : at + 1])
    return min(nearest, key=lambda weights: abs(estimates.clean_run(weights) - wanted))


class _Estimates:
    """Clean runs in parts of `_CERTAIN`: near enough to steer a search, and far cheaper than exact ones.

    The chances of each rescue cost lie side by side in one integer, so one multiplication adds a scene.
    """

    _SLOT = 2 * _BITS + 1

    def __init__(self, dice: int, resource: int) -> None:
        self._rolls, self._resource = hit_ways(dice, HITS_ON), resource
        self._mask = sum((2 * _CERTAIN - 1) << (cost * self._SLOT) for cost in range(resource + 1))
        self._scenes: dict[int, int] = {}

    def clean_run(self, weights: Weights) -> int:
        totals = _CERTAIN
        for weight in weights:
            totals = (totals * self._scene(weight) >> _BITS) & self._mask
        return totals % ((1 << self._SLOT) - 1)  # The sum of the slots, as in casting out nines.

    def _scene(self, weight: int) -> int:
        if weight not in self._scenes:
            cases = sum(self._rolls)
            costs = enumerate(rescue_costs(self._rolls, weight, self._resource))
            self._scenes[weight] = sum(ways * _CERTAIN // cases << cost * self._SLOT for cost, ways in costs)
        return self._scenes[weight]


def _search(estimates: _Estimates, struggle: int, scenes: int, aim: int) -> Weights:
    """Starts from the smooth rise that comes nearest, then moves single points between scenes."""
    # A steeper rise is harder, since the climax outgrows the dice.
    steepness = bisect_left(
        range(1 << 24), True, key=lambda steep: estimates.clean_run(_rise(struggle, scenes, steep)) <= aim
    )
    starts = [_rise(struggle, scenes, steep) for steep in (1000, steepness, max(0, steepness - 1))]
    misses = {weights: abs(estimates.clean_run(weights) - aim) for weights in starts}
    frontier = [(miss, weights) for weights, miss in misses.items()]
    heapify(frontier)
    while frontier and frontier[0][0] > _NEAR_ENOUGH and len(misses) * scenes < _SCENES_TRIED:
        for weights in _one_point_moved(heappop(frontier)[1]):
            if weights not in misses:
                misses[weights] = abs(estimates.clean_run(weights) - aim)
                heappush(frontier, (misses[weights], weights))
    return min(misses, key=misses.__getitem__)


def _rise(struggle: int, scenes: int, steepness: int) -> Weights:
    """Weights that grow by one factor from scene to scene; at a steepness of 1,000 they about double."""
    base = 1000 * scenes
    shares = [(base + steepness) ** scene * base ** (scenes - scene) for scene in range(scenes)]
    weights = tuple(sorted(weights_from_shares(shares, struggle)))
    return weights if weights[0] < weights[-1] else next(_one_point_moved(weights), weights)


def _one_point_moved(weights: Weights) -> Iterator[Weights]:
    """Each division, one point away, that never gets lighter and ends heavier than it starts."""
    # Scenes of equal Weight are alike, so two of each Weight stand for them all.
    scenes = [at for at, weight in enumerate(weights) if at < 2 or weights[at - 2] != weight]
    for giver, taker in permutations(scenes, 2):
        moved = list(weights)
        moved[giver] -= 1
        moved[taker] += 1
        moved.sort()
        if LEAST_WEIGHT <= moved[0] < moved[-1]:
            yield tuple(moved)
