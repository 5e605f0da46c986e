"""Gaining Resource between scenes: by taking it (E6), or by resting (E13)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, all_of
from oddtable.core.refusal import Refusal
from oddtable.games.friction.play.struggle import must_stay_in_bounds
from oddtable.games.friction.play.weights import must_be_between_scenes
from oddtable.games.friction.rules import RESOURCE_LIMIT, STARTING_RESOURCE, struggle_for_resource
from oddtable.games.friction.state import Character, CommandContext, Sight, State, counted, with_resource
from oddtable.games.friction.views.log import sees_struggle, struggle_change


class TakeResource(Command):
    """Take Resource, before the first scene or between scenes. Each point raises the Struggle."""

    by: ClassVar[Sender] = "player"

    amount: Annotated[int, Meta(ge=1, le=RESOURCE_LIMIT)] = 1

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.own_character
        must_be_between_scenes(context.state)
        if reason := why_no_room(character, self.amount):
            raise Refusal(reason, "amount")
        cost = struggle_for_resource(self.amount, context.state.rules)
        must_stay_in_bounds(context.state, cost)
        yield ResourceTaken(character.id, self.amount, cost)


def why_no_room(character: Character, gain: int) -> str | None:
    if character.sheet.resource + gain > RESOURCE_LIMIT:
        return _("A character can hold at most {limit} Resource.", limit=RESOURCE_LIMIT)
    return None


def restore_resource(context: CommandContext) -> Iterator[Event]:
    if penniless := tuple(one.id for one in context.party_characters if not one.sheet.resource):
        yield ResourceRestored(penniless, STARTING_RESOURCE)


class ResourceTaken(Event, tag="resource_taken"):
    character: str
    amount: int
    struggle: int

    def evolve(self, state: State) -> State:
        board, character = state.board, state.character(self.character)
        return with_resource(state, self.character, self.amount).with_board(
            struggle=board.known_struggle + self.struggle,
            just_taken=counted(board.just_taken, character, taken=self.amount),
            tallies=counted(board.tallies, character, taken=self.amount),
        )

    def log_line(self, sight: Sight) -> Line:
        rise = self.struggle
        change = struggle_change(sight, rise) if sees_struggle(sight) else _("Struggle {rise:+}", rise=rise)
        text = _("{name} takes {amount} Resource: {change}.", name=sight.name(self.character))
        return Line(text.filled(amount=self.amount, change=change))


class ResourceRestored(Event, tag="resource_restored"):
    characters: tuple[str, ...]
    amount: int

    def evolve(self, state: State) -> State:
        for character in self.characters:
            state = with_resource(state, character, self.amount)
        return state

    def log_line(self, sight: Sight) -> Line:
        names = all_of(map(sight.name, self.characters))
        text = _("The rest gives {amount} Resource to {names}.", amount=self.amount, names=names)
        return Line(text, tone="good")
