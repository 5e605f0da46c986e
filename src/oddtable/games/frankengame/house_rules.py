"""Where Frankengame's text leaves room, and tables may differ."""

from typing import Annotated, Literal

from msgspec import Meta

from oddtable.core.fields import labelled
from oddtable.core.house_rules import HouseRules
from oddtable.core.messages import N_


class Rules(HouseRules):
    stat_bonus_cap: Annotated[
        int,
        labelled(
            N_("Stat bonus cap"), N_("The most points that a new Frank may add to one stat."), ge=2, le=5
        ),
    ] = 2
    ties: Annotated[
        Literal["aggressor", "opponent"],
        labelled(
            N_("Ties"),
            N_("Who wins an opposed test when both sides have as many action successes."),
            {"aggressor": N_("aggressor"), "opponent": N_("opponent")},
        ),
    ] = "aggressor"
    opposing_quality: Annotated[
        Literal["always", "on_success"],
        labelled(
            N_("Opposing quality"),
            N_("Whether an opponent's quality dice always count, or only with an action success."),
            {"always": N_("always"), "on_success": N_("on success")},
        ),
    ] = "always"
    damage: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1000)], ...],
        labelled(
            N_("Damage"),
            N_("The damage of each rank from 0 up; the last number serves all higher ranks."),
            min_length=1,
            max_length=40,
        ),
    ] = (1, 2, 4, 6, 8, 10)
