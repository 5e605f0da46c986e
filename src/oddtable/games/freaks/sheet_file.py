"""A freak as a file holds it, and the questions that make one away from the table."""

from collections.abc import Iterator
from typing import Any, Self

from msgspec import field
from msgspec.structs import replace

from oddtable.core.messages import _
from oddtable.core.names import folded_name
from oddtable.core.sheet_files import ask_for_one
from oddtable.core.toml_files import Interviewer, SheetFile
from oddtable.core.values import NAME_LIMIT, PHRASE_LIMIT, Name, OptionalPhrase
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import ASSET_SLOTS, KINDS, RANKS, SAVES, TRAITS, AssetRank, SkillRank, Trait
from oddtable.games.freaks.sheet import Asset, Count, Freak, Qualities, Skill, Stones

BEST_QUALITIES = 3


class FreakFile(SheetFile[Freak]):
    """Only a veteran has stones, or names a skill or asset in `stolen`, `damage`, `used` or `owed`."""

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
    owed: dict[Name, Count] = field(default_factory=dict)

    def to_sheet(self) -> Freak:
        skills = (
            Skill(name, trait, rank) for trait in self.skills for name, rank in self.skills[trait].items()
        )
        kinds = zip(KINDS, (self.contacts, self.wealth, self.possessions), strict=True)
        assets = (Asset(name, kind, rank) for kind, ranks in kinds for name, rank in ranks.items())
        sheet = Freak(**_shared_fields(self), skills=tuple(skills), assets=tuple(assets)).settled(None)
        for name, damage in self.damage.items():
            sheet = sheet.with_skill(sheet.choose_skill(name).name, damage=damage)
        for name, used in self.used.items():
            sheet = sheet.with_asset(sheet.choose_asset(name).name, used=used)
        for name, owed in self.owed.items():
            sheet = sheet.with_asset(sheet.choose_asset(name).name, owed=owed)
        for name in self.stolen:
            sheet = sheet.with_asset(sheet.choose_asset(name).name, stolen=True)
        return sheet

    @classmethod
    def from_sheet(cls, sheet: Freak) -> Self:
        def ranks(kind: str) -> dict[str, AssetRank]:
            return {asset.name: asset.rank for asset in sheet.assets if asset.kind == kind}

        return cls(
            **_shared_fields(sheet),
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
            owed={asset.name: asset.owed for asset in sheet.assets if asset.owed},
        )

    @classmethod
    def interview(cls, ask: Interviewer, rules: Rules) -> Self:
        name = ask.text(_("What is your freak called?"), limit=NAME_LIMIT)
        monster = ask.text(_("What kind of monster are they?"), limit=PHRASE_LIMIT)
        ask.say(_("Monstrous qualities are the urges of your kind. Redeeming ones are yours alone."))
        said: set[str] = set()
        another = _("Another monstrous quality? (Empty for no more.)")
        monstrous = _qualities(ask, _("A monstrous quality?"), another, said)
        another = _("Another redeeming quality? (Empty for no more.)")
        redeeming = _qualities(ask, _("A redeeming quality?"), another, said)
        ask.say(_("Mind is for knowing, Body for strength, Coordination for speed, Self for will and charm."))
        primary = ask_for_one(ask, _("Which trait is primary, your best?"), TRAITS)
        others = {trait: label for trait, label in TRAITS.items() if trait != primary}
        minor = ask_for_one(ask, _("Which is minor, your worst?"), others)
        sheet = Freak(name, monster, monstrous, redeeming, primary, minor)
        return cls.from_sheet(replace(sheet, skills=tuple(_skills(ask, sheet)), assets=tuple(_assets(ask))))


def _shared_fields(source: Freak | FreakFile) -> dict[str, Any]:
    """Those that a file holds just as the sheet does."""
    names = set(Freak.__struct_fields__) - {"skills", "assets"}
    return {name: getattr(source, name) for name in names}


def _ask_new(ask: Interviewer, question: str, said: set[str], limit: int, *, required: bool = True) -> str:
    """An answer that looks like none of those `said`."""
    while folded_name(answer := ask.text(question, limit=limit, required=required)) in map(folded_name, said):
        ask.say(_("The sheet already has that. Try something else."))
    if answer:
        said.add(answer)
    return answer


def _qualities(ask: Interviewer, first: str, another: str, said: set[str]) -> tuple[str, ...]:
    qualities = [_ask_new(ask, first, said, PHRASE_LIMIT)]
    while len(qualities) < BEST_QUALITIES and qualities[-1].strip():
        qualities.append(_ask_new(ask, another, said, PHRASE_LIMIT, required=False))
    return tuple(filter(str.strip, qualities))


def _skills(ask: Interviewer, sheet: Freak) -> Iterator[Skill]:
    said = set(SAVES.values())
    for trait, label in TRAITS.items():
        slots = list(sheet.slots(trait))
        question = _("{trait}: which slot does your {save} take?", trait=label, save=SAVES[trait])
        save = ask_for_one(ask, question, {rank: RANKS[rank].word for rank in slots})
        slots.remove(save)
        for rank in slots:
            question = _("{trait}: name a skill ({rank}).", trait=label, rank=RANKS[rank].word)
            while (skill := Skill(_ask_new(ask, question, said, NAME_LIMIT), trait, rank).settled()).is_save:
                ask.say(_("The save already has its slot. Name another skill."))
            yield skill
        yield Skill(SAVES[trait], trait, save)


def _assets(ask: Interviewer) -> Iterator[Asset]:
    ask.say(_("A contact helps once a game session, wealth is spent for good, and a possession has charges."))
    said: set[str] = set()
    kinds = {kind: term.word for kind, term in KINDS.items()}
    for rank in ASSET_SLOTS:
        name = _ask_new(ask, _("Name an asset ({rank}).", rank=RANKS[rank].word), said, NAME_LIMIT)
        yield Asset(name, ask_for_one(ask, _("What kind is it?"), kinds), rank)
