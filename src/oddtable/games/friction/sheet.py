"""A character: one Power, one Influence and some Resource. The GM's characters need only a name."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.messages import _, any_of
from oddtable.core.sheet_files import ask_for_one
from oddtable.core.state import Sheet
from oddtable.core.terms import same_term, unknown_term
from oddtable.core.toml_files import Interviewer
from oddtable.core.values import NAME_LIMIT, PROSE_LIMIT, Prose, Value
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.rules import POINTS, RESOURCE_LIMIT, SCORE_LIMIT, STARTING_RESOURCE

Approach = Literal["power", "influence"]
APPROACHES: tuple[Approach, ...] = ("power", "influence")
APPROACH_NAMES = {"power": _("Power"), "influence": _("Influence")}


class Skill(Value):
    """A Power or an Influence. Its score is the dice that it rolls."""

    name: Annotated[str, Meta(max_length=NAME_LIMIT)] = ""
    score: Annotated[int, Meta(ge=0, le=SCORE_LIMIT)] = 0

    def spelt_as_in(self, names: tuple[str, ...]) -> Self:
        return replace(self, name=same_term(self.name, names) or self.name.strip())


class Hero(Sheet):
    description: Prose = ""
    power: Skill = Skill()
    influence: Skill = Skill()
    resource: Annotated[int, Meta(ge=0, le=RESOURCE_LIMIT)] = STARTING_RESOURCE

    def skill(self, approach: Approach) -> Skill:
        return self.power if approach == "power" else self.influence

    def label(self, approach: Approach) -> str:
        return self.skill(approach).name or APPROACH_NAMES[approach]

    @property
    def pools(self) -> tuple[tuple[Approach, str, int], ...]:
        """Each approach, with its name and its dice."""
        return tuple([(one, self.label(one), self.skill(one).score) for one in APPROACHES])

    @property
    def best_pool(self) -> int:
        return max(self.power.score, self.influence.score)

    @property
    def best_approach(self) -> Approach:
        return "power" if self.power.score > self.influence.score else "influence"

    def spelt_as_in(self, rules: Rules) -> Self:
        power, influence = self.power.spelt_as_in(rules.powers), self.influence.spelt_as_in(rules.influences)
        return replace(self, power=power, influence=influence)

    def settled(self, before: Self | None) -> Self:
        """A name that is left alone keeps its spelling, which may be that of the table's own list."""
        spelt = self.spelt_as_in(Rules())
        kept = [one for one in APPROACHES if before and self.skill(one).name == before.skill(one).name]
        return replace(spelt, **{approach: self.skill(approach) for approach in kept})

    def departures(self, rules: Rules) -> Iterator[str]:
        return (fault for _field, fault in self.faults(rules))

    def faults(self, rules: Rules) -> Iterator[tuple[str, str]]:
        """Each departure from a new character, after the field that it is in."""
        for approach, names in zip(APPROACHES, (rules.powers, rules.influences), strict=True):
            skill, kind = self.skill(approach), APPROACH_NAMES[approach]
            if not skill.name:
                fault = _("A character has one {kind}. Choose {names}.", kind=kind, names=any_of(names))
                yield f"{approach}.name", fault
            elif not same_term(skill.name, names):
                unknown = _("There is no {kind} called “{typed}”.", kind=kind)
                yield f"{approach}.name", unknown_term(skill.name, names, unknown)
            if skill.score < rules.minimum_score:
                fault = _("{kind} needs at least 1 point, unless a house rule allows none.", kind=kind)
                yield f"{approach}.score", fault
        power, influence = self.power.score, self.influence.score
        if (total := power + influence) != POINTS:
            fault = _("Power and Influence share exactly {points} points, and {sum} is {total}.")
            yield "power.score", fault.filled(points=POINTS, sum=f"{power} + {influence}", total=total)
        if self.resource != STARTING_RESOURCE:
            fault = _("A new character has {start} Resource, not {resource}.", start=STARTING_RESOURCE)
            yield "resource", fault.filled(resource=self.resource)


def splits(rules: Rules) -> tuple[tuple[int, int], ...]:
    """The scores of Power and Influence that a new character may have (E1)."""
    least = rules.minimum_score
    return tuple((power, POINTS - power) for power in range(least, POINTS - least + 1))


def interview(ask: Interviewer, rules: Rules) -> Hero:
    name = ask.text(_("What is your character called?"), limit=NAME_LIMIT)
    description = ask.text(_("Who are they, in a line?"), limit=PROSE_LIMIT, required=False)
    ask.say(_("Power is how you force things, and Influence how you sway people. You roll nothing else."))
    power = ask.choice(_("Which Power?"), rules.powers)
    influence = ask.choice(_("Which Influence?"), rules.influences)
    ask.say(_("Each point is a die. Power also makes the adventure harder, and Influence does not."))
    choices = {split: f"{power} {split[0]}, {influence} {split[1]}" for split in splits(rules)}
    scores = ask_for_one(ask, _("How do you divide {points} points?", points=POINTS), choices)
    return Hero(name, description, Skill(power, scores[0]), Skill(influence, scores[1]))
