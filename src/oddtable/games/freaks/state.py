"""The sideshow: freaks being made, actions waiting for their dice, and the Judge's notes on contacts."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core import commands, state, visibility
from oddtable.core.foes import Rename
from oddtable.core.refusal import TooLate
from oddtable.core.values import Id, OptionalPhrase, Phrase, Value, find
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import SAVES, Difficulty, Trait
from oddtable.games.freaks.sheet import Freak


class Suggestion(Value):
    """A roll that a scene may call for. Players name their own skills, so it names only the trait.

    With `save`, the player rolls that trait's save, and any `opponent` is the one who acts.
    """

    purpose: Phrase
    trait: Trait = "mind"
    save: bool = False
    difficulty: Difficulty = "medium"
    harmless: bool = False
    opponent: OptionalPhrase = ""
    opponent_skill: OptionalPhrase = ""

    @property
    def tested(self) -> str:
        return SAVES[self.trait] if self.save else self.trait.title()


class Plan(state.Plan):
    rolls: Annotated[tuple[Suggestion, ...], Meta(max_length=20)] = ()

    def with_foes(self, rename: Rename) -> Self:
        rolls = tuple(replace(roll, opponent=rename(roll.opponent)) for roll in self.rolls)
        return replace(self, rolls=rolls)


class Draft(state.Draft):
    """The unfinished freak of the seat with this id."""

    sheet: Freak


class Side(Value):
    """One character's part in an action. `assets` names a possession once for each charge.

    `stone` is the quality named in spending one. With no `skill` the roll is unskilled.
    """

    character: str
    skill: str = ""
    declared: bool = False
    assets: tuple[str, ...] = ()
    stone: str = ""
    refused: tuple[str, ...] = ()


class Action(Value):
    """It is contested if it has a defender. It keeps the house rules that it was called under."""

    id: str
    rules: Rules
    actor: Side
    defender: Side | None = None
    difficulty: Difficulty = "medium"
    harmless: bool = False
    purpose: str = ""

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.actor, self.defender) if self.defender else (self.actor,)

    @property
    def undeclared(self) -> tuple[Side, ...]:
        """In the order that they declare: the actor first."""
        return tuple(side for side in self.sides if not side.declared)

    @property
    def ripe(self) -> bool:
        """It can be rolled, since the last side to declare does so with the roll."""
        return len(self.undeclared) <= 1

    def side_of(self, character_id: str) -> Side | None:
        return next((side for side in self.sides if side.character == character_id), None)

    def with_side(self, side: Side) -> "Action":
        if side.character == self.actor.character:
            return replace(self, actor=side)
        return replace(self, defender=side)


class ContactNote(Value):
    character: str
    contact: str
    text: str


class Board(state.Board[state.PendingRoll[Rules], Draft]):
    """`beaten` is whoever has just lost a contest, which the Judge may follow with damage (F6).

    The show is `over` from the end of the last scene until another scene or game session begins.
    """

    session: int = 1
    actions: tuple[Action, ...] = ()
    contact_notes: tuple[ContactNote, ...] = ()
    beaten: str | None = None
    over: bool = False

    def action(self, action_id: Id) -> Action:
        action = find(self.actions, action_id)
        if action is None:
            raise TooLate("That action is over.")
        return action

    def action_of(self, character_id: str) -> Action | None:
        return next((action for action in self.actions if action.side_of(character_id)), None)


State = state.State[Rules, Freak, Plan, Board]
CommandContext = commands.CommandContext[Rules, Freak, Plan, Board]
Sight = visibility.Sight[Rules, Freak, Plan, Board]
Character = state.Character[Freak]
