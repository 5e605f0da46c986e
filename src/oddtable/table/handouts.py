"""Texts and pictures that the GM keeps hidden, then shows to all or to one."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec.structs import replace

from oddtable.core.cast import something_hidden
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.seats import Seat
from oddtable.core.shipped import restore_shipped
from oddtable.core.state import AnyState, Scene, known, scenes_begun
from oddtable.core.toml_files import HANDOUT_LIMIT
from oddtable.core.values import Id, Name, Prose, by_id, find, put, without
from oddtable.core.visibility import AnySight
from oddtable.table.table import AnyTable, Handout, Showing, TableContext, TableEvent


class AddHandout(Command):
    """Prepare a hidden handout: a text, an uploaded picture or both."""

    title: Name
    text: Prose = ""
    picture: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        picture = uploaded(context, self.picture)
        return add_handout(context, Handout(context.new_id(), self.title, self.text, picture))


class EditHandout(Command):
    """Rewrite the parts of a handout that are given. An empty `picture` takes its picture away."""

    handout: Id
    title: Name | None = None
    text: Prose | None = None
    picture: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        handout = _handout(context, self.handout)
        edited = replace(
            handout,
            title=self.title or handout.title,
            text=handout.text if self.text is None else self.text,
            picture=handout.picture if self.picture is None else uploaded(context, self.picture or None),
        )
        if edited != handout:
            yield HandoutEdited(_checked(restore_shipped(edited, handout)))


class ShowHandout(Command):
    """Show a handout to everyone, or to one seat."""

    handout: Id
    to: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        handout = _handout(context, self.handout)
        if self.to is not None and context.party.seat(self.to, "to").role != "player":
            raise Refusal(_("A handout is shown to one player, or to everyone."), "to")
        if not (handout.public or self.to in handout.shown_to):
            yield HandoutShown(handout.id, handout.title, self.to)


class HideHandout(Command):
    """Take a handout back from everyone who was shown it. It can be shown again."""

    handout: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        handout = _handout(context, self.handout)
        if handout.public or handout.shown_to:
            yield HandoutHidden(handout.id, handout.title, handout.public)

    def while_paused(self, state: AnyState) -> bool:
        return True


class RemoveHandout(Command):
    """Take a handout away from everyone."""

    handout: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        handout = _handout(context, self.handout)
        yield HandoutRemoved(handout.id, handout.title, handout.public)

    def while_paused(self, state: AnyState) -> bool:
        return True


def add_handout(context: TableContext, handout: Handout) -> Iterator[Event]:
    if len(context.table.play.handouts) >= HANDOUT_LIMIT:
        raise Refusal(_("A table can have at most {limit} handouts.", limit=HANDOUT_LIMIT))
    yield HandoutAdded(_checked(handout))


def recent_showings(showings: tuple[Showing, ...], scenes: tuple[Scene[Any], ...]) -> tuple[Showing, ...]:
    """Those since the latest scene began."""
    begun = len(scenes_begun(scenes))
    return tuple([one for one in showings if one.scenes_begun == begun])


def current_handout(recent: tuple[Showing, ...], handouts: tuple[Handout, ...], seat: Seat) -> str | None:
    """The id of the one that this seat was shown last. It is current until the next scene begins."""
    for showing in reversed(recent):
        handout = find(handouts, showing.handout)
        if handout and handout.is_seen_by(seat) and (showing.to in (None, seat.id) or seat.is_gm):
            return handout.id
    return None


def uploaded(context: TableContext, picture: str | None) -> str | None:
    if picture is not None and not context.world.has_picture(picture):
        raise Refusal(_("That picture has not been uploaded to this table."), "picture")
    return picture


def _checked(handout: Handout) -> Handout:
    if not (handout.text.strip() or handout.picture):
        raise Refusal(_("A handout needs some text or a picture."), "text")
    return handout


def _handout(context: TableContext, handout_id: str) -> Handout:
    return known(context.table.play.handouts, handout_id, _("There is no such handout."), "handout")


class HandoutAdded(TableEvent, tag="handout_added"):
    handout: Handout

    def change(self, table: AnyTable) -> AnyTable:
        return table.with_play(handouts=put(table.play.handouts, self.handout))

    def log_line(self, sight: AnySight) -> Line | None:
        return (
            aside(_("The handout “{title}” is ready to show.", title=self.handout.title))
            if sight.secrets()
            else None
        )


class HandoutEdited(HandoutAdded, tag="handout_edited"):
    """It keeps its place and its audience."""

    def log_line(self, sight: AnySight) -> Line | None:
        if self.handout.public or sight.secrets(*self.handout.shown_to):
            return aside(_("The handout “{title}” is rewritten.", title=self.handout.title))
        return None


class HandoutShown(TableEvent, tag="handout_shown"):
    reveals: ClassVar[bool] = True

    handout: str
    title: str
    to: str | None = None

    def change(self, table: AnyTable) -> AnyTable:
        handout = by_id(table.play.handouts, self.handout)
        shown = (
            replace(handout, shown_to=(*handout.shown_to, self.to))
            if self.to
            else replace(handout, public=True)
        )
        play = table.play
        latest = Showing(self.handout, self.to, len(scenes_begun(play.state.scenes)))
        showings = (*recent_showings(play.showings, play.state.scenes), latest)
        return table.with_play(handouts=put(play.handouts, shown), showings=showings)

    def log_line(self, sight: AnySight) -> Line | None:
        if self.to is None:
            return Line(_("A handout for everyone: “{title}”.", title=self.title))
        if sight.secrets(self.to):
            player = sight.party.name(self.to)
            return Line(_("A handout for {player} alone: “{title}”.", player=player, title=self.title))
        return None


class HandoutsFolded(TableEvent, tag="handouts_folded"):
    """None is current any longer. Whoever was shown one can still open it."""

    def change(self, table: AnyTable) -> AnyTable:
        return table.with_play(showings=())


class HandoutRemoved(TableEvent, tag="handout_removed"):
    handout: str
    title: str
    public: bool

    def change(self, table: AnyTable) -> AnyTable:
        return table.with_play(handouts=without(table.play.handouts, self.handout))

    def log_line(self, sight: AnySight) -> Line:
        if self.public or sight.secrets():
            return aside(_("The handout “{title}” is put away.", title=self.title))
        return something_hidden(sight)


class HandoutHidden(HandoutRemoved, tag="handout_hidden"):
    """To the players it is the same as a removal, but the GM keeps it."""

    def change(self, table: AnyTable) -> AnyTable:
        handout = by_id(table.play.handouts, self.handout)
        return table.with_play(handouts=put(table.play.handouts, replace(handout, public=False, shown_to=())))
