"""Undo and redo. State is frozen, so either is going back to an earlier value."""

from collections.abc import Iterable
from typing import ClassVar

from oddtable.core.cast import something_hidden
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.messages import Message, _, encode_stored
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import AnyState
from oddtable.core.terms import shorten
from oddtable.core.visibility import AnySight
from oddtable.table.table import AnyTable, Play, Step, TableContext, World

QUOTED_VALUE_CHARACTERS = 40
# What an undo may store of the line that it quotes. With the rest of the move, that is under 1 KB.
QUOTED_BYTES = 620


class Rewind(Command):
    """Puts play back as it was at an earlier version, with no events."""

    step: ClassVar[bool] = False
    sentence: ClassVar[Message]

    number: int | None = None

    def rewind(self, table: AnyTable, world: World) -> tuple[Step, Play[AnyState]]:
        """The step that it is about, and play as it will be."""
        raise NotImplementedError

    def line(self, step: Step, sight: AnySight) -> Line:
        told, audience = step.headline, step.headline.audience
        line = told.private if audience and sight.secrets(*audience.seats) else told.public
        hidden = something_hidden(sight)
        if line is None or line == hidden:
            return hidden
        room = QUOTED_BYTES // 2 if told.public and told.private else QUOTED_BYTES
        return Line(self.sentence.filled(line=_abridged(line.text, room)))


class Undo(Rewind):
    """Take back the latest step of play. With `number`, only if that is still the latest."""

    sentence: ClassVar[Message] = _("Undone: {line}")

    def decide(self, context: TableContext) -> Iterable[Event]:
        step = context.table.play.last_step
        if step is None:
            raise Refusal(_("There is no step of play to undo."))
        if self.number not in (None, step.number):
            raise TooLate(_("That is no longer the latest step."))
        return ()

    def rewind(self, table: AnyTable, world: World) -> tuple[Step, Play[AnyState]]:
        step = table.play.last_step
        assert step
        return step, world.recall(step.number - 1).play


class Redo(Rewind):
    """Take back the latest undo, until play moves on. With `number`, only if that is still the latest."""

    sentence: ClassVar[Message] = _("Redone: {line}")

    def decide(self, context: TableContext) -> Iterable[Event]:
        table = context.table
        if not table.undos:
            raise Refusal(_("There is no undo to take back. Once play has moved on, an undo stands."))
        if self.number not in (None, table.undos[-1]):
            raise TooLate(_("That is no longer the latest undo."))
        if table.safety.paused:
            raise Refusal(_("The table is paused. Resume play before you redo a step."))
        return ()

    def rewind(self, table: AnyTable, world: World) -> tuple[Step, Play[AnyState]]:
        play = world.recall(table.undos[-1] - 1).play
        assert play.last_step
        return play.last_step, play


def _abridged(text: str, room: int) -> str:
    """The message whole, or with its values cut short, or as a last resort the start of its English."""
    if isinstance(text, Message):
        for candidate in (text, _with_short_values(text)):
            if len(encode_stored(candidate)) <= room:
                return candidate
    return shorten(str(text), room // 4)  # A character takes up to four bytes.


def _with_short_values(text: str) -> str:
    if not (isinstance(text, Message) and text.template):
        return shorten(text, QUOTED_VALUE_CHARACTERS)
    texts = {name: value for name, value in text.values.items() if isinstance(value, str)}
    return text.filled(**{name: _with_short_values(value) for name, value in texts.items()})
