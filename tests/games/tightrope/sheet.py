from collections.abc import Iterator
from typing import Annotated

from oddtable.core.fields import labelled
from oddtable.core.messages import N_, _
from oddtable.core.state import Sheet
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.rules import NERVE_CAP

Nerve = Annotated[int, labelled(N_("Nerve"), ge=1, le=9)]


class Walker(Sheet):
    nerve: Nerve = 2
    applause: Annotated[int, labelled(N_("Applause"), ge=0)] = 0

    def departures(self, rules: Rules) -> Iterator[str]:
        if self.nerve > NERVE_CAP:
            yield _(
                "A new walker has a Nerve of at most {most}, not {nerve}.", most=NERVE_CAP, nerve=self.nerve
            )
        if self.applause:
            yield _("A new walker has had no applause yet.")
