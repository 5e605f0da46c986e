"""What a rest does for the group (E13)."""

from collections.abc import Iterator

from oddtable.core.events import Event, Line
from oddtable.core.messages import _, all_of
from oddtable.games.friction.rules import STARTING_RESOURCE
from oddtable.games.friction.state import CommandContext, Sight, State, with_resource


def restore_resource(context: CommandContext) -> Iterator[Event]:
    if penniless := tuple(one.id for one in context.party_characters if not one.sheet.resource):
        yield ResourceRestored(penniless, STARTING_RESOURCE)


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
