"""A Frank's sheet, and the rules that a new one must meet."""

from collections.abc import Iterator
from itertools import product, starmap
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.refusal import Refusal
from oddtable.core.state import Sheet
from oddtable.core.values import NAME_LIMIT, Phrase, Prose, Value
from oddtable.core.wording import count, shorten
from oddtable.games.frankengame.house_rules import Rules

Stat = Literal["physical", "mental", "social"]

STATS: tuple[Stat, ...] = ("physical", "mental", "social")
STAT_POINTS = 5
BONUSES = (1, 2, 3)
TRAITS_EACH = len(BONUSES)
HEALTH_DIE = range(1, 7)
HEALTH_LIMIT = 999

# The highest stat and bonus together make the largest pool.
Score = Annotated[int, Meta(ge=1, le=20)]
Bonus = Annotated[int, Meta(ge=1, le=10)]
Health = Annotated[int, Meta(ge=0, le=HEALTH_LIMIT)]
MaxHealth = Annotated[int, Meta(ge=1, le=HEALTH_LIMIT)]


class Stats(Value):
    physical: Score = 2
    mental: Score = 2
    social: Score = 2

    def __str__(self) -> str:
        return ", ".join(f"{stat.title()} {self.of(stat)}" for stat in STATS)

    def of(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score

    def departures(self, rules: Rules) -> Iterator[Refusal]:
        for stat in STATS:
            if (added := self.of(stat) - 1) > rules.stat_bonus_cap:
                yield Refusal(
                    f"{stat.title()} {added + 1} adds {added} points, and one stat may have at most "
                    f"{rules.stat_bonus_cap} added. The house rule “Stat bonus cap” can allow more.",
                    f"stats.{stat}",
                )
        if (spent := sum(self.of(stat) - 1 for stat in STATS)) != STAT_POINTS:
            mend = f"Add {STAT_POINTS - spent}" if spent < STAT_POINTS else f"Take back {spent - STAT_POINTS}"
            yield Refusal(
                f"Stats start at 1 and share exactly {STAT_POINTS} more points, not {spent}. {mend}."
            )


def legal_stats(rules: Rules) -> list[Stats]:
    """Every way for a new Frank to spend their points."""
    spreads = starmap(Stats, product(range(STAT_POINTS + 1, 0, -1), repeat=len(STATS)))
    return [stats for stats in spreads if not any(stats.departures(rules))]


class Trait(Value):
    """`text` is the situation in which it adds its bonus to its stat."""

    text: Phrase
    stat: Stat
    bonus: Bonus

    def __str__(self) -> str:
        return f"“{self.text}” ({self.stat.title()} +{self.bonus})"


Traits = Annotated[tuple[Trait, ...], Meta(max_length=12)]


def bulk(stats: Stats, traits: tuple[Trait, ...]) -> int:
    """Health before its die: Physical, and the bonus of every Physical trait (K4)."""
    return stats.physical + sum(trait.bonus for trait in traits if trait.stat == "physical")


class Frank(Sheet):
    """Anyone's sheet, a minion's too. `settled` fills in whichever Health is left out."""

    description: Prose = ""
    stats: Stats = Stats()
    traits: Traits = ()
    health: Health | None = None
    max_health: MaxHealth | None = None

    @property
    def down(self) -> bool:
        return self.health == 0

    @property
    def bulk(self) -> int:
        return bulk(self.stats, self.traits)

    @property
    def full_health(self) -> int:
        return self.max_health or self.health or self.bulk

    @property
    def health_left(self) -> int:
        return self.full_health if self.health is None else self.health

    @property
    def health_die(self) -> int | None:
        """The die that the maximum holds, unless the GM has set one that no die could give."""
        die = self.full_health - self.bulk
        return die if die in HEALTH_DIE else None

    def departures(self, rules: Rules) -> Iterator[str]:
        yield from map(str, self.stats.departures(rules))
        if len(self.traits) != TRAITS_EACH:
            yield f"A new Frank has {count(TRAITS_EACH, 'trait')}, not {len(self.traits)}."
        for trait in self.traits:
            if trait.bonus not in BONUSES:
                yield f"A trait gives +1, +2 or +3, and “{shorten(trait.text)}” gives +{trait.bonus}."
        if self.health_die is None:
            yield (
                f"Health is Physical, the Physical traits and one die: from {self.bulk + HEALTH_DIE[0]} "
                f"to {self.bulk + HEALTH_DIE[-1]} for this Frank, not {self.full_health}."
            )
        if self.health_left < self.full_health:
            yield f"A new Frank is unhurt, and this one has {self.health_left} of {self.full_health} Health."

    def settled(self, before: Self | None) -> Self:
        most, health = self.full_health, self.health_left
        if before and self.max_health == before.max_health:
            most = min(max(1, most + self.bulk - before.bulk), HEALTH_LIMIT)
        if before and self.health == before.health:
            health = most if health == before.full_health else min(health, most)
        if health > most:
            raise Refusal(
                f"Health cannot be above its maximum of {most}. Raise the maximum too.", "sheet.health"
            )
        return replace(self, health=health, max_health=most)

    def fresh(self) -> Self:
        return replace(self, health=self.full_health)


class Minion(Value):
    """Someone made on the spot. The one number is every stat, and Health. Its odds need no name."""

    name: Annotated[str, Meta(max_length=NAME_LIMIT)]
    number: Score = 2

    @property
    def sheet(self) -> Frank:
        stats = Stats(self.number, self.number, self.number)
        return Frank(self.name or "The minion", stats=stats).settled(None)
