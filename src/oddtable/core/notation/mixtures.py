"""Exact arithmetic on random totals, endless ones included.

A total is a mixture of parts. Each part is a finite table of ways, plus some tails: an exploding die is a
die that misses its top face, plus a tail that adds the top face so long as a chance keeps coming up.
Sums, multiples and quotients of such mixtures are again such mixtures, so nothing is ever cut short.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import gcd, lcm
from operator import add, floordiv, mul
from typing import NamedTuple

from oddtable.core.messages import _
from oddtable.core.notation.effort import Effort
from oddtable.core.refusal import Refusal
from oddtable.core.values import Value


class Tail(NamedTuple):
    """Adds `step` with the chance `again` in `cases`, and then tries again."""

    step: int
    again: int
    cases: int


class Part(Value):
    """Ways may be negative, to take back what another part of the mixture counts too often."""

    ways: dict[int, int]
    cases: int = 1
    tails: tuple[Tail, ...] = ()

    @property
    def bits(self) -> int:
        return self.cases.bit_length()

    def weighted(self, ways: int, cases: int, shift: int = 0) -> "Part":
        scaled = {total + shift: own * ways for total, own in self.ways.items()}
        return Part(scaled, self.cases * cases, self.tails)

    def with_tails(self, *tails: Tail) -> "Part":
        return Part(self.ways, self.cases, tails)

    def alike_tails(self) -> list[tuple[Tail, int]]:
        """Each tail once, with how many there are of it."""
        return [(tail, self.tails.count(tail)) for tail in dict.fromkeys(self.tails)] if self.tails else []

    def mean(self) -> Fraction:
        """What it adds to the mean of its mixture."""
        total, scale = sum(map(mul, self.ways, self.ways.values())), 1
        for (step, again, cases), dice in self.alike_tails():
            total = total * (cases - again) + scale * sum(self.ways.values()) * dice * step * again
            scale *= cases - again
        return Fraction(total, self.cases * scale)


Mixture = list[Part]


def merged(parts: Iterable[Part], effort: Effort) -> Mixture:
    """One part for each set of tails."""
    alike: dict[tuple[Tail, ...], list[Part]] = {}
    for part in parts:
        effort.keep(len(part.ways))
        alike.setdefault(tuple(sorted(part.tails)), []).append(part)
    return [overlaid(some, effort).with_tails(*tails) for tails, some in alike.items()]


def overlaid(parts: list[Part], effort: Effort) -> Part:
    """Their tables as one, without their tails."""
    if len(parts) == 1:
        return parts[0].with_tails()
    cases = 1
    for part in parts:
        effort.multiply(4, cases.bit_length(), part.bits)
        cases = lcm(cases, part.cases)
    ways: dict[int, int] = {}
    for part in parts:
        scale = cases // part.cases
        effort.multiply(len(part.ways), part.bits, scale.bit_length())
        for total, own in part.ways.items():
            ways[total] = ways.get(total, 0) + own * scale
    effort.keep(len(ways))
    return Part(ways, cases)


def combined(one: Part, other: Part, operation: Callable[[int, int], int], effort: Effort) -> Part:
    """Each total of one table with each of the other. It has the tails of both."""
    effort.multiply(len(one.ways) * len(other.ways), one.bits, other.bits)
    ways: dict[int, int] = {}
    for right, right_ways in other.ways.items():
        before = len(ways)
        for left, left_ways in one.ways.items():
            total = operation(left, right)
            ways[total] = ways.get(total, 0) + left_ways * right_ways
        effort.grow(before, len(ways))
    return Part(ways, one.cases * other.cases, one.tails + other.tails)


def plus(left: Mixture, right: Mixture, effort: Effort) -> Mixture:
    return merged((combined(one, other, add, effort) for one in left for other in right), effort)


def minus(left: Mixture, right: Mixture, effort: Effort) -> Mixture:
    return plus(left, times(right, [Part({-1: 1})], effort), effort)


def times(left: Mixture, right: Mixture, effort: Effort) -> Mixture:
    if is_endless(right):
        left, right = right, left
    if is_endless(right):
        raise Refusal(_("There are no exact odds for exploding dice times exploding dice."), "dice")
    return merged(_by_each(left, right[0], mul, effort), effort)


def over(left: Mixture, right: Mixture, effort: Effort) -> Mixture:
    """Rounded down. The divisor is finite, and never 0."""
    return merged(_by_each(left, right[0], floordiv, effort), effort)


def is_endless(mixture: Mixture) -> bool:
    return any(part.tails for part in mixture)


def _by_each(
    left: Mixture, right: Part, operation: Callable[[int, int], int], effort: Effort
) -> Iterator[Part]:
    for part in left:
        if not part.tails:
            yield combined(part, right, operation, effort)
            continue
        for number, ways in right.ways.items():
            whole = part.with_tails()
            for tail in part.tails:
                # Division leaves a tail exact only if it divides the tail's step.
                stride = abs(number) // gcd(number, tail.step) if operation is floordiv else 1
                whole = combined(whole, _in_strides(tail, stride, effort), add, effort)
            tails = [one._replace(step=operation(one.step, number)) for one in whole.tails if number]
            yield combined(whole, Part({number: ways}, right.cases), operation, effort).with_tails(*tails)


def _in_strides(tail: Tail, stride: int, effort: Effort) -> Part:
    """The same tail, as one that takes `stride` steps at a time and a table of the steps left over."""
    step, again, cases = tail
    bits = stride * cases.bit_length()
    effort.multiply(stride, bits, bits)
    ways = {step * steps: again**steps * cases ** (stride - 1 - steps) for steps in range(stride)}
    return Part(ways, sum(ways.values()), (Tail(step * stride, again**stride, cases**stride),))


def one_sided(mixture: Mixture, effort: Effort) -> Mixture:
    """The same mixture, with the tails of each part all rising or all falling."""
    while any(map(_is_two_sided, mixture)):
        mixture = merged((one for part in mixture for one in _raced(part, effort)), effort)
    return mixture


def _is_two_sided(part: Part) -> bool:
    return bool(part.tails) and part.tails[0].step < 0 < part.tails[-1].step


def _raced(part: Part, effort: Effort) -> Iterator[Part]:
    """A rising and a falling tail of one step cancel until either stops. Then the other goes on afresh."""
    if not _is_two_sided(part):
        yield part
        return
    falling, *others, rising = part.tails
    step, whole = lcm(falling.step, rising.step), part.with_tails()
    for tail in (falling, rising):
        whole = combined(whole, _in_strides(tail, step // abs(tail.step), effort), add, effort)
    down, up = whole.tails
    cases = up.cases * down.cases - up.again * down.again
    effort.multiply(2 * len(whole.ways), whole.bits, cases.bit_length())
    yield whole.with_tails(down, *others).weighted((up.cases - up.again) * down.cases, cases)
    yield whole.with_tails(*others, up).weighted(up.again * (down.cases - down.again), cases, step)
