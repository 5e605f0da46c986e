"""What a seat can send: commands, which are decided into events, and questions about odds."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Generic, Literal

from msgspec import Meta

from oddtable.core.dice import Dice
from oddtable.core.events import Event
from oddtable.core.house_rules import Rules
from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden, Refusal, TooLate
from oddtable.core.seats import Party, Seat
from oddtable.core.state import AnyState, B, Character, P, S, State
from oddtable.core.values import Id, Value
from oddtable.core.visibility import AnySight, Sight

Sender = Literal["gm", "organiser", "player", "anyone", "host"]
"""An "organiser" is a GM or, with no GM, the player who hosts. A "host" command comes from no seat."""


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", class_name).lower()


class CommandContext(Generic[Rules, S, P, B]):
    """All that deciding a command may use. `state` moves on as each event is yielded."""

    __slots__ = ("_ids", "_number", "dice", "party", "seat", "state")

    def __init__(
        self, state: State[Rules, S, P, B], party: Party, seat: Seat, dice: Dice, number: int
    ) -> None:
        self.state = state
        self.party = party
        self.seat = seat
        self.dice = dice
        self._number = number
        self._ids = 0

    def new_id(self) -> str:
        """An id that this table has never used, and will not again even after an undo."""
        self._ids += 1
        return f"{self._number}-{self._ids}"

    @property
    def ideas(self) -> object:
        """The game's lists for "Inspire me", for a command to pass to `restore_shipped`."""
        return ()

    @property
    def paused(self) -> bool:
        """Whether someone has tapped the X-card."""
        return False

    @property
    def party_characters(self) -> list[Character[S]]:
        return self.state.party_characters(self.party)

    @property
    def sight(self) -> Sight[Rules, S, P, B]:
        return Sight(self.state, self.party, self.seat)

    def character(self, character_id: str, field: str | None = "character") -> Character[S]:
        return self.state.character(self.sight.known(character_id, field).id)

    def controlled(self, character_id: str, field: str | None = "character") -> Character[S]:
        """A character that this seat may act for: its own, or anyone's for the GM."""
        character = self.character(character_id, field)
        if not self.seat.is_gm and character.seat != self.seat.id:
            raise Forbidden(_("That is for whoever plays {name} to do.", name=character.name))
        return character

    @property
    def own_character(self) -> Character[S]:
        character = self.state.character_of(self.seat.id)
        if character is None:
            raise Refusal(_("You need a character first."))
        return character

    def must_have_no_character(self) -> None:
        if character := self.state.character_of(self.seat.id):
            raise TooLate(_("You already play {name}.", name=character.name))


AnyContext = CommandContext[Any, Any, Any, Any]


class Command(Value, tag=snake_case, omit_defaults=True, kw_only=True):
    """What a seat asks for. Its docstring is its entry in the API's reference."""

    by: ClassVar[Sender] = "gm"
    step: ClassVar[bool] = True
    """It is a step of play: it waits while the table is paused, and it can be undone."""
    anonymous: ClassVar[bool] = False
    """Nothing that is stored may tell who sent it."""
    slow: ClassVar[bool] = False
    """It can take long, as files do, so it is decided on another thread. It must not read the database."""

    acting_for: Annotated[Id | None, Meta(description="The player's seat that the GM is acting for.")] = None

    def decide(self, context: Any) -> Iterable[Event]:
        """Yields what happens, or raises a Refusal, which discards whatever was yielded."""
        raise NotImplementedError

    def while_paused(self, state: AnyState) -> bool:
        """Whether it is allowed during an X-card pause, because it hides something or moves on from it."""
        return False


class Rolling(Command, kw_only=True):
    """A command that rolls dice. With `faces`, the typed faces take the place of a roll."""

    faces: Annotated[
        Annotated[tuple[int, ...], Meta(max_length=400)] | None,
        Meta(description="The faces of real dice, under the house rule physical_dice."),
    ] = None


class Question(Value, tag=snake_case, omit_defaults=True):
    """Asks for odds. It changes nothing, and is refused where the seat may not see odds.

    For the odds of a command, subclass both, so that the question has the command's own fields.
    """

    by: ClassVar[Sender] = "anyone"
    slow: ClassVar[bool] = False
    """It can take more than a few milliseconds, so it is worked out in another process."""

    def answer(self, sight: AnySight) -> Value:
        raise NotImplementedError

    def quick_answer(self, sight: AnySight) -> Value | None:
        """The answer, or None if it must be left to another process."""
        return None if self.slow else self.answer(sight)
