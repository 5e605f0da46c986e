from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from oddtable.core.state import Sheet
from tests.games.tightrope.house_rules import Rules

Nerve = Annotated[int, Meta(ge=1, le=9)]


class Walker(Sheet):
    nerve: Nerve = 2
    applause: Annotated[int, Meta(ge=0)] = 0

    def departures(self, rules: Rules) -> Iterator[str]:
        if self.nerve > 3:
            yield f"A new walker has a Nerve of at most 3, not {self.nerve}."
        if self.applause:
            yield "A new walker has had no applause yet."
