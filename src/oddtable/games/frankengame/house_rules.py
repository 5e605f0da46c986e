"""Where Frankengame's text leaves room, and tables may differ."""

from typing import Annotated, Literal

from msgspec import Meta

from oddtable.core.house_rules import HouseRules
from oddtable.core.messages import N_


class Rules(HouseRules):
    stat_bonus_cap: Annotated[
        int,
        Meta(ge=2, le=5, title=N_("Stat bonus cap")),
        Meta(description=N_("The most points that a new Frank may add to one stat.")),
    ] = 2
    ties: Annotated[
        Literal["aggressor", "opponent"],
        Meta(title=N_("Ties"), extra={"choices": {"aggressor": N_("aggressor"), "opponent": N_("opponent")}}),
        Meta(description=N_("Who wins an opposed test when both sides have as many action successes.")),
    ] = "aggressor"
    opposing_quality: Annotated[
        Literal["always", "on_success"],
        Meta(
            title=N_("Opposing quality"),
            description=N_(
                "Whether an opponent's quality dice always count, or only with an action success."
            ),
            extra={"choices": {"always": N_("always"), "on_success": N_("on success")}},
        ),
    ] = "always"
    damage: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1000)], ...],
        Meta(min_length=1, max_length=40, title=N_("Damage")),
        Meta(description=N_("The damage of each rank from 0 up; the last number serves all higher ranks.")),
    ] = (1, 2, 4, 6, 8, 10)
