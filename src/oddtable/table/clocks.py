"""Progress clocks: circles that fill as something draws near."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.state import known
from oddtable.core.story import Segments
from oddtable.core.toml_files import CLOCK_LIMIT
from oddtable.core.values import Id, Name, put, without
from oddtable.core.visibility import AnySight
from oddtable.table.table import AnyTable, Clock, TableContext, TableEvent


class AddClock(Command):
    """Start a progress clock."""

    title: Name
    segments: Segments = 4
    hidden: bool = False

    def decide(self, context: TableContext) -> Iterator[Event]:
        return add_clock(context, Clock(context.new_id(), self.title, self.segments, hidden=self.hidden))


class SetClock(Command):
    """Set how many segments of a clock are filled."""

    clock: Id
    filled: int

    def decide(self, context: TableContext) -> Iterator[Event]:
        clock = _clock(context, self.clock)
        if not 0 <= self.filled <= clock.segments:
            raise Refusal(_("This clock runs from 0 to {segments}.", segments=clock.segments), "filled")
        if self.filled != clock.filled:
            yield ClockSet(replace(clock, filled=self.filled))


class AdvanceClock(Command):
    """Fill so many more segments of a clock, or fewer if negative. It stops at empty and at full."""

    clock: Id
    segments: int = 1

    def decide(self, context: TableContext) -> Iterator[Event]:
        clock = _clock(context, self.clock)
        return SetClock(clock.id, min(max(clock.filled + self.segments, 0), clock.segments)).decide(context)


class RevealClock(Command):
    """Show a hidden clock to everyone."""

    clock: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        clock = _clock(context, self.clock)
        if clock.hidden:
            yield ClockRevealed(replace(clock, hidden=False))


class RemoveClock(Command):
    """Take a clock off the table."""

    clock: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield ClockRemoved(_clock(context, self.clock))


def add_clock(context: TableContext, clock: Clock) -> Iterator[Event]:
    if len(context.table.play.clocks) >= CLOCK_LIMIT:
        raise Refusal(_("A table can have at most {limit} clocks.", limit=CLOCK_LIMIT))
    yield ClockSet(clock)


def _clock(context: TableContext, clock_id: str) -> Clock:
    return known(context.table.play.clocks, clock_id, _("There is no such clock."), "clock")


class ClockSet(TableEvent, tag="clock_set"):
    clock: Clock

    def change(self, table: AnyTable) -> AnyTable:
        return table.with_play(clocks=put(table.play.clocks, self.clock))

    def log_line(self, sight: AnySight) -> Line | None:
        clock = self.clock
        if clock.hidden and not sight.secrets():
            return None
        if clock.filled == clock.segments:
            return Line(_("The clock “{title}” is full.", title=clock.title))
        return Line(
            _(
                "The clock “{title}” stands at {filled} of {segments}.",
                title=clock.title,
                filled=clock.filled,
                segments=clock.segments,
            )
        )


class ClockRevealed(ClockSet, tag="clock_revealed"):
    reveals: ClassVar[bool] = True


class ClockRemoved(TableEvent, tag="clock_removed"):
    clock: Clock

    def change(self, table: AnyTable) -> AnyTable:
        return table.with_play(clocks=without(table.play.clocks, self.clock.id))

    def log_line(self, sight: AnySight) -> Line | None:
        if self.clock.hidden and not sight.secrets():
            return None
        return aside(_("The clock “{title}” is put away.", title=self.clock.title))
