"""Characters who arrive already made: picked from the game's own, or brought in a file."""

from collections.abc import Iterator
from typing import ClassVar, Generic

from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.names import numbered
from oddtable.core.refusal import Refusal
from oddtable.core.state import AnyState, Character, Offer, S, Sheet, still_open
from oddtable.core.terms import choose_term
from oddtable.core.toml_files import SheetText
from oddtable.core.values import Id, Name, OptionalPhrase, put, without
from oddtable.core.visibility import AnySight
from oddtable.table.content import ready_made
from oddtable.table.game_files import read_character
from oddtable.table.table import TableContext


def unpicked(game: AnyGame, state: AnyState) -> tuple[Sheet, ...]:
    taken = _played_names(state)
    return (
        tuple(one for one in ready_made(game) if one.name not in taken) if game.ready_made_fit(state) else ()
    )


def _played_names(state: AnyState) -> set[str]:
    return {character.name for character in state.cast if character.seat}


class PickCharacter(Command):
    """Play one of the game's ready-made characters."""

    by: ClassVar[Sender] = "player"

    name: Name

    def decide(self, context: TableContext) -> Iterator[Event]:
        context.must_have_no_character()
        sheets = {sheet.name: sheet for sheet in ready_made(context.game)}
        unknown = _("There is no ready-made character called “{typed}”.")
        sheet = sheets[choose_term(self.name, sheets, unknown, "name")]
        if sheet.name in _played_names(context.state):
            raise Refusal(_("Someone has just picked {name}. Choose another.", name=sheet.name))
        yield _arrival(context, sheet, context.seat.id)


class ImportCharacter(Command):
    """Bring a character file. A player's waits for the GM's approval; the GM's joins hidden."""

    by: ClassVar[Sender] = "anyone"
    slow: ClassVar[bool] = True

    file: SheetText

    def decide(self, context: TableContext) -> Iterator[Event]:
        context.must_have_no_character()
        sheet, notes = read_character(context.game, self.file)
        if context.seat.is_gm:
            yield CharacterJoined(Character(context.new_id(), sheet, hidden=True, notes=notes), brought=True)
        else:
            yield CharacterOffered(Offer(context.seat.id, sheet))


class ApproveCharacter(Command):
    """Let a seat play the character that it brought."""

    seat: Id

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield _arrival(context, _offer(context, self.seat).sheet, self.seat)


class DeclineCharacter(Command):
    """Turn down the character that a seat brought."""

    seat: Id
    reason: OptionalPhrase = ""

    def decide(self, context: TableContext) -> Iterator[Event]:
        yield CharacterDeclined(self.seat, _offer(context, self.seat).sheet.name, self.reason)


def _arrival(context: TableContext, sheet: Sheet, seat_id: str) -> Event:
    """Nobody is typing a name that could be refused, so a namesake gets a number."""
    name = numbered(sheet.name, _played_names(context.state))
    return CharacterJoined(Character(context.new_id(), replace(sheet, name=name), seat_id), brought=True)


def _offer(context: TableContext, seat_id: str) -> Offer[Sheet]:
    return still_open(context.state.offers, seat_id, _("That seat has no character waiting for approval."))


class CharacterOffered(Event, Generic[S], tag="character_offered"):
    offer: Offer[S]

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, offers=put(state.offers, self.offer))

    def log_line(self, sight: AnySight) -> Line:
        return aside(
            _(
                "{player} brings {name} for approval.",
                player=sight.party.name(self.offer.id),
                name=self.offer.sheet.name,
            )
        )


class CharacterDeclined(Event, tag="character_declined"):
    seat: str
    name: str
    reason: str = ""

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, offers=without(state.offers, self.seat))

    def log_line(self, sight: AnySight) -> Line:
        return Line(
            _("{name} is turned down.", name=self.name), quote=self.reason if sight.secrets(self.seat) else ""
        )

    def concerns(self, state: AnyState) -> str:
        return self.seat
