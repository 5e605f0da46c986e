"""A Frank as a file holds it, and the questions that make one away from the table."""

from typing import Self

from oddtable.core.dice import FairDice
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.sheet_files import ask_for_one
from oddtable.core.toml_files import Interviewer, SheetFile
from oddtable.core.values import NAME_LIMIT, PHRASE_LIMIT, PROSE_LIMIT, Prose
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.rules import BONUSES, STATS
from oddtable.games.frankengame.sheet import Frank, Health, MaxHealth, Stats, Trait, Traits, legal_stats


class FrankFile(SheetFile[Frank]):
    """`health` is the maximum. Only someone who is hurt has `current_health`."""

    description: Prose = ""
    health: MaxHealth | None = None
    current_health: Health | None = None
    stats: Stats = Stats()
    traits: Traits = ()

    def to_sheet(self) -> Frank:
        most = self.health or Frank(self.name, stats=self.stats, traits=self.traits).base_health
        if (self.current_health or 0) > most:
            fault = _("{name} cannot have a “current_health” above the “health” of {most}.")
            raise Refusal(fault.filled(name=self.name, most=most))
        return Frank(self.name, self.description, self.stats, self.traits, self.current_health, most)

    @classmethod
    def from_sheet(cls, sheet: Frank) -> Self:
        return cls(
            sheet.name,
            description=sheet.description,
            health=sheet.full_health,
            current_health=sheet.health_left if sheet.hurt else None,
            stats=sheet.stats,
            traits=sheet.traits,
        )

    @classmethod
    def interview(cls, ask: Interviewer, rules: Rules) -> Self:
        name = ask.text(_("What is your Frank called?"), limit=NAME_LIMIT)
        description = ask.text(_("What do they look like?"), limit=PROSE_LIMIT, required=False)
        ask.say(_("Physical is for the body, Mental for the wits, and Social for dealing with others."))
        stats = ask_for_one(ask, _("Which stats?"), {stats: str(stats) for stats in legal_stats(rules)})
        ask.say(_("A trait is one particular situation in which your Frank gets extra dice."))
        traits = tuple(_trait(ask, bonus) for bonus in BONUSES)
        (die,) = FairDice().roll(1)
        health = Frank(name, stats=stats, traits=traits).base_health + die
        ask.say(_("The Health die shows {die}, which makes Health {health}.", die=die, health=health))
        return cls(name, description=description, health=health, stats=stats, traits=traits)


def _trait(ask: Interviewer, bonus: int) -> Trait:
    text = ask.text(_("When does the +{bonus} trait help?", bonus=bonus), limit=PHRASE_LIMIT)
    return Trait(text, ask_for_one(ask, _("Which stat does it add to?"), STATS), bonus)
