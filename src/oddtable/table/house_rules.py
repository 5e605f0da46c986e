"""Changing the house rules during play."""

from collections.abc import Iterator
from typing import Any, Generic

from msgspec.structs import asdict, replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.house_rules import Rules, amend, in_words
from oddtable.core.state import AnyState
from oddtable.core.visibility import AnySight
from oddtable.table.table import TableContext


class SetRules(Command):
    """Change house rules from now on. Those not named stay as they are."""

    rules: dict[str, Any]

    def decide(self, context: TableContext) -> Iterator[Event]:
        rules = amend(context.state.rules, self.rules)
        if rules != context.state.rules:
            yield RulesChanged(rules)


class RulesChanged(Event, Generic[Rules], tag="rules_changed"):
    rules: Rules

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, rules=self.rules)

    def log_line(self, sight: AnySight) -> Line | None:
        before = asdict(sight.state.rules)
        changes = [
            f"{name.replace('_', ' ')} is now {in_words(value)}"
            for name, value in asdict(self.rules).items()
            if value != before[name]
        ]
        return aside(f"House rules: {'; '.join(changes)}.") if changes else None
