"""A freak's sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.messages import _
from oddtable.core.names import look
from oddtable.core.refusal import Refusal
from oddtable.core.state import Sheet
from oddtable.core.values import OptionalPhrase, Phrase
from oddtable.core.wording import choose_term, series
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import (
    KINDS,
    SAVES,
    TRAITS,
    Asset,
    AssetRank,
    Colour,
    Skill,
    SkillRank,
    Trait,
    damage_kept,
    skill_name,
)

Standing = Literal["primary", "minor", "ordinary"]

SKILL_SLOTS: dict[Standing, tuple[SkillRank, ...]] = {
    "primary": ("expert", "proficient", "proficient", "decent"),
    "minor": ("decent", "decent", "weakness"),
    "ordinary": ("proficient", "proficient", "decent"),
}
ASSET_SLOTS: tuple[AssetRank, ...] = ("expert", "proficient", "proficient", "decent", "decent", "decent")


def skill_faults(trait: Trait, standing: Standing, skills: Sequence[Skill]) -> Iterator[str]:
    slots = SKILL_SLOTS[standing]
    if misfit := _misfit(skills, slots):
        which = "An ordinary" if standing == "ordinary" else f"The {standing}"
        yield f"{trait.title()} has {misfit}. {which} trait has exactly {_tally(slots)}, its save included."
    if not any(skill.is_save for skill in skills):
        yield f"{trait.title()} has no save. One of its skills must be “save”: its {SAVES[trait]}."


def asset_faults(assets: Sequence[Asset]) -> Iterator[str]:
    if misfit := _misfit(assets, ASSET_SLOTS):
        yield f"The assets have {misfit}. A new freak has six assets: {_tally(ASSET_SLOTS)}."


def _misfit(parts: Sequence[Skill | Asset], slots: Sequence[str]) -> str:
    """As in "1 expert too many (Skulk) and 1 proficient too few". Empty if every slot is filled once."""
    held, wanted = Counter[str](part.rank for part in parts), Counter(slots)
    over = [
        f"{number} {rank} too many ({', '.join(part.name for part in parts if part.rank == rank)})"
        for rank, number in (held - wanted).items()
    ]
    return series(over + [f"{number} {rank} too few" for rank, number in (wanted - held).items()])


def _tally(ranks: Iterable[str]) -> str:
    return series(f"{number} {rank}" for rank, number in Counter(ranks).items())


SKILL_LIMIT = 60
ASSET_LIMIT = 40
STONE_LIMIT = 999

Qualities = Annotated[tuple[Phrase, ...], Meta(max_length=12)]
Stones = Annotated[int, Meta(ge=0, le=STONE_LIMIT)]


class Freak(Sheet):
    monster: OptionalPhrase = ""
    monstrous: Qualities = ()
    redeeming: Qualities = ()
    primary: Trait | None = None
    minor: Trait | None = None
    skills: Annotated[tuple[Skill, ...], Meta(max_length=SKILL_LIMIT)] = ()
    assets: Annotated[tuple[Asset, ...], Meta(max_length=ASSET_LIMIT)] = ()
    black_stones: Stones = 0
    white_stones: Stones = 0

    def standing(self, trait: Trait) -> Standing:
        return "primary" if trait == self.primary else "minor" if trait == self.minor else "ordinary"

    def skills_of(self, trait: Trait) -> tuple[Skill, ...]:
        return tuple([skill for skill in self.skills if skill.trait == trait])

    @property
    def specialities(self) -> list[str]:
        return [skill.name for skill in self.skills if skill.rank in ("expert", "grandmaster")]

    @property
    def total_damage(self) -> int:
        return sum([skill.damage for skill in self.skills])

    def skill(self, name: str) -> Skill | None:
        for skill in self.skills:
            if skill.name == name:
                return skill
        return None

    def value_of(self, name: str) -> int:
        """What a skill adds. One that the sheet lacks is rolled unskilled."""
        skill = self.skill(name)
        return skill.value if skill else 0

    def choose_skill(self, typed: str, field: str = "skill") -> Skill:
        skills = {skill.name: skill for skill in self.skills}
        return skills[
            choose_term(
                typed, skills, _("There is no skill of {name}’s called “{typed}”.", name=self.name), field
            )
        ]

    def choose_asset(self, typed: str, field: str = "asset") -> Asset:
        assets = {asset.name: asset for asset in self.assets}
        return assets[
            choose_term(
                typed, assets, _("There is no asset of {name}’s called “{typed}”.", name=self.name), field
            )
        ]

    def choose_quality(self, typed: str, field: str = "quality") -> str:
        return choose_term(
            typed,
            self.monstrous + self.redeeming,
            _("There is no quality of {name}’s called “{typed}”.", name=self.name),
            field,
        )

    def colour_of(self, quality: str) -> Colour:
        return "black" if quality in self.monstrous else "white"

    def stones(self, colour: Colour) -> int:
        return self.black_stones if colour == "black" else self.white_stones

    def with_stones(self, colour: Colour, change: int) -> Self:
        return replace(self, **{f"{colour}_stones": self.stones(colour) + change})

    def usable_assets(self, refused: tuple[str, ...] = ()) -> tuple[Asset, ...]:
        return tuple([asset for asset in self.assets if asset.uses_left and asset.name not in refused])

    def with_skill(self, name: str, **changes: object) -> Self:
        skills = (replace(one, **changes) if one.name == name else one for one in self.skills)
        return replace(self, skills=tuple(skills))

    def with_asset(self, name: str, **changes: object) -> Self:
        assets = (replace(one, **changes) if one.name == name else one for one in self.assets)
        return replace(self, assets=tuple(assets))

    def with_added(self, *, skills: tuple[Skill, ...] = (), assets: tuple[Asset, ...] = ()) -> Self:
        return replace(self, skills=self.skills + skills, assets=self.assets + assets)._in_order()

    def _in_order(self) -> Self:
        skills = sorted(self.skills, key=lambda skill: TRAITS.index(skill.trait))
        assets = sorted(self.assets, key=lambda asset: KINDS.index(asset.kind))
        return replace(self, skills=tuple(skills), assets=tuple(assets))

    def after_using(self, names: tuple[str, ...]) -> Self:
        """Each naming of an asset is one use of it. Wealth that is used is gone."""
        assets = (
            replace(one, used=one.used + names.count(one.name))
            for one in self.assets
            if not (one.kind == "wealth" and one.name in names)
        )
        return replace(self, assets=tuple(assets)) if names else self

    def settled(self, before: Self | None) -> Self:
        skills, assets = tuple(map(_settled_skill, self.skills)), tuple(map(_settled_asset, self.assets))
        faults = [
            *self._repeats("qualities", self.monstrous + self.redeeming),
            *self._repeats("skills", (skill.name for skill in skills)),
            *self._repeats("assets", (asset.name for asset in assets)),
        ]
        if len(skills) > SKILL_LIMIT or len(assets) > ASSET_LIMIT:
            faults.append(f"A sheet holds at most {SKILL_LIMIT} skills and {ASSET_LIMIT} assets.")
        if faults:
            raise Refusal("\n".join(dict.fromkeys(faults)))
        return replace(self, skills=skills, assets=assets)._in_order()

    def fresh(self) -> Self:
        skills = tuple(replace(skill, damage=0) for skill in self.skills)
        assets = tuple(replace(asset, used=0, stolen=False) for asset in self.assets)
        return replace(self, skills=skills, assets=assets)

    def _repeats(self, what: str, names: Iterable[str]) -> Iterator[str]:
        """Capitals and spaces do not tell two names apart."""
        seen = set()
        for name in names:
            if look(name) in seen:
                yield f"“{name}” is among {self.name}’s {what} more than once. Each needs its own words."
            seen.add(look(name))

    def departures(self, rules: Rules) -> Iterator[str]:
        if not self.monster.strip():
            yield "No monster is given. A freak is some kind of monster."
        for kind, qualities in (("monstrous", self.monstrous), ("redeeming", self.redeeming)):
            if not qualities:
                yield f"There is no {kind} quality. A freak has at least one, and two or three are best."
        if self.primary and self.minor and self.primary != self.minor:
            for trait in TRAITS:
                yield from skill_faults(trait, self.standing(trait), self.skills_of(trait))
        else:
            yield "One of Mind, Body, Coordination and Self must be primary, and a different one minor."
        yield from asset_faults(self.assets)
        yield from self._wear()

    def _wear(self) -> Iterator[str]:
        for skill in self.skills:
            if skill.damage:
                yield f"{skill.name} has {skill.damage} damage. A new freak is unhurt."
        for asset in self.assets:
            if asset.uses_left < asset.uses:
                yield f"{asset.name} is {'stolen' if asset.stolen else 'used'}. New assets are untouched."
        if self.black_stones or self.white_stones:
            yield f"There are stones: {self.black_stones} black, {self.white_stones} white. They start at 0."


def _settled_skill(skill: Skill) -> Skill:
    return replace(
        skill, name=skill_name(skill.name, skill.trait), damage=damage_kept(skill.rank, skill.damage)
    )


def _settled_asset(asset: Asset) -> Asset:
    if asset.stolen and asset.kind != "possession":
        raise Refusal(f"Only a possession can be stolen, and {asset.name} is not one.")
    return replace(asset, used=min(asset.used, asset.uses))
