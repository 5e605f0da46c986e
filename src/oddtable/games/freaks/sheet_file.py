"""A freak as a file holds it, and the questions that make one away from the table."""

from collections.abc import Iterator
from typing import Self

from msgspec import field

from oddtable.core.names import look
from oddtable.core.toml_files import Interviewer, SheetFile
from oddtable.core.values import NAME_LIMIT, PHRASE_LIMIT, Name, OptionalPhrase
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import (
    KINDS,
    SAVES,
    TRAITS,
    Asset,
    AssetRank,
    Count,
    Kind,
    Skill,
    SkillRank,
    Trait,
    skill_name,
)
from oddtable.games.freaks.sheet import ASSET_SLOTS, SKILL_SLOTS, Freak, Qualities, Stones

BEST_QUALITIES = 3


class FreakFile(SheetFile[Freak]):
    """Only a veteran has stones, `stolen`, `damage` or `used`. The last three go by name."""

    monster: OptionalPhrase = ""
    monstrous: Qualities = ()
    redeeming: Qualities = ()
    primary: Trait | None = None
    minor: Trait | None = None
    black_stones: Stones = 0
    white_stones: Stones = 0
    stolen: tuple[Name, ...] = ()
    skills: dict[Trait, dict[Name, SkillRank]] = field(default_factory=dict)
    contacts: dict[Name, AssetRank] = field(default_factory=dict)
    wealth: dict[Name, AssetRank] = field(default_factory=dict)
    possessions: dict[Name, AssetRank] = field(default_factory=dict)
    damage: dict[Name, Count] = field(default_factory=dict)
    used: dict[Name, Count] = field(default_factory=dict)

    def to_sheet(self) -> Freak:
        skills = (
            Skill(name, trait, rank) for trait, ranks in self.skills.items() for name, rank in ranks.items()
        )
        kinds = zip(KINDS, (self.contacts, self.wealth, self.possessions), strict=True)
        assets = (Asset(name, kind, rank) for kind, ranks in kinds for name, rank in ranks.items())
        sheet = Freak(
            *(self.name, self.monster, self.monstrous, self.redeeming, self.primary, self.minor),
            *(tuple(skills), tuple(assets), self.black_stones, self.white_stones),
        ).settled(None)
        for name, damage in self.damage.items():
            sheet = sheet.with_skill(sheet.choose_skill(name).name, damage=damage)
        for name, used in self.used.items():
            sheet = sheet.with_asset(sheet.choose_asset(name).name, used=used)
        for name in self.stolen:
            sheet = sheet.with_asset(sheet.choose_asset(name).name, stolen=True)
        return sheet

    @classmethod
    def from_sheet(cls, sheet: Freak) -> Self:
        def ranks(kind: Kind) -> dict[str, AssetRank]:
            return {asset.name: asset.rank for asset in sheet.assets if asset.kind == kind}

        return cls(
            sheet.name,
            monster=sheet.monster,
            monstrous=sheet.monstrous,
            redeeming=sheet.redeeming,
            primary=sheet.primary,
            minor=sheet.minor,
            black_stones=sheet.black_stones,
            white_stones=sheet.white_stones,
            stolen=tuple(asset.name for asset in sheet.assets if asset.stolen),
            skills={
                trait: {"save" if skill.is_save else skill.name: skill.rank for skill in skills}
                for trait in TRAITS
                if (skills := sheet.skills_of(trait))
            },
            contacts=ranks("contact"),
            wealth=ranks("wealth"),
            possessions=ranks("possession"),
            damage={skill.name: skill.damage for skill in sheet.skills if skill.damage},
            used={asset.name: asset.used for asset in sheet.assets if asset.used},
        )

    @classmethod
    def interview(cls, ask: Interviewer, rules: Rules) -> Self:
        name = ask.text("What is your freak called?", limit=NAME_LIMIT)
        monster = ask.text("What kind of monster are they?", limit=PHRASE_LIMIT)
        ask.say("Monstrous qualities are the urges of your kind. Redeeming ones are yours alone.")
        said: set[str] = set()
        monstrous, redeeming = (tuple(_qualities(ask, kind, said)) for kind in ("monstrous", "redeeming"))
        ask.say("Mind is for knowing, Body for strength, Coordination for speed, Self for will and charm.")
        traits = {trait.title(): trait for trait in TRAITS}
        primary = traits.pop(ask.choice("Which trait is primary, your best?", list(traits)))
        minor = traits[ask.choice("Which is minor, your worst?", list(traits))]
        sheet = Freak(name, monster, monstrous, redeeming, primary, minor)
        skills, assets = tuple(_skills(ask, sheet)), tuple(_assets(ask))
        return cls.from_sheet(Freak(name, monster, monstrous, redeeming, primary, minor, skills, assets))


def _fresh(ask: Interviewer, question: str, said: set[str], limit: int, *, required: bool = True) -> str:
    """An answer that looks like none of those `said`."""
    while look(answer := ask.text(question, limit=limit, required=required)) in map(look, said):
        ask.say("The sheet already has that. Try something else.")
    if answer:
        said.add(answer)
    return answer


def _qualities(ask: Interviewer, kind: str, said: set[str]) -> Iterator[str]:
    yield _fresh(ask, f"A {kind} quality?", said, PHRASE_LIMIT)
    for _ in range(BEST_QUALITIES - 1):
        quality = _fresh(
            ask, f"Another {kind} quality? (Empty for no more.)", said, PHRASE_LIMIT, required=False
        )
        if not quality.strip():
            return
        yield quality


def _skills(ask: Interviewer, sheet: Freak) -> Iterator[Skill]:
    said = set(SAVES.values())
    for trait in TRAITS:
        slots = list(SKILL_SLOTS[sheet.standing(trait)])
        ranks: dict[str, SkillRank] = {rank: rank for rank in slots}
        save = ranks[ask.choice(f"{trait.title()}: which slot does your {SAVES[trait]} take?", list(ranks))]
        slots.remove(save)
        for rank in slots:
            question = f"{trait.title()}: name a skill ({rank})."
            while skill_name(name := _fresh(ask, question, said, NAME_LIMIT), trait) != name:
                ask.say("The save already has its slot. Name another skill.")
            yield Skill(name, trait, rank)
        yield Skill(SAVES[trait], trait, save)


def _assets(ask: Interviewer) -> Iterator[Asset]:
    ask.say("A contact helps once a game session, wealth is spent for good, and a possession has charges.")
    said: set[str] = set()
    kinds: dict[str, Kind] = {kind: kind for kind in KINDS}
    for rank in ASSET_SLOTS:
        name = _fresh(ask, f"Name an asset ({rank}).", said, NAME_LIMIT)
        yield Asset(name, kinds[ask.choice("What kind is it?", list(kinds))], rank)
