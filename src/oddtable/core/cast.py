"""What can happen to a character in any game. A game may yield these events, and react to them."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Generic

from msgspec.structs import replace

from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import Text, _
from oddtable.core.state import AnyState, Character, S
from oddtable.core.values import without
from oddtable.core.visibility import AnySight


def something_hidden(sight: AnySight) -> Line:
    return aside(_("The {gm} changed something hidden.", gm=sight.party.gm_title))


class CastEvent(Event):
    """An event that a game's `react` is asked about."""


class CharacterJoined(CastEvent, Generic[S], tag="character_joined"):
    """`brought` is true of a ready-made or imported character, who skips the game's character creation."""

    character: Character[S]
    brought: bool = False

    def evolve(self, state: AnyState) -> AnyState:
        offers = without(state.offers, self.character.seat or "")
        return replace(state, cast=(*state.cast, self.character), offers=offers)

    def log_line(self, sight: AnySight) -> Line | None:
        character = self.character
        if character.seat:
            player = sight.party.name(character.seat)
            if player == character.name:
                return aside(_("{player} has a character.", player=player))
            return Line(_("{player} plays {name}.", player=player, name=character.name))
        if character.hidden:
            return aside(_("{name} waits in the wings.", name=character.name)) if sight.secrets() else None
        return Line(_("Enter {name}.", name=character.name), enters=(character.id,))


class CharacterGiven(CastEvent, tag="character_given"):
    """With no `seat`, to the GM."""

    character: str
    seat: str | None

    def evolve(self, state: AnyState) -> AnyState:
        state = replace(state, offers=without(state.offers, self.seat or ""))
        return state.with_character(self.character, seat=self.seat)

    def log_line(self, sight: AnySight) -> Line:
        name = sight.name(self.character)
        if self.seat is None:
            return aside(_("The {gm} now plays {name}.", gm=sight.party.gm_title, name=name))
        return Line(_("{player} plays {name}.", player=sight.party.name(self.seat), name=name))

    def concerns(self, state: AnyState) -> str | None:
        return self.seat or state.character(self.character).seat


class CharacterRevealed(CastEvent, tag="character_revealed"):
    reveals: ClassVar[bool] = True

    character: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_on_stage(self.character).with_character(self.character, hidden=False)

    def log_line(self, sight: AnySight) -> Line:
        name = sight.after(self.evolve).name(self.character)
        return Line(_("Enter {name}.", name=name), enters=(self.character,))


def bring_on(state: AnyState, ids: Iterable[str]) -> Iterator[Event]:
    """An entrance, once, for each of these characters who is hidden or offstage."""
    for one in dict.fromkeys(ids):
        if state.character(one).hidden or one in state.offstage:
            yield CharacterRevealed(one)


class CharacterHidden(CastEvent, tag="character_hidden"):
    character: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, hidden=True)

    def log_line(self, sight: AnySight) -> Line:
        return Line(_("Exit {name}.", name=sight.name(self.character)))


class CharacterRemoved(CastEvent, tag="character_removed"):
    """A game that keeps the id on its board removes it from there before yielding this."""

    character: str

    def evolve(self, state: AnyState) -> AnyState:
        def others(ids: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(other for other in ids if other != self.character)

        scenes = (replace(one, cast=others(one.cast), lurking=others(one.lurking)) for one in state.scenes)
        return replace(state, cast=without(state.cast, self.character), scenes=tuple(scenes))

    def log_line(self, sight: AnySight) -> Line:
        character = sight.character(self.character)
        return (
            Line(_("{name} leaves the story.", name=character.name)) if character else something_hidden(sight)
        )

    def concerns(self, state: AnyState) -> str | None:
        return state.character(self.character).seat


class SheetEvent(Event, Generic[S]):
    """A game's own change to one sheet. If the character is hidden, players learn only that it happened."""

    character: str

    def changed(self, sheet: S) -> S:
        raise NotImplementedError

    def line(self, sheet: S) -> Line | None:
        """The log line, given the sheet as it was before the change."""
        raise NotImplementedError

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, sheet=self.changed(state.character(self.character).sheet))

    def log_line(self, sight: AnySight) -> Line | None:
        character = sight.character(self.character)
        return self.line(character.sheet) if character else something_hidden(sight)

    def concerns(self, state: AnyState) -> str | None:
        return state.character(self.character).seat


class SheetCorrected(CastEvent, Generic[S], tag="sheet_corrected"):
    """`changes` says in words what is different."""

    character: str
    sheet: S
    changes: Text

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, sheet=self.sheet)

    def log_line(self, sight: AnySight) -> Line:
        character = sight.character(self.character)
        if character is None:
            return something_hidden(sight)
        correction = _(
            "The {gm} corrects {name}: {changes}.",
            gm=sight.party.gm_title,
            name=character.name,
            changes=self.changes,
        )
        if self.sheet.name == character.name:
            return aside(correction)
        # A new name is no aside: without it, the story would seem to have two characters.
        return Line(
            _("{old} is now called {new}.", old=character.name, new=self.sheet.name), working=correction
        )

    def concerns(self, state: AnyState) -> str | None:
        return state.character(self.character).seat
