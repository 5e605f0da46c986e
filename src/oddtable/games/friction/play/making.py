"""Making a character at the table, and thinking better of it."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import Character
from oddtable.core.values import Name, Prose
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.sheet import Hero, Skill
from oddtable.games.friction.state import CommandContext, Sight, State


class MakeCharacter(Command):
    """Make your character: one Power and one Influence, whose scores add up to 6."""

    by: ClassVar[Sender] = "player"

    name: Name
    power: Skill
    influence: Skill
    description: Prose = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if character := context.state.character_of(context.seat.id):
            raise TooLate(f"You already play {character.name}.")
        yield CharacterJoined(Character(context.new_id(), self.hero(context.state.rules), context.seat.id))

    def hero(self, rules: Rules) -> Hero:
        hero = Hero(self.name, self.description, self.power, self.influence).spelt_as_in(rules)
        if faults := list(hero.faults(rules)):
            raise Refusal("\n".join(fault for _, fault in faults), faults[0][0])
        return hero


class RemakeCharacter(MakeCharacter):
    """Change your character, until the Struggle is rolled. Their Resource stays as it is."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.own_character
        if context.state.board.phase != "gathering":
            raise TooLate("The Struggle has been rolled, so only the GM can correct a character now.")
        hero = replace(self.hero(context.state.rules), resource=character.sheet.resource)
        if hero != character.sheet:
            yield CharacterRemade(character.id, hero)


class CharacterRemade(Event, tag="character_remade"):
    character: str
    sheet: Hero

    def evolve(self, state: State) -> State:
        return state.with_character(self.character, sheet=self.sheet)

    def log_line(self, sight: Sight) -> Line:
        name, power, influence = self.sheet.name, self.sheet.power, self.sheet.influence
        skills = f"{power.name} {power.score} and {influence.name} {influence.score}"
        return aside(f"{sight.name(self.character)} is remade: {name}, with {skills}.")
