"""The adventure's title, introduction and notes: writing them, and merging in those of a loaded one."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import Message, _, joined
from oddtable.core.shipped import restore_shipped
from oddtable.core.state import AnyState, Premise
from oddtable.core.values import PROSE_LIMIT, Name, Prose
from oddtable.core.visibility import AnySight
from oddtable.table.adventure_files import HandoutFile
from oddtable.table.table import TableContext


class SetPremise(Command):
    """Write the adventure's title and introduction, which everyone sees, and the GM's notes on it."""

    title: Name
    introduction: Prose = ""
    notes: Prose = ""

    def decide(self, context: TableContext) -> Iterator[Event]:
        premise = restore_shipped(Premise(self.title, self.introduction, self.notes), context.state.premise)
        if premise != context.state.premise:
            yield PremiseWritten(premise)


class PremiseWritten(Event, tag="premise_written"):
    premise: Premise

    def evolve(self, state: AnyState) -> AnyState:
        retitled = self.premise.title != state.premise.title
        return replace(state, premise=self.premise, introducing=state.introducing or retitled)

    def log_line(self, sight: AnySight) -> Line | None:
        if replace(sight.state.premise, notes=self.premise.notes) == self.premise:
            return aside(_("The notes on the adventure change.")) if sight.secrets() else None
        return Line(self.premise.title, quote=self.premise.introduction, tone="heading")


def merged_premise(state: AnyState, loaded: Premise) -> tuple[Premise, list[HandoutFile]]:
    """The loaded premise. Text that it replaces moves to its notes, or to handouts if it does not fit."""
    own = state.premise
    if isinstance(own.notes, Message) and own.notes.template:
        # Notes that were merged before become plain text, or each load would nest them one level deeper.
        own = replace(own, notes=str(own.notes))
    is_sequel = loaded.title != own.title and any(scene.status == "played" for scene in state.scenes)
    introduction = loaded.introduction or ("" if is_sequel else own.introduction)
    premise = Premise(loaded.title, introduction, loaded.notes or own.notes)
    displaced = {
        _("Earlier notes"): (own.notes, premise.notes),
        _("Earlier introduction"): (own.introduction, premise.introduction),
        _("Earlier title"): (own.title, premise.title),
    }
    notes, overflow = premise.notes, []
    for heading, (text, successor) in displaced.items():
        if text.strip() and text != successor:
            longer = joined([notes, joined([heading, text], ":\n")], "\n\n")
            if len(longer) <= PROSE_LIMIT:
                notes = longer
            else:
                overflow.append(HandoutFile(heading, text))
    return replace(premise, notes=notes), overflow
