"""A character: one Power, one Influence and some Resource. The GM's characters need only a name."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.messages import _
from oddtable.core.state import Sheet
from oddtable.core.values import NAME_LIMIT, Prose, Value
from oddtable.core.wording import same_term, series, unknown_term
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.rules import RESOURCE_LIMIT

POINTS = 6
STARTING_RESOURCE = 1

Approach = Literal["power", "influence"]
APPROACHES: tuple[Approach, ...] = ("power", "influence")
Resource = Annotated[int, Meta(ge=0, le=RESOURCE_LIMIT)]


class Skill(Value):
    """A Power or an Influence. Its score is the dice that it rolls."""

    name: Annotated[str, Meta(max_length=NAME_LIMIT)] = ""
    score: Annotated[int, Meta(ge=0, le=20)] = 0

    def spelt_as_in(self, names: tuple[str, ...]) -> Self:
        return replace(self, name=same_term(self.name, names) or self.name.strip())


class Hero(Sheet):
    description: Prose = ""
    power: Skill = Skill()
    influence: Skill = Skill()
    resource: Resource = STARTING_RESOURCE

    def skill(self, approach: Approach) -> Skill:
        return self.power if approach == "power" else self.influence

    def label(self, approach: Approach) -> str:
        return self.skill(approach).name or approach.title()

    @property
    def best_pool(self) -> int:
        return max(self.power.score, self.influence.score)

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
            skill, kind = self.skill(approach), approach.title()
            if not skill.name:
                yield f"{approach}.name", f"A character has one {kind}. Choose {series(names, 'or')}."
            elif not same_term(skill.name, names):
                yield (
                    f"{approach}.name",
                    unknown_term(skill.name, names, _("There is no {skill} called “{typed}”.", skill=kind)),
                )
            if skill.score < rules.minimum_score:
                yield f"{approach}.score", f"{kind} needs at least 1 point, unless a house rule allows none."
        power, influence = self.power.score, self.influence.score
        if power + influence != POINTS:
            yield (
                "power.score",
                f"Power and Influence share exactly {POINTS} points, "
                f"and {power} + {influence} is {power + influence}.",
            )
        if self.resource != STARTING_RESOURCE:
            yield "resource", f"A new character has {STARTING_RESOURCE} Resource, not {self.resource}."


def power_scores(rules: Rules) -> range:
    """What a new character may put on Power. Influence gets the rest (E1)."""
    return range(rules.minimum_score, POINTS - rules.minimum_score + 1)
