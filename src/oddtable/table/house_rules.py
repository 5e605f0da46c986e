"""Changing the house rules during play."""

from collections.abc import Iterator
from typing import Any, Generic

from msgspec.structs import asdict, replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.fields import describe
from oddtable.core.house_rules import Rules, amend
from oddtable.core.messages import _, joined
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
        before, after = asdict(sight.state.rules), asdict(self.rules)
        changes = [
            _(
                "The house rule “{rule}” is now {value}.",
                rule=rule.label,
                value=rule.in_words(after[rule.name]),
            )
            for rule in describe(self.rules.__class__)
            if after[rule.name] != before[rule.name]
        ]
        return aside(joined(changes)) if changes else None
