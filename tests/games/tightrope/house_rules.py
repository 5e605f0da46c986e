from typing import Annotated

from msgspec import Meta

from oddtable.core.house_rules import HouseRules
from oddtable.core.messages import N_


class Rules(HouseRules):
    falls_on: Annotated[
        int, Meta(ge=1, le=3, title=N_("Falls on"), description=N_("A die of this or less is a fall."))
    ] = 1
