from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta

from oddtable.core.state import Sheet
from oddtable.core.toml_files import Interviewer, SheetFile
from oddtable.core.values import NAME_LIMIT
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


class WalkerFile(SheetFile[Walker]):
    nerve: Nerve = 2
    applause: Annotated[int, Meta(ge=0)] = 0

    def to_sheet(self) -> Walker:
        return Walker(self.name, self.nerve, self.applause)

    @classmethod
    def from_sheet(cls, sheet: Walker) -> Self:
        return cls(sheet.name, nerve=sheet.nerve, applause=sheet.applause)

    @classmethod
    def interview(cls, ask: Interviewer, rules: Rules) -> Self:
        return cls(ask.text("Name?", limit=NAME_LIMIT), nerve=int(ask.choice("Nerve?", ["1", "2", "3"])))
