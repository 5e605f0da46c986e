from collections.abc import Iterator
from typing import Annotated

from oddtable.core.fields import labelled
from oddtable.core.messages import N_, _
from oddtable.core.state import Sheet
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.rules import NERVE_CAP


class Walker(Sheet):
    nerve: Annotated[int, labelled(N_("Nerve"), ge=1, le=9)] = 2
    applause: Annotated[int, labelled(N_("Applause"), ge=0)] = 0

    def departures(self, rules: Rules) -> Iterator[str]:
        if self.nerve > NERVE_CAP:
            yield _("A new walker has a Nerve of at most {most}.", most=NERVE_CAP)
        if self.applause:
            yield _("A new walker has had no applause yet.")
