"""The table through one pair of eyes. Views, log lines and odds all look through a Sight."""

from typing import Any, Generic

from oddtable.core.house_rules import Rules
from oddtable.core.refusal import NotFound
from oddtable.core.seats import Audience, Party, Seat
from oddtable.core.state import B, Character, Plan, S, State
from oddtable.core.values import find

GM_ALONE = Audience()


class Sight(Generic[Rules, S, Plan, B]):
    """What one seat may see; with no seat, what anyone may; if `privy`, everything.

    Ask `secrets()` before showing one. The sight remembers whom it was kept for, so a log line is
    written once: it is told in public and, only if something was withheld, again to those in on it.
    """

    __slots__ = ("_privy", "_seat", "party", "state", "withheld")

    def __init__(
        self,
        state: State[Rules, S, Plan, B],
        party: Party,
        seat: Seat | None = None,
        *,
        privy: bool = False,
    ) -> None:
        self.state = state
        self.party = party
        self.withheld: Audience | None = None
        self._seat = seat
        self._privy = privy

    def secrets(self, *seats: str, gm: bool = True) -> bool:
        """Whether these eyes may see a secret that is shared by the GM and `seats`."""
        audience = Audience(seats, gm) if seats else GM_ALONE
        if self._privy or (self._seat and audience.includes(self._seat)):
            return True
        if self.withheld is not audience:
            self.withheld = self.withheld & audience if self.withheld else audience
        return False

    @property
    def odds(self) -> bool:
        return self.state.rules.show_odds or self.secrets()

    @property
    def cast(self) -> list[Character[S]]:
        in_sight = [character for character in self.state.cast if not character.hidden]
        if len(in_sight) < len(self.state.cast) and self.secrets():
            return list(self.state.cast)
        return in_sight

    def character(self, character_id: str) -> Character[S] | None:
        character = find(self.state.cast, character_id)
        return character if character and (not character.hidden or self.secrets()) else None

    def known(self, character_id: str, field: str | None = None) -> Character[S]:
        """The character that a request names. A hidden one is refused as if there were none."""
        character = self.character(character_id)
        if character is None:
            raise NotFound("There is no such character at this table.", field)
        return character

    def name(self, character_id: str, unknown: str = "someone") -> str:
        character = self.character(character_id)
        return character.name if character else unknown


AnySight = Sight[Any, Any, Any, Any]
