"""Where the text of FREAKS! leaves room, and tables may differ."""

from typing import Annotated, Literal

from msgspec import Meta

from oddtable.core.house_rules import HouseRules
from oddtable.core.messages import N_


class Rules(HouseRules):
    skill_damage: Annotated[
        bool,
        Meta(title=N_("Skill damage")),
        Meta(description=N_("Failing a task that is hard or worse damages the skill that was used.")),
    ] = True
    asset_bonus_cap: Annotated[
        int,
        Meta(title=N_("Asset bonus cap"), ge=0, le=100),
        Meta(description=N_("The most that assets add to one roll; 0 sets no limit.")),
    ] = 0
    ties: Annotated[
        Literal["defender", "actor"],
        Meta(title=N_("Ties"), extra={"choices": {"defender": N_("defender"), "actor": N_("actor")}}),
        Meta(description=N_("Who wins a contested action when the two totals are equal.")),
    ] = "defender"
    stone_bonus: Annotated[
        int,
        Meta(title=N_("Stone bonus"), ge=0, le=10),
        Meta(description=N_("What spending one stone adds to a roll; at 0, stones only keep count.")),
    ] = 2
