"""Making a character at the table, and changing them before the adventure begins."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.cast import SheetEvent
from oddtable.core.drafts import MakingStep, character_made
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, all_of, joined
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Name, Prose
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.sheet import Hero, Skill
from oddtable.games.friction.state import CommandContext


class MakeCharacter(MakingStep):
    """Make your character: one Power and one Influence, whose scores add up to 6."""

    name: Name
    power: Skill
    influence: Skill
    description: Prose = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield character_made(context, self.hero(context.state.rules))

    def hero(self, rules: Rules) -> Hero:
        hero = Hero(self.name, self.description, self.power, self.influence).spelt_as_in(rules)
        if faults := list(hero.faults(rules)):
            raise Refusal(joined([fault for _field, fault in faults], "\n"), faults[0][0])
        return hero


class RemakeCharacter(MakeCharacter):
    """Change your character, until the Struggle is rolled. Their Resource stays as it is."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.own_character
        if context.state.board.phase != "gathering":
            raise TooLate(_("The Struggle has been rolled, so only the GM can correct a character now."))
        hero = replace(self.hero(context.state.rules), resource=character.sheet.resource)
        if hero != character.sheet:
            yield CharacterRemade(character.id, hero)


class CharacterRemade(SheetEvent[Hero], tag="character_remade"):
    sheet: Hero

    def changed(self, sheet: Hero) -> Hero:
        return self.sheet

    def line(self, sheet: Hero) -> Line:
        new = self.sheet
        skills = all_of(joined([skill.name, str(skill.score)]) for skill in (new.power, new.influence))
        return aside(_("{old} is remade: {new}, with {skills}.", old=sheet.name, new=new.name, skills=skills))
