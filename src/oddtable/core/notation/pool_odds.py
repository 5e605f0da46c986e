"""The exact odds of one pool of dice."""

from functools import reduce
from itertools import accumulate, compress, groupby
from math import comb
from operator import add

from oddtable.core.notation.effort import Effort
from oddtable.core.notation.expressions import Pool
from oddtable.core.notation.mixtures import Mixture, Part, Tail, merged

Die = list[tuple[int, int]]
"""Each score and its ways, in the order of the faces."""
Changes = dict[int, int]
"""The ways for each total, given as where they change and by how much. A fair die of any size has two.

A running sum turns them back into ways. The changes of n dice multiply, and then take n running sums.
"""


def pool_odds(pool: Pool, effort: Effort) -> Mixture:
    if pool.explodes and pool.number and pool.face_ways()[-1]:
        return merged(_exploding(pool, effort), effort)
    return [finite_odds(pool, effort)]


def finite_odds(pool: Pool, effort: Effort) -> Part:
    """For a pool that never explodes. Its totals are in rising order, and each can come up."""
    return _selected(_die(pool, pool.faces, effort), pool.number, pool.kept(pool.number), effort)


def _die(pool: Pool, faces: range, effort: Effort) -> Die:
    """Faces that cannot come up are left out, and neighbours with one score are joined."""
    effort.add(pool.sides * (10 + 10 * len(pool.rerolls)), 0)
    face_ways = pool.face_ways()
    die = list(compress(zip(faces, face_ways, strict=False), face_ways))
    if not pool.success:
        return die
    runs = groupby(die, lambda face: pool.score(face[0]))
    return [(score, sum(ways for _, ways in run)) for score, run in runs]


def _exploding(pool: Pool, effort: Effort) -> Mixture:
    """Each die ends below its top face, so the pool is that many such dice and some top faces."""
    number, top, die = pool.number, pool.score(pool.faces[-1]), _die(pool, pool.faces[:-1], effort)
    face_ways = pool.face_ways()
    again, cases = face_ways[-1], sum(face_ways)

    def with_tops(tops: int) -> Part:
        kept = pool.kept(number + tops)
        below = range(min(kept.start, number), min(kept.stop, number))
        return _selected(die, number, below, effort).weighted(1, 1, top * (len(kept) - len(below)))

    # From so many top faces on, each further one adds the same: itself, or nothing.
    steady = pool.selection.number if pool.selection else 0
    step = top * (len(pool.kept(number + steady + 1)) - len(pool.kept(number + steady)))
    trend = with_tops(steady).weighted(1, 1, -step * steady)
    parts = [trend.with_tails(*[Tail(step, again, cases)] * number) if step else trend]
    for tops in range(steady):
        bits = (number + tops) * cases.bit_length()
        effort.multiply(2 * len(trend.ways) + 50, trend.bits, bits)
        ways, all_ways = top_ways(number, tops, again, cases), cases ** (number + tops)
        parts += [with_tops(tops).weighted(ways, all_ways), trend.weighted(-ways, all_ways, step * tops)]
    return parts


def top_ways(dice: int, tops: int, again: int, cases: int) -> int:
    """Of `cases ** (dice + tops)`, the ways for exploding dice to show so many top faces in all."""
    ways: int = comb(tops + dice - 1, tops) * again**tops * (cases - again) ** dice
    return ways


def _selected(die: Die, number: int, kept: range, effort: Effort) -> Part:
    """`kept` reaches one end of the dice, in rising order."""
    if not kept:
        return Part({0: 1})
    if len(kept) == 1:
        return _last(die if kept.start else die[::-1], number, effort)
    lowest, cases = min(die)[0], 0
    changes: Changes = {}
    for score, own in die:
        _add_face(changes, score - lowest, own)
        cases += own
    keep, span = len(kept), max(changes)
    # A power of the changes has a term for each choice of them, or at most for each total.
    products = len(changes) * min(comb(keep + len(changes) - 1, len(changes)), keep * keep * span // 2)
    steps = 6 * products if keep == number else 15 * products * len(die)
    effort.add(steps + keep * keep * span, number * cases.bit_length())
    effort.keep(keep * (span - 1) + 1)
    if keep == number:
        totals = _sum(changes, number)
    else:
        totals = _best(die[::-1] if kept.start else die, number, keep, lowest, keep * span + 1)
    return Part({total: own for total, own in enumerate(totals, keep * lowest) if own}, cases**number)


def _sum(changes: Changes, number: int) -> list[int]:
    product = reduce(_times, [changes] * number)
    totals = [product.get(total, 0) for total in range(max(product))]
    for _die_added in range(number):
        totals = list(accumulate(totals))
    return totals


def _last(die: Die, number: int, effort: Effort) -> Part:
    """The one of so many dice that comes last in the order of `die`."""
    effort.add(len(die) * 100, number * len(die).bit_length())
    ways: dict[int, int] = {}
    so_far = cases = 0
    for score, own in die:
        so_far += own
        earlier, cases = cases, so_far**number
        ways[score] = ways.get(score, 0) + cases - earlier
    return Part(dict(sorted(ways.items())), cases)


def _best(die: Die, number: int, keep: int, lowest: int, size: int) -> list[int]:
    """The ways for each total, from the lowest, of the `keep` dice that come first in the order of `die`.

    It takes each face in turn as the last that is kept. Layer n has the changes for the rolls in which n dice
    are better than that face.
    """
    layers, dropped = [[0] * size for _layer in range(keep)], number - keep
    worse = sum(ways for _, ways in die)
    better: Changes = {}
    for score, own in die:
        worse -= own
        # The ways for the dice that are not better to leave no more than `dropped` of them worse.
        rests, too_many = [(own + worse) ** dropped], worse ** (dropped + 1)
        for ties in range(keep):
            rests.append((own + worse) * rests[-1] - comb(dropped + ties, dropped) * too_many)
            too_many *= own
        product = {0: 1}
        for above, layer in enumerate(layers):
            if above:
                product = _times(product, better)
            ways, tied = comb(number, above) * rests[keep - above], (keep - above) * (score - lowest)
            for total, change in product.items():
                layer[tied + total] += ways * change
        _add_face(better, score - lowest, own)
    return reduce(lambda totals, layer: list(map(add, accumulate(totals), layer)), reversed(layers))


def _add_face(changes: Changes, score: int, ways: int) -> None:
    if rise := changes.pop(score, 0) + ways:
        changes[score] = rise
    if fall := changes.pop(score + 1, 0) - ways:
        changes[score + 1] = fall


def _times(one: Changes, other: Changes) -> Changes:
    product: Changes = {}
    for shift, scale in other.items():
        for total, change in one.items():
            product[total + shift] = product.get(total + shift, 0) + change * scale
    return product
