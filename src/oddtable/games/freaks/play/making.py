"""Making a freak at the table: the monster, the traits, each trait's skills, and the assets."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.drafts import MakingStep, character_made
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import Message, _
from oddtable.core.names import refuse_taken
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Name, Phrase, Value
from oddtable.games.freaks.rules import ASSET_SLOTS, SAVES, TRAITS, AssetRank, Kind, SkillRank, Trait
from oddtable.games.freaks.sheet import ASSET_LIMIT, Asset, Freak, Qualities, Skill, asset_faults, refuse_any
from oddtable.games.freaks.state import CommandContext, Draft, Sight, State


class DescribeFreak(MakingStep):
    """Begin a freak, or reword the one begun: a name, a kind of monster, and qualities of both kinds."""

    name: Name
    monster: Phrase
    monstrous: Qualities
    redeeming: Qualities

    def decide(self, context: CommandContext) -> Iterator[Event]:
        context.must_have_no_character()
        refuse_taken(context.state, context.party, self.name, context.seat.id)
        sheet = Freak(self.name, self.monster, self.monstrous, self.redeeming)
        if draft := context.state.board.draft(context.seat.id):
            old = draft.sheet
            sheet = replace(sheet, primary=old.primary, minor=old.minor, skills=old.skills)
        for kind, fault in sheet.missing_qualities():
            raise Refusal(fault, f"{kind}.0")
        yield Drafted(Draft(context.seat.id, sheet.settled(None)))


class RankTraits(MakingStep):
    """Choose the primary and the minor trait. A trait whose standing changes has its skills to name again."""

    primary: Trait
    minor: Trait

    def decide(self, context: CommandContext) -> Iterator[Event]:
        before = _draft(context)
        if self.primary == self.minor:
            both = _("One trait cannot be both primary and minor. Choose two different ones.")
            raise Refusal(both, "minor")
        sheet = replace(before, primary=self.primary, minor=self.minor)
        kept = (one for one in before.skills if sheet.standing(one.trait) == before.standing(one.trait))
        yield Drafted(Draft(context.seat.id, replace(sheet, skills=tuple(kept))))


class NameSkills(MakingStep):
    """Fill one trait's slots: `save` is the rank of its save, and `skills` names the others, by rank."""

    trait: Trait
    save: SkillRank
    skills: dict[SkillRank, Annotated[tuple[Name, ...], Meta(max_length=4)]]

    def decide(self, context: CommandContext) -> Iterator[Event]:
        sheet = _draft(context)
        if sheet.primary is None:
            raise Refusal(_("Choose your primary and minor traits first: they decide the slots."))
        named = [Skill(name, self.trait, rank) for rank, names in self.skills.items() for name in names]
        named.append(Skill(SAVES[self.trait], self.trait, self.save))
        refuse_any(sheet.skill_faults(self.trait, named), "skills")
        others = (skill for skill in sheet.skills if skill.trait != self.trait)
        yield Drafted(Draft(context.seat.id, replace(sheet, skills=(*others, *named)).settled(None)))


class NewAsset(Value):
    name: Name
    kind: Kind
    rank: AssetRank


class ChooseAssets(MakingStep):
    """Name the six assets, which finishes the freak."""

    assets: Annotated[tuple[NewAsset, ...], Meta(max_length=ASSET_LIMIT)]

    def decide(self, context: CommandContext) -> Iterator[Event]:
        sheet = _draft(context)
        if trait := _next_trait(sheet):
            raise Refusal(_("Assets come last. Name your {trait} skills first.", trait=TRAITS[trait]))
        assets = tuple(Asset(one.name, one.kind, one.rank) for one in self.assets)
        refuse_any(asset_faults(assets), "assets")
        yield character_made(context, replace(sheet, assets=assets).settled(None))


def next_step(draft: Freak) -> tuple[str, tuple[SkillRank, ...]]:
    """What to ask for after the monster, and the slots that it fills."""
    if draft.primary is None:
        return "traits", ()
    trait = _next_trait(draft)
    return (trait, draft.slots(trait)) if trait else ("assets", ASSET_SLOTS)


def _next_trait(sheet: Freak) -> Trait | None:
    """The first trait whose skills are still to be named."""
    return next((trait for trait in TRAITS if not sheet.skills_of(trait)), None)


def _draft(context: CommandContext) -> Freak:
    if draft := context.state.board.draft(context.seat.id):
        return draft.sheet
    raise TooLate(_("You have no freak in the making. One begins with a name and a monster."))


class Drafted(Event, tag="drafted"):
    draft: Draft

    def evolve(self, state: State) -> State:
        return state.with_draft(self.draft)

    def log_line(self, sight: Sight) -> Line:
        before, sheet = sight.state.board.draft(self.draft.id), self.draft.sheet
        step = _step_taken(before.sheet if before else None, sheet)
        return aside(step.filled(player=sight.party.name(self.draft.id), name=sheet.name))


def _step_taken(before: Freak | None, sheet: Freak) -> Message:
    if before is None:
        return _("{player} dreams up {name}: {monster}.", monster=sheet.monster)
    if (sheet.primary, sheet.minor) != (before.primary, before.minor):
        return _("{player} chooses {name}’s primary and minor traits.")
    if named := next((skill for skill in sheet.skills if skill not in before.skills), None):
        return _("{player} names {name}’s {trait} skills.", trait=TRAITS[named.trait])
    return _("{player} touches up {name}.")
