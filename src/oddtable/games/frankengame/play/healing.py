"""Health that the GM gives: healing (K9), and a villain's share for each Frank."""

from collections.abc import Iterator

from oddtable.core.cast import something_hidden
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.foes import Foes
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id
from oddtable.games.frankengame.sheet import HEALTH_LIMIT, MaxHealth
from oddtable.games.frankengame.state import CommandContext, Sight, State


class Heal(Command):
    """Give Health back to one character, or with none to every Frank. With no `amount`, all of it."""

    character: Id | None = None
    amount: MaxHealth | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        franks = [one for one in context.state.cast if one.seat]
        patients = [context.character(self.character)] if self.character else franks
        hurt = [one for one in patients if one.sheet.health_left < one.sheet.full_health]
        if not hurt:
            who = f"{patients[0].name} is" if self.character else "Every Frank is"
            raise Refusal(f"{who} already at full Health.", "character")
        for one in hurt:
            most = one.sheet.full_health
            yield Healed(one.id, min(most, one.sheet.health_left + (self.amount or most)))


def size_up_the_villain(state: State) -> Iterator[Event]:
    scene, franks = state.open_scene, sum(1 for one in state.cast if one.seat)
    if scene and franks and (villain := Foes(state.cast).named(scene.plan.villain, scene)):
        yield VillainSized(villain.id, min(franks * scene.plan.health_per_frank, HEALTH_LIMIT))


class VillainSized(Event, tag="villain_sized"):
    character: str
    health: int

    def evolve(self, state: State) -> State:
        return state.with_sheet(self.character, health=self.health, max_health=self.health)

    def log_line(self, sight: Sight) -> Line | None:
        villain = sight.character(self.character)
        if villain is None:
            return None
        return aside(f"{villain.name} is a match for the party, with Health {self.health}.")


class Healed(Event, tag="healed"):
    character: str
    health: int

    def evolve(self, state: State) -> State:
        return state.with_sheet(self.character, health=self.health)

    def log_line(self, sight: Sight) -> Line:
        patient = sight.character(self.character)
        if patient is None:
            return something_hidden(sight)
        rises = " and gets up" if patient.sheet.down else ""
        change = f"Health {patient.sheet.health} → {self.health}"
        return Line(
            f"{patient.name} is stitched up{rises} ({change}).", tone="good" if patient.seat else "plain"
        )
