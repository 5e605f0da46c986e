"""The exact odds of one pool of dice."""

from itertools import accumulate, repeat
from math import comb
from operator import add, mul, sub

from oddtable.core.notation.effort import Effort
from oddtable.core.notation.expressions import Pool
from oddtable.core.notation.mixtures import Mixture, Part, Tail, merged

Die = list[tuple[int, int]]
"""Each score and its ways, in the order of the faces."""
Changes = list[tuple[int, int]]
"""A die's ways, as the places where they change and by how much. A fair die has two, whatever its size."""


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
    die: Die = []
    face_ways = pool.face_ways()
    for face in faces:
        score, ways = pool.score(face), face_ways[face - faces.start]
        if die and die[-1][0] == score:
            ways += die.pop()[1]
        if ways:
            die.append((score, ways))
    return die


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
    cases, lowest = sum(ways for _, ways in die) ** number, min(die)[0]
    width, keep = max(die)[0] - lowest, len(kept)
    if keep == number:
        changes = _changes(die, lowest)
        effort.add((len(changes) + 1) * number * (number * width // 2 + 30), cases.bit_length() // 2)
        ways = [1]
        for _die_added in range(number):
            ways = _with_die(ways, changes)
    else:
        passes = len(_changes(die, lowest)) + 1
        lists = (keep - 1) * (passes * keep * width // 4 + 4 * width)
        effort.add(len(die) * (lists + 100 * keep), cases.bit_length())
        ways = _best(die[::-1] if kept.start else die, number, keep)
    effort.keep(len(ways))
    return Part({total: own for total, own in enumerate(ways, keep * lowest) if own}, cases)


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


def _best(die: Die, number: int, keep: int) -> list[int]:
    """The ways for each total, from the lowest, of the `keep` dice that come first in the order of `die`.

    It takes each face in turn as the last that is kept, and adds the better dice by Horner's rule.
    """
    lowest, dropped = min(die)[0], number - keep
    totals = [0] * (keep * (max(die)[0] - lowest) + 1)
    worse, least = sum(ways for _, ways in die), die[0][0]
    for place, (score, own) in enumerate(die):
        worse, least = worse - own, min(least, score)
        better = _changes(die[:place], least)
        # The ways for the dice that are not better to leave no more than `dropped` of them worse.
        rest, too_many = (own + worse) ** dropped, worse ** (dropped + 1)
        ways: list[int] = []
        for ties in range(1, keep + 1):
            rest = (own + worse) * rest - comb(dropped + ties - 1, dropped) * too_many
            too_many *= own
            ways = _with_die(ways, better) if ways and better else []
            at = ties * (score - least)
            ways += [0] * (at + 1 - len(ways))
            ways[at] += comb(number, keep - ties) * rest
        start = keep * (least - lowest)
        totals[start : start + len(ways)] = map(add, totals[start : start + len(ways)], ways)
    return totals


def _changes(die: Die, lowest: int) -> Changes:
    if not die:
        return []
    ways = [0] * (max(die)[0] - lowest + 2)
    for score, own in die:
        ways[score - lowest] += own
    return [(at, change) for at, change in enumerate(map(sub, ways, [0, *ways])) if change]


def _with_die(ways: list[int], changes: Changes) -> list[int]:
    """The ways for each total once one more die is added: a running sum of a few shifted copies."""
    (first, scale), *later = changes
    size = len(ways)
    sums = [0] * first + (ways if scale == 1 else [own * scale for own in ways])
    sums += [0] * (later[-1][0] - first)
    for at, change in later:
        old = sums[at : at + size]
        sums[at : at + size] = (
            map(sub, old, ways) if change == -1 else map(add, old, map(mul, ways, repeat(change)))
        )
    return list(accumulate(sums[:-1]))
