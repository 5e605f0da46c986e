"""Chat, whispers and private notes. None of them is a step of play."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden, Refusal
from oddtable.core.values import PROSE_LIMIT, ChatText, Id, Prose, find, put
from oddtable.core.visibility import AnySight
from oddtable.table.table import AnyTable, Notebook, TableContext, TableEvent


class ChatCommand(Command):
    by: ClassVar[Sender] = "anyone"
    step: ClassVar[bool] = False


class Say(ChatCommand):
    """Say something to the table, or whisper it to one seat."""

    text: ChatText
    to: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        if self.to is not None and context.party.seat(self.to, "to").role == "screen":
            raise Forbidden(_("Everyone can read a screen, so it takes no whispers."), "to")
        yield Said(context.seat.id, self.text, self.to)


class WriteNotes(ChatCommand):
    """Replace this seat's private notes, which no other seat reads.

    `replaces` is the text that was edited. Any line that has been written since is then kept, at the end.
    """

    text: Prose
    replaces: Prose | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        if self.acting_for and not context.seat.is_gms_own:
            raise Forbidden(_("A player's notes are their own."))
        notebook = find(context.table.notebooks, context.seat.id)
        text = "\n".join([self.text, *self._unseen(notebook.text if notebook else "")])
        if len(text) > PROSE_LIMIT:
            raise Refusal(
                _(
                    "With what was written on another page, these notes would pass {limit:,} characters.",
                    limit=PROSE_LIMIT,
                ),
                "text",
            )
        yield NotesWritten(context.seat.id, text)

    def _unseen(self, stored: str) -> list[str]:
        if self.replaces is None:
            return []
        seen = {*self.replaces.splitlines(), *self.text.splitlines()}
        return [line for line in stored.splitlines() if line not in seen]


class Said(Event, tag="said"):
    seat: str
    text: str
    to: str | None = None

    def log_line(self, sight: AnySight) -> Line | None:
        speaker = sight.party.name(self.seat)
        if self.to is None:
            return Line(_("{speaker} says:", speaker=speaker), quote=self.text)
        if sight.secrets(self.seat, self.to, gm=False):
            return Line(
                _("{speaker} whispers to {listener}:", speaker=speaker, listener=sight.party.name(self.to)),
                quote=self.text,
            )
        return None


class NotesWritten(TableEvent, tag="notes_written"):
    seat: str
    text: str

    def change(self, table: AnyTable) -> AnyTable:
        return replace(table, notebooks=put(table.notebooks, Notebook(self.seat, self.text)))
