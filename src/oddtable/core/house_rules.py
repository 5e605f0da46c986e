"""House rules. Each is declared once, as a field; forms, `--rule`, schemas and docs come from that."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

import msgspec

from oddtable.core.fields import describe, labelled
from oddtable.core.messages import N_, _
from oddtable.core.terms import choose_term
from oddtable.core.validation import read
from oddtable.core.values import Value


class HouseRules(Value, kw_only=True, cache_hash=True):
    """The house rules that every game has. A game adds its own, each `labelled` and with a default."""

    show_odds: Annotated[bool, labelled(N_("Show odds"), N_("Players see the odds of their choices."))] = True
    physical_dice: Annotated[
        bool,
        labelled(
            N_("Physical dice"),
            N_("Players may roll real dice and type the faces; the log marks such a roll."),
        ),
    ] = False


Rules = TypeVar("Rules", bound=HouseRules)


def amend(rules: Rules, changes: Mapping[str, object] | None) -> Rules:
    """`rules` with `changes`, whose values may be typed text: "true", "3" or "1,2,4"."""
    if not changes:
        return rules
    known = {rule.name: rule for rule in describe(type(rules))}
    amended = msgspec.structs.asdict(rules)
    for typed, value in changes.items():
        name = choose_term(typed, known, _("There is no house rule called “{typed}”."))
        if known[name].is_list and isinstance(value, str):
            value = [part.strip() for part in value.split(",") if part.strip()]
        amended[name] = value
    return read(amended, type(rules), forgiving=True)
