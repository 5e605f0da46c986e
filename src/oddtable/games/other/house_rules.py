"""The game's rules are the GM's set-up, so its house rules are only those that every game has."""

from oddtable.core.house_rules import HouseRules


class Rules(HouseRules):
    pass
