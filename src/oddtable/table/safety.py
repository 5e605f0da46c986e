"""The X-card, and lines and veils. Who used them is never stored."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Phrase
from oddtable.core.visibility import AnySight
from oddtable.table.table import AnyTable, TableContext, TableEvent

TOPIC_LIMIT = 100
Boundary = Literal["lines", "veils"]
TOO_MANY = {
    "lines": _("A table can have at most {limit} lines.", limit=TOPIC_LIMIT),
    "veils": _("A table can have at most {limit} veils.", limit=TOPIC_LIMIT),
}
ADDED = {
    "lines": _("A new line, never in the story: “{topic}”."),
    "veils": _("A new veil, only off stage: “{topic}”."),
}
REMOVED = {
    "lines": _("One of the table's lines is taken off the list."),
    "veils": _("One of the table's veils is taken off the list."),
}


class AnonymousCommand(Command):
    by: ClassVar[Sender] = "anyone"
    step: ClassVar[bool] = False
    anonymous: ClassVar[bool] = True


class Pause(AnonymousCommand):
    """Tap the X-card: pause the table for everyone, anonymously."""

    def decide(self, context: TableContext) -> Iterator[Event]:
        if not context.table.safety.paused:
            yield Paused(True)


class Resume(Command):
    """Go on after a pause. It is for the GM or, with no GM, for anyone."""

    by: ClassVar[Sender] = "anyone"
    step: ClassVar[bool] = False

    def decide(self, context: TableContext) -> Iterator[Event]:
        context.must_be_gm_if_there_is_one()
        if context.table.safety.paused:
            yield Paused(False)


class AddBoundary(AnonymousCommand):
    """Anonymously add a line (never in the story) or a veil (only off stage)."""

    kind: Boundary
    topic: Phrase

    def decide(self, context: TableContext) -> Iterator[Event]:
        topics: tuple[str, ...] = getattr(context.table.safety, self.kind)
        if len(topics) >= TOPIC_LIMIT:
            raise Refusal(TOO_MANY[self.kind], "topic")
        if self.topic not in topics:
            topics = tuple(sorted((*topics, self.topic), key=str.casefold))
            yield BoundariesChanged(self.kind, topics, added=self.topic)


class RemoveBoundary(Command):
    """Take a line or a veil off the list."""

    by: ClassVar[Sender] = "organiser"
    step: ClassVar[bool] = False

    kind: Boundary
    topic: Phrase

    def decide(self, context: TableContext) -> Iterator[Event]:
        topics: tuple[str, ...] = getattr(context.table.safety, self.kind)
        if self.topic in topics:
            yield BoundariesChanged(self.kind, tuple(topic for topic in topics if topic != self.topic))


class Paused(TableEvent, tag="paused"):
    paused: bool

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, safety=replace(table.safety, paused=self.paused))

    def log_line(self, sight: AnySight) -> Line:
        return aside(
            _("Someone tapped the X-card. The table is paused.") if self.paused else _("Play goes on.")
        )


class BoundariesChanged(TableEvent, tag="boundaries_changed"):
    kind: Boundary
    topics: tuple[str, ...]
    added: str = ""

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, safety=replace(table.safety, **{self.kind: self.topics}))

    def log_line(self, sight: AnySight) -> Line:
        return aside(ADDED[self.kind].filled(topic=self.added) if self.added else REMOVED[self.kind])
