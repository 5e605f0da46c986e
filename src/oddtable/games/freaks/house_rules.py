"""Where the text of FREAKS! leaves room, and tables may differ."""

from typing import Annotated, Literal

from oddtable.core.fields import labelled
from oddtable.core.house_rules import HouseRules
from oddtable.core.messages import N_


class Rules(HouseRules):
    skill_damage: Annotated[
        bool,
        labelled(
            N_("Skill damage"), N_("Failing a task that is hard or worse damages the skill that was used.")
        ),
    ] = True
    asset_bonus_cap: Annotated[
        int,
        labelled(
            N_("Asset bonus cap"), N_("The most that assets add to one roll; 0 sets no limit."), ge=0, le=100
        ),
    ] = 0
    ties: Annotated[
        Literal["defender", "actor"],
        labelled(
            N_("Ties"),
            N_("Who wins a contested action when the two totals are equal."),
            {"defender": N_("defender"), "actor": N_("actor")},
        ),
    ] = "defender"
    stone_bonus: Annotated[
        int,
        labelled(
            N_("Stone bonus"),
            N_("What spending one stone adds to a roll; at 0, stones only keep count."),
            ge=0,
            le=10,
        ),
    ] = 2
