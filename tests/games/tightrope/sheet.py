from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from oddtable.core.messages import N_, _
from oddtable.core.state import Sheet
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.rules import NERVE_CAP

Nerve = Annotated[int, Meta(ge=1, le=9, title=N_("Nerve"))]


class Walker(Sheet):
    nerve: Nerve = 2
    applause: Annotated[int, Meta(ge=0, title=N_("Applause"))] = 0

    def departures(self, rules: Rules) -> Iterator[str]:
        if self.nerve > NERVE_CAP:
            yield _(
                "A new walker has a Nerve of at most {most}, not {nerve}.", most=NERVE_CAP, nerve=self.nerve
            )
        if self.applause:
            yield _("A new walker has had no applause yet.")
