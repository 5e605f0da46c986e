"""How often each face has come up, for whoever doubts the dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import ceil, floor, sqrt

from oddtable.core.values import Value
from oddtable.table.log import Entry


class FaceCounts(Value):
    """The dice of one size. `counts` begins with the ones."""

    counts: tuple[int, ...]

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def rolled(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in enumerate(self.counts, start=1)) / self.rolled

    @property
    def usual(self) -> tuple[int, int]:
        """The counts within two standard deviations of what a fair die gives each face."""
        expected = self.rolled / self.sides
        spread = 2 * sqrt(expected * (1 - 1 / self.sides))
        return max(floor(expected - spread), 0), min(ceil(expected + spread), self.rolled)


def face_counts(entries: Iterable[Entry]) -> list[FaceCounts]:
    """The most rolled size first. An undone roll was still rolled; typed faces are not the table's."""
    seen: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for throw in (
        throw for entry in entries if not entry.typed for line in entry.lines for throw in line.dice
    ):
        # A Fate die is a d3 with other numbers on it.
        seen[throw.sides].update([face + 2 for face in throw.faces] if throw.fate else throw.faces)
    found = [
        FaceCounts(tuple(faces[face + 1] for face in range(sides))) for sides, faces in seen.items() if faces
    ]
    return sorted(found, key=lambda counts: -counts.rolled)
