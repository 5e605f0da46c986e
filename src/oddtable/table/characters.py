"""Adding, revealing, correcting and removing characters, and giving them portraits."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, ClassVar, Generic

import msgspec

from oddtable.core.cast import (
    CharacterGiven,
    CharacterHidden,
    CharacterJoined,
    CharacterRemoved,
    CharacterRevealed,
    SheetCorrected,
)
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, joined
from oddtable.core.refusal import Refusal
from oddtable.core.shipped import restore_shipped
from oddtable.core.state import AnyState, Character, S
from oddtable.core.validation import read
from oddtable.core.values import Id, Prose
from oddtable.core.visibility import AnySight
from oddtable.table.handouts import uploaded
from oddtable.table.patches import patched, removals
from oddtable.table.sheet_diff import differences
from oddtable.table.table import TableContext, only_the_gm


class AddCharacter(Command, Generic[S]):
    """Make a non-player character. A name is enough."""

    sheet: S
    hidden: bool = True
    notes: Prose = ""

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield CharacterJoined(
            Character(context.new_id(), self.sheet.settled(None), None, self.hidden, self.notes)
        )


class Reveal(Command):
    """Bring a character on, in everyone's sight: a hidden one, or one from an earlier scene."""

    character: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        if context.character(self.character).hidden or self.character in context.state.offstage:
            yield CharacterRevealed(self.character)


class Hide(Command):
    """Take a non-player character out of the players' sight."""

    character: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        character = context.character(self.character)
        if character.seat:
            raise Refusal(_("A player's character cannot be hidden."))
        if not character.hidden:
            yield CharacterHidden(character.id)

    def while_paused(self, state: AnyState) -> bool:
        return True


class GiveCharacter(Command):
    """Give a character to a player's `seat`, or with none to the GM, who also takes any that the seat had.

    With no GM, the host can pass on only a character that a player has made.
    """

    by: ClassVar[Sender] = "organiser"

    character: Id
    seat: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        character = context.character(self.character)
        if not (context.seat.is_gm or (character.seat and self.seat)):
            raise only_the_gm(context.game)
        if self.seat is not None:
            context.party.seat(self.seat, "seat").must_be_player("seat")
        if character.seat == self.seat:
            return
        displaced = context.state.character_of(self.seat) if self.seat else None
        for one in filter(None, (character, displaced)):
            context.state.board.must_be_free(one)
        if self.seat:
            yield from Reveal(character.id).decide(context)
        yield CharacterGiven(character.id, self.seat)
        if displaced:  # This comes second, so that a game never finds the player without a character.
            yield CharacterGiven(displaced.id, None)


class RemoveCharacter(Command):
    """Take a character out of the game. Their player can then make another."""

    character: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield CharacterRemoved(context.character(self.character).id)


class Correct(Command):
    """Correct a character: the fields given in `sheet` replace their own, and `notes` the GM's notes.

    With `patch`, `sheet` holds only what changes, and each list in it is edits to rows by name.
    """

    character: Id
    sheet: dict[str, Any] = msgspec.field(default_factory=dict)
    notes: Prose | None = None
    patch: bool = False

    def decide(self, context: TableContext) -> Iterator[Event]:
        character = context.character(self.character)
        before, fields = character.sheet, msgspec.to_builtins(character.sheet, enc_hook=str)
        given = patched(fields, self.sheet) if self.patch else fields | self.sheet
        after = restore_shipped(read(given, context.game.sheet, subject=_("The sheet")), before).settled(
            before
        )
        # Rows are removed in an event of their own, or a game would take a replaced one for a renamed one.
        trimmed = before
        if self.patch:
            trimmed = restore_shipped(read(patched(fields, removals(self.sheet)), context.game.sheet), before)
        for old, new in pairwise((before, trimmed, after)):
            if new != old:
                yield SheetCorrected(character.id, new, joined(differences(old, new), "; "))
        if self.notes not in (None, character.notes):
            yield CharacterNoted(character.id, self.notes or "")


class SetPortrait(Command):
    """Give a character an uploaded picture as their portrait, or take it away."""

    by: ClassVar[Sender] = "anyone"

    character: Id
    picture: Id | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield PortraitSet(context.controlled(self.character).id, uploaded(context, self.picture))

    def while_paused(self, state: AnyState) -> bool:
        return self.picture is None


class ShuffleFace(Command):
    """Give a character another face, made from the game's parts, in place of any portrait."""

    by: ClassVar[Sender] = "anyone"

    character: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        character = context.controlled(self.character)
        yield FaceShuffled(character.id, bytes(face - 1 for face in context.dice.roll(4, 256)).hex())


class FaceShuffled(Event, tag="face_shuffled"):
    character: str
    face: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, face=self.face, portrait=None)

    def log_line(self, sight: AnySight) -> Line | None:
        character = sight.character(self.character)
        return aside(_("{name} has a new face.", name=character.name)) if character else None


class CharacterNoted(Event, tag="character_noted"):
    character: str
    notes: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, notes=self.notes)

    def log_line(self, sight: AnySight) -> Line | None:
        return (
            aside(_("The notes on {name} change.", name=sight.name(self.character)))
            if sight.secrets()
            else None
        )


class PortraitSet(Event, tag="portrait_set"):
    character: str
    picture: str | None

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, portrait=self.picture)

    def log_line(self, sight: AnySight) -> Line | None:
        character = sight.character(self.character)
        if character is None:
            return None
        if self.picture:
            return aside(_("{name} has a new portrait.", name=character.name))
        return aside(_("{name} has no portrait.", name=character.name))
