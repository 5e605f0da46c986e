"""A character as a file holds it, and the questions that make one away from the table."""

from typing import Self

from oddtable.core.toml_files import Interviewer, SheetFile
from oddtable.core.values import NAME_LIMIT, PROSE_LIMIT, Prose
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.sheet import POINTS, STARTING_RESOURCE, Hero, Resource, Skill, power_scores

NO_SKILL = Skill()


class HeroFile(SheetFile[Hero]):
    description: Prose = ""
    resource: Resource = STARTING_RESOURCE
    power: Skill = NO_SKILL
    influence: Skill = NO_SKILL

    def to_sheet(self) -> Hero:
        return Hero(self.name, self.description, self.power, self.influence, self.resource)

    @classmethod
    def from_sheet(cls, sheet: Hero) -> Self:
        # A default is left out of the file only if it is the very same object.
        power, influence = (NO_SKILL if one == NO_SKILL else one for one in (sheet.power, sheet.influence))
        return cls(
            sheet.name,
            description=sheet.description,
            resource=sheet.resource,
            power=power,
            influence=influence,
        )

    @classmethod
    def interview(cls, ask: Interviewer, rules: Rules) -> Self:
        name = ask.text("What is your character called?", limit=NAME_LIMIT)
        description = ask.text("Who are they, in a line?", limit=PROSE_LIMIT, required=False)
        ask.say("Power is how you force things, and Influence how you sway people. You roll nothing else.")
        power = ask.choice("Which Power?", rules.powers)
        influence = ask.choice("Which Influence?", rules.influences)
        ask.say("Each point is a die. Power also makes the adventure harder, and Influence does not.")
        splits = {f"{power} {score}, {influence} {POINTS - score}": score for score in power_scores(rules)}
        score = splits[ask.choice(f"How do you divide {POINTS} points?", list(splits))]
        return cls(
            name,
            description=description,
            power=Skill(power, score),
            influence=Skill(influence, POINTS - score),
        )
