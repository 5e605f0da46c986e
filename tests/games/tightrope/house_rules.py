from typing import Annotated

from oddtable.core.fields import labelled
from oddtable.core.house_rules import HouseRules
from oddtable.core.messages import N_


class Rules(HouseRules):
    falls_on: Annotated[int, labelled(N_("Falls on"), N_("A die of this or less is a fall."), ge=1, le=3)] = 1
