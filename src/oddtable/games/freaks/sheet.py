"""A freak's sheet, with its skills and assets, and what makes it a legal new one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.messages import Message, _, all_of, joined
from oddtable.core.names import folded_name
from oddtable.core.refusal import Refusal
from oddtable.core.state import Sheet
from oddtable.core.terms import choose_term, same_term
from oddtable.core.values import Name, OptionalPhrase, Phrase, Value
from oddtable.games.freaks import rules
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import RANKS, SAVES, TRAITS, AssetRank, Colour, Kind, SkillRank, Trait

SKILL_LIMIT = 60
ASSET_LIMIT = 40
STONE_LIMIT = 999
COUNT_LIMIT = 99

Count = Annotated[int, Meta(ge=0, le=COUNT_LIMIT)]
Qualities = Annotated[tuple[Phrase, ...], Meta(max_length=12)]
Stones = Annotated[int, Meta(ge=0, le=STONE_LIMIT)]

NOT_A_POSSESSION = _("Only a possession can be stolen, and {asset} is not one.")
_SLOT_RULES: dict[rules.Standing, Message] = {
    "primary": _("The primary trait has exactly {slots}, its save included."),
    "minor": _("The minor trait has exactly {slots}, its save included."),
    "ordinary": _("An ordinary trait has exactly {slots}, its save included."),
}


class Skill(Value):
    """A skill called "save" is its trait's save."""

    name: Name
    trait: Trait
    rank: SkillRank
    damage: Count = 0

    @property
    def is_save(self) -> bool:
        return self.name == SAVES[self.trait]

    @property
    def value(self) -> int:
        return rules.skill_value(self.rank, self.damage)

    def damage_taken(self, dealt: int) -> int:
        """How much of the damage that is dealt now would stay on the sheet (F2)."""
        return rules.damage_kept(self.rank, self.damage + dealt) - self.damage

    def settled(self) -> Self:
        """A name such as "save" becomes the save's full name, and damage stops at the lowest value (F2)."""
        save = SAVES[self.trait]
        name = save if same_term(self.name, ("save", "a save", f"{self.trait} save", save)) else self.name
        return replace(self, name=name, damage=rules.damage_kept(self.rank, self.damage))


class Asset(Value):
    """`used` counts this game session's charges of a possession, or the one call on a contact.

    `owed` counts the favours that a contact can call in (F10).
    """

    name: Name
    kind: Kind
    rank: AssetRank
    used: Count = 0
    stolen: bool = False
    owed: Count = 0

    @property
    def uses(self) -> int:
        return RANKS[self.rank].value if self.kind == "possession" else 1

    @property
    def uses_left(self) -> int:
        return 0 if self.stolen else self.uses - self.used

    @property
    def worth(self) -> int:
        """What one use adds to a roll (F3)."""
        return 1 if self.kind == "possession" else RANKS[self.rank].value

    @property
    def can_be_stolen(self) -> bool:
        return self.kind == "possession"

    def settled(self) -> Self:
        if self.stolen and not self.can_be_stolen:
            raise Refusal(NOT_A_POSSESSION.filled(asset=self.name))
        return replace(self, used=min(self.used, self.uses), owed=self.owed if self.kind == "contact" else 0)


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

    @property
    def qualities(self) -> tuple[str, ...]:
        return self.monstrous + self.redeeming

    def standing(self, trait: Trait) -> rules.Standing:
        return "primary" if trait == self.primary else "minor" if trait == self.minor else "ordinary"

    def slots(self, trait: Trait) -> tuple[SkillRank, ...]:
        return rules.SKILL_SLOTS[self.standing(trait)]

    def skills_of(self, trait: Trait) -> tuple[Skill, ...]:
        return tuple([skill for skill in self.skills if skill.trait == trait])

    def active_skills(self, trait: Trait | None = None) -> list[Skill]:
        """All but the saves, of one trait or of all."""
        return [skill for skill in self.skills if trait in (None, skill.trait) and not skill.is_save]

    @property
    def damage(self) -> int:
        return sum([skill.damage for skill in self.skills])

    @property
    def down(self) -> bool:
        """Damage has left every skill as low as it goes (F11)."""
        return all(skill.value == rules.LOWEST_VALUE for skill in self.skills) and self.damage > 0

    @property
    def specialities(self) -> list[str]:
        return [skill.name for skill in self.skills if skill.rank in ("expert", "grandmaster")]

    def skill(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.name == name), None)

    def value_of(self, name: str) -> int:
        """What a skill adds. One that the sheet lacks is rolled unskilled."""
        return skill.value if (skill := self.skill(name)) else 0

    def choose_skill(self, typed: str, field: str = "skill") -> Skill:
        skills = {skill.name: skill for skill in self.skills}
        unknown = _("There is no skill of {name}’s called “{typed}”.", name=self.name)
        return skills[choose_term(typed, skills, unknown, field)]

    def choose_asset(self, typed: str, field: str = "asset") -> Asset:
        assets = {asset.name: asset for asset in self.assets}
        unknown = _("There is no asset of {name}’s called “{typed}”.", name=self.name)
        return assets[choose_term(typed, assets, unknown, field)]

    def choose_quality(self, typed: str, field: str = "quality") -> str:
        unknown = _("There is no quality of {name}’s called “{typed}”.", name=self.name)
        return choose_term(typed, self.qualities, unknown, field)

    def colour_of(self, quality: str) -> Colour:
        return "black" if quality in self.monstrous else "white"

    def stones(self, colour: Colour) -> int:
        return self.black_stones if colour == "black" else self.white_stones

    def has_room_for(self, colour: Colour) -> bool:
        return self.stones(colour) < STONE_LIMIT

    def usable_assets(self, refused: tuple[str, ...] = ()) -> tuple[Asset, ...]:
        return tuple([asset for asset in self.assets if asset.uses_left and asset.name not in refused])

    def usable_qualities(self, rules: Rules) -> tuple[str, ...]:
        """Those that a stone could be spent on (F5)."""
        held = (self.monstrous if self.black_stones else ()) + (self.redeeming if self.white_stones else ())
        return held if rules.stone_bonus else ()

    def with_stones(self, colour: Colour, change: int) -> Self:
        return replace(self, **{f"{colour}_stones": self.stones(colour) + change})

    def with_skill(self, name: str, **changes: object) -> Self:
        skills = (replace(one, **changes) if one.name == name else one for one in self.skills)
        return replace(self, skills=tuple(skills))

    def with_asset(self, name: str, **changes: object) -> Self:
        assets = (replace(one, **changes) if one.name == name else one for one in self.assets)
        return replace(self, assets=tuple(assets))

    def with_added(self, *, skills: tuple[Skill, ...] = (), assets: tuple[Asset, ...] = ()) -> Self:
        """Skills stay in order of trait, and assets in order of kind."""
        skills = tuple(sorted(self.skills + skills, key=lambda skill: get_args(Trait).index(skill.trait)))
        assets = tuple(sorted(self.assets + assets, key=lambda asset: get_args(Kind).index(asset.kind)))
        return replace(self, skills=skills, assets=assets)

    def after_using(self, names: tuple[str, ...]) -> Self:
        """Each naming of an asset is one use of it. Wealth that is used is gone."""
        kept = (one for one in self.assets if not (one.kind == "wealth" and one.name in names))
        assets = (replace(one, used=one.used + names.count(one.name)) for one in kept)
        return replace(self, assets=tuple(assets)) if names else self

    def with_every_asset(self, **changes: object) -> Self:
        return replace(self, assets=tuple([replace(one, **changes) for one in self.assets]))

    def rested(self) -> Self:
        """Healed, and with whatever was stolen given back (F11)."""
        healed = replace(self, skills=tuple([replace(one, damage=0) for one in self.skills]))
        return healed.with_every_asset(stolen=False)

    def fresh(self) -> Self:
        return self.rested().with_every_asset(used=0, owed=0)

    def settled(self, before: Self | None) -> Self:
        skills, assets = tuple(map(Skill.settled, self.skills)), tuple(map(Asset.settled, self.assets))
        repeated = _("“{word}” is among {name}’s {things} more than once. Each needs its own words.")
        names = {
            _("qualities"): self.qualities,
            _("skills"): [skill.name for skill in skills],
            _("assets"): [asset.name for asset in assets],
        }
        faults = [repeated.filled(word=one, things=kind) for kind in names for one in _repeats(names[kind])]
        if len(skills) > SKILL_LIMIT or len(assets) > ASSET_LIMIT:
            too_long = _("A sheet holds at most {skills} skills and {assets} assets.")
            faults.append(too_long.filled(skills=SKILL_LIMIT, assets=ASSET_LIMIT))
        refuse_any(fault.filled(name=self.name) for fault in dict.fromkeys(faults))
        return replace(self, skills=(), assets=()).with_added(skills=skills, assets=assets)

    def departures(self, rules: Rules) -> Iterator[str]:
        if not self.monster.strip():
            yield _("No monster is given. A freak is some kind of monster.")
        yield from (fault for field, fault in self.missing_qualities())
        if self.primary and self.minor and self.primary != self.minor:
            for trait in TRAITS:
                yield from self.skill_faults(trait, self.skills_of(trait))
        else:
            yield _("One of Mind, Body, Coordination and Self must be primary, and a different one minor.")
        yield from asset_faults(self.assets)
        for hurt in (skill for skill in self.skills if skill.damage):
            yield _("{skill} has {count} damage. A new freak is unhurt.", skill=hurt.name, count=hurt.damage)
        for asset in self.assets:
            if asset.stolen:
                yield _("{asset} is stolen. New assets are untouched.", asset=asset.name)
            elif asset.used or asset.owed:
                yield _("{asset} is used. New assets are untouched.", asset=asset.name)
        if self.black_stones or self.white_stones:
            stones = _("There are stones: {black} black, {white} white. They start at 0.")
            yield stones.filled(black=self.black_stones, white=self.white_stones)

    def missing_qualities(self) -> Iterator[tuple[str, Message]]:
        if not self.monstrous:
            yield "monstrous", _("A freak needs at least one monstrous quality. Two or three are best.")
        if not self.redeeming:
            yield "redeeming", _("A freak needs at least one redeeming quality. Two or three are best.")

    def skill_faults(self, trait: Trait, skills: Sequence[Skill]) -> Iterator[str]:
        """What would be wrong with these as a new freak's skills of that trait."""
        if misfit := _misfit(skills, self.slots(trait)):
            rule = _SLOT_RULES[self.standing(trait)].filled(slots=rules.slots_in_words(self.slots(trait)))
            yield joined([_("{trait} has {misfit}.", trait=TRAITS[trait], misfit=misfit), rule])
        if not any(skill.is_save for skill in skills):
            no_save = _("{trait} has no save. One of its skills must be “save”: its {save}.")
            yield no_save.filled(trait=TRAITS[trait], save=SAVES[trait])


def asset_faults(assets: Sequence[Asset]) -> Iterator[str]:
    if misfit := _misfit(assets, rules.ASSET_SLOTS):
        slots = rules.slots_in_words(rules.ASSET_SLOTS)
        yield _("The assets have {misfit}. A new freak has six assets: {slots}.", misfit=misfit, slots=slots)


def refuse_any(faults: Iterable[str], field: str | None = None) -> None:
    if message := joined(faults, "\n"):
        raise Refusal(message, field)


def _misfit(parts: Sequence[Skill | Asset], slots: Sequence[SkillRank]) -> str:
    """As in "1 expert too many (Skulk) and 1 proficient too few". Empty if every slot is filled once."""
    held, wanted, misfits = Counter(part.rank for part in parts), Counter(slots), []
    for rank, over in (held - wanted).items():
        names = joined((part.name for part in parts if part.rank == rank), ", ")
        misfits.append(_("{count} {rank} too many ({names})", count=over, rank=RANKS[rank].word, names=names))
    for rank, short in (wanted - held).items():
        misfits.append(_("{count} {rank} too few", count=short, rank=RANKS[rank].word))
    return all_of(misfits)


def _repeats(names: Sequence[str]) -> list[str]:
    """Each that looks like an earlier one. Capitals and spaces do not tell two names apart."""
    folded = list(map(folded_name, names))
    return [name for at, name in enumerate(names) if folded[at] in folded[:at]]
