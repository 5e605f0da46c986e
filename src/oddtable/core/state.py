"""The state of a game: its house rules, characters and scenes, and a board of its own."""

from collections.abc import Iterable
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec.structs import replace

from oddtable.core.house_rules import Rules
from oddtable.core.seats import Party
from oddtable.core.values import Name, Value, find, put


class Sheet(Value):
    """What a game writes down about a character. Whoever can see the character can see all of it.

    Every field but the name has a default, so that the GM can make someone from a name alone.
    """

    name: Name

    def departures(self, rules: Any) -> Iterable[str]:
        """Each way in which this is not a legal new character, with the rule behind it."""
        raise NotImplementedError

    def settled(self, before: Self | None) -> Self:
        """The sheet that the GM's writing on `before` comes to, or a Refusal if it makes no sense."""
        return self

    def fresh(self) -> Self:
        """The sheet without the wounds and wear of play, as an adventure file holds it."""
        return self


S = TypeVar("S", bound=Sheet)
Plan = TypeVar("Plan", bound=Value)
B = TypeVar("B", bound=Value)


class Character(Value, Generic[S]):
    """A player's character, or with no seat the GM's. The notes are always the GM's secret."""

    id: str
    sheet: S
    seat: str | None = None
    hidden: bool = False
    notes: str = ""
    portrait: str | None = None

    @property
    def name(self) -> str:
        return self.sheet.name

    def player(self, party: Party) -> str | None:
        """The seat that plays them. The GM plays the rest, and those whose player has left."""
        seat = find(party.seats, self.seat)
        return seat.id if seat and not seat.removed else None


class Offer(Value, Generic[S]):
    """A character from a file, waiting for the GM's approval. Its id is that of the seat that brought it."""

    id: str
    sheet: S


class Scene(Value, Generic[Plan]):
    """Players see the title and text once it opens. Opening it reveals its `cast`, but not those `lurking`.

    The `plan` is what this game lets a GM prepare for a scene. Like the notes, it stays the GM's secret.
    """

    id: str
    title: str
    plan: Plan
    text: str = ""
    notes: str = ""
    cast: tuple[str, ...] = ()
    lurking: tuple[str, ...] = ()
    status: Literal["unplayed", "open", "played"] = "unplayed"

    @property
    def listed(self) -> tuple[str, ...]:
        return self.cast + self.lurking


class Premise(Value):
    title: str = ""
    introduction: str = ""
    notes: str = ""


class State(Value, Generic[Rules, S, Plan, B]):
    rules: Rules
    board: B
    cast: tuple[Character[S], ...] = ()
    offers: tuple[Offer[S], ...] = ()
    premise: Premise = Premise()
    scenes: tuple[Scene[Plan], ...] = ()

    def character(self, character_id: str) -> Character[S]:
        character = find(self.cast, character_id)
        assert character, f"{character_id} is not in the cast"
        return character

    def character_of(self, seat_id: str) -> Character[S] | None:
        for character in self.cast:
            if character.seat == seat_id:
                return character
        return None

    @property
    def open_scene(self) -> Scene[Plan] | None:
        return next((scene for scene in self.scenes if scene.status == "open"), None)

    @property
    def all_played(self) -> bool:
        return bool(self.scenes) and all(scene.status == "played" for scene in self.scenes)

    def billed(self, character: Character[S]) -> bool:
        """The open scene lists them, in sight or lurking."""
        scene = self.open_scene
        return scene is not None and character.id in scene.listed

    def with_board(self, **changes: Any) -> Self:
        return replace(self, board=replace(self.board, **changes))

    def with_character(self, character_id: str, **changes: Any) -> Self:
        return replace(self, cast=put(self.cast, replace(self.character(character_id), **changes)))

    def with_sheet(self, character_id: str, **changes: Any) -> Self:
        return self.with_character(character_id, sheet=replace(self.character(character_id).sheet, **changes))


AnyState = State[Any, Any, Any, Any]
