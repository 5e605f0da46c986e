"""A Frank's sheet, and the rules that a new one must meet."""

from collections.abc import Iterator
from itertools import product, starmap
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.messages import _, joined
from oddtable.core.refusal import Refusal
from oddtable.core.state import Sheet
from oddtable.core.terms import shorten
from oddtable.core.values import NAME_LIMIT, Phrase, Prose, Value
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.rules import (
    BONUS_LIMIT,
    BONUSES,
    DOWN_AT,
    HEALTH_DIE,
    HEALTH_LIMIT,
    SCORE_LIMIT,
    STARTING_SCORE,
    STAT_POINTS,
    STATS,
    TRAIT_LIMIT,
    USUAL_MINION,
    Stat,
)

Score = Annotated[int, Meta(ge=1, le=SCORE_LIMIT)]
Bonus = Annotated[int, Meta(ge=1, le=BONUS_LIMIT)]
Health = Annotated[int, Meta(ge=0, le=HEALTH_LIMIT)]
MaxHealth = Annotated[int, Meta(ge=1, le=HEALTH_LIMIT)]


class Stats(Value):
    physical: Score = 2
    mental: Score = 2
    social: Score = 2

    def __str__(self) -> str:
        return joined((_("{stat} {score}", stat=STATS[one], score=self.of(one)) for one in STATS), ", ")

    def of(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score

    def departures(self, rules: Rules) -> Iterator[Refusal]:
        for stat in STATS:
            if (added := self.of(stat) - STARTING_SCORE) > (cap := rules.stat_bonus_cap):
                fault = _(
                    "{stat} {score} adds {added} points, and one stat may have at most {cap} added. "
                    "The house rule “Stat bonus cap” can allow more."
                ).filled(stat=STATS[stat], score=self.of(stat), added=added, cap=cap)
                yield Refusal(fault, f"stats.{stat}")
        spent = sum(self.of(stat) - STARTING_SCORE for stat in STATS)
        if left := STAT_POINTS - spent:
            rule = _("Stats start at 1 and share exactly {points} more points, not {spent}.")
            remedy = _("Add {points}.", points=left) if left > 0 else _("Take back {points}.", points=-left)
            yield Refusal(joined([rule.filled(points=STAT_POINTS, spent=spent), remedy]))


def legal_stats(rules: Rules) -> list[Stats]:
    """Every way for a new Frank to spend their points."""
    spreads = starmap(Stats, product(range(STARTING_SCORE + STAT_POINTS, 0, -1), repeat=len(STATS)))
    return [stats for stats in spreads if not any(stats.departures(rules))]


class Trait(Value):
    """`text` is the situation in which it adds its bonus to its stat."""

    text: Phrase
    stat: Stat
    bonus: Bonus

    def __str__(self) -> str:
        return _("“{text}” ({stat} +{bonus})", text=self.text, stat=STATS[self.stat], bonus=self.bonus)


TraitIndex = Annotated[int | None, Meta(description="The trait's place on the sheet, from 0.")]
Traits = Annotated[tuple[Trait, ...], Meta(max_length=TRAIT_LIMIT)]


class Frank(Sheet):
    """Anyone's sheet, a minion's too. `settled` fills in whichever Health is left out."""

    description: Prose = ""
    stats: Stats = Stats()
    traits: Traits = ()
    health: Health | None = None
    max_health: MaxHealth | None = None

    @property
    def down(self) -> bool:
        return self.health == DOWN_AT

    @property
    def hurt(self) -> bool:
        return self.health_left < self.full_health

    @property
    def base_health(self) -> int:
        """Health before its die: Physical, and the bonus of every Physical trait (K4)."""
        return self.stats.physical + sum(trait.bonus for trait in self.traits if trait.stat == "physical")

    @property
    def possible_health(self) -> range:
        """The Health that each face of the die would give."""
        return range(self.base_health + HEALTH_DIE.start, self.base_health + HEALTH_DIE.stop)

    @property
    def full_health(self) -> int:
        return self.max_health or self.health or self.base_health

    @property
    def health_left(self) -> int:
        return self.full_health if self.health is None else self.health

    @property
    def health_die(self) -> int | None:
        """The die that the maximum holds, unless the GM has set one that no die could give."""
        return self.full_health - self.base_health if self.full_health in self.possible_health else None

    def trait_at(self, index: int | None, stat: Stat, field: str) -> Trait | None:
        """The trait at that place on the sheet, counting from 0. It must belong to the stat rolled (K5)."""
        if index is None:
            return None
        if not 0 <= index < len(self.traits):
            raise Refusal(_("{name} has no such trait.", name=self.name), field)
        if (trait := self.traits[index]).stat != stat:
            fault = _("{trait} cannot help a {stat} test. Choose a trait of that stat, or none.")
            raise Refusal(fault.filled(trait=str(trait), stat=STATS[stat]), field)
        return trait

    def place_of(self, trait: Trait | None) -> int | None:
        return self.traits.index(trait) if trait in self.traits else None

    def strongest(self, stat: Stat, refused: tuple[Trait, ...] = ()) -> Trait | None:
        traits = [trait for trait in self.traits if trait.stat == stat and trait not in refused]
        return max(traits, key=lambda trait: trait.bonus, default=None)

    def best_trait(self, stat: Stat) -> int | None:
        """The place of the strongest trait of that stat."""
        return self.place_of(self.strongest(stat))

    def must_be_standing(self, field: str | None) -> None:
        if self.down:
            fault = _("{name} is down, and takes no part in a test until the GM heals them.", name=self.name)
            raise Refusal(fault, field)

    def departures(self, rules: Rules) -> Iterator[str]:
        possible, left, full = self.possible_health, self.health_left, self.full_health
        yield from (fault.message for fault in self.stats.departures(rules))
        if len(self.traits) != len(BONUSES):
            yield _("A new Frank has {each} traits, not {has}.", each=len(BONUSES), has=len(self.traits))
        for trait in self.traits:
            if trait.bonus not in BONUSES:
                fault = _("A trait gives +1, +2 or +3, and “{text}” gives +{bonus}.")
                yield fault.filled(text=shorten(trait.text), bonus=trait.bonus)
        if self.health_die is None:
            yield _(
                "Health is Physical, the Physical traits and one die: "
                "from {least} to {most} for this Frank, not {full}."
            ).filled(least=possible[0], most=possible[-1], full=full)
        if left < full:
            yield _("A new Frank is unhurt, and this one has {left} of {full} Health.", left=left, full=full)

    def settled(self, before: Self | None) -> Self:
        most, health = self.full_health, self.health_left
        if before and self.max_health == before.max_health:
            most = min(max(1, most + self.base_health - before.base_health), HEALTH_LIMIT)
        if before and self.health == before.health:
            health = most if health == before.full_health else min(health, most)
        if health > most:
            fault = _("Health cannot be above its maximum of {most}. Raise the maximum too.", most=most)
            raise Refusal(fault, "sheet.health")
        return replace(self, health=health, max_health=most)

    def fresh(self) -> Self:
        return replace(self, health=self.full_health)


class Minion(Value):
    """Someone made on the spot. The one number is every stat, and Health. It needs no name for odds."""

    name: Annotated[str, Meta(max_length=NAME_LIMIT)]
    number: Score = USUAL_MINION

    @property
    def sheet(self) -> Frank:
        stats = Stats(self.number, self.number, self.number)
        return Frank(self.name or _("The minion"), stats=stats).settled(None)
