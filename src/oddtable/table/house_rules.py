"""Changing the house rules during play."""

from collections.abc import Iterator
from typing import Any, Generic

from msgspec.structs import asdict, replace

from oddtable.core.house_rules import Rules, amend, in_words
from oddtable.core.play import Command, Event, Line, aside
from oddtable.core.sight import AnySight
from oddtable.core.state import AnyState
from oddtable.table.table import TableTurn


class SetRules(Command):
    """Change house rules from now on. Those not named stay as they are."""

    rules: dict[str, Any]

    def decide(self, turn: TableTurn) -> Iterator[Event]:
        rules = amend(turn.state.rules, self.rules)
        if rules != turn.state.rules:
            yield RulesChanged(rules)


class RulesChanged(Event, Generic[Rules], tag="rules_changed"):
    rules: Rules

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, rules=self.rules)

    def tell(self, sight: AnySight) -> Line | None:
        before = asdict(sight.state.rules)
        changes = [
            f"{name.replace('_', ' ')} is now {in_words(value)}"
            for name, value in asdict(self.rules).items()
            if value != before[name]
        ]
        return aside(f"House rules: {'; '.join(changes)}.") if changes else None
