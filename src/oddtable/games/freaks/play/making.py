"""Making a freak at the table: the monster, the traits, each trait's skills, and the assets."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.names import refuse_taken
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import Character
from oddtable.core.values import Name, Phrase, Value, find, put
from oddtable.games.freaks.rules import SAVES, TRAITS, Asset, AssetRank, Kind, Skill, SkillRank, Trait
from oddtable.games.freaks.sheet import ASSET_LIMIT, Freak, Qualities, asset_faults, skill_faults
from oddtable.games.freaks.state import CommandContext, Draft, Sight, State


class DescribeFreak(Command):
    """Begin a freak, or reword the one begun: a name, a kind of monster, and qualities of both kinds."""

    by: ClassVar[Sender] = "player"

    name: Name
    monster: Phrase
    monstrous: Qualities
    redeeming: Qualities

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if character := context.state.character_of(context.seat.id):
            raise TooLate(f"You already play {character.name}.")
        refuse_taken(context.state, self.name, context.seat.id)
        for kind, qualities in (("monstrous", self.monstrous), ("redeeming", self.redeeming)):
            if not qualities:
                raise Refusal(
                    f"A freak needs at least one {kind} quality. Two or three are best.", f"{kind}.0"
                )
        draft = find(context.state.board.drafts, context.seat.id)
        sheet = draft.sheet if draft else Freak(self.name)
        sheet = replace(
            sheet, name=self.name, monster=self.monster, monstrous=self.monstrous, redeeming=self.redeeming
        )
        yield Drafted(Draft(context.seat.id, sheet.settled(None)))


class RankTraits(Command):
    """Choose the primary and the minor trait. A trait whose standing changes has its skills to name again."""

    by: ClassVar[Sender] = "player"

    primary: Trait
    minor: Trait

    def decide(self, context: CommandContext) -> Iterator[Event]:
        before = _draft(context)
        if self.primary == self.minor:
            raise Refusal("One trait cannot be both primary and minor. Choose two different ones.", "minor")
        sheet = replace(before, primary=self.primary, minor=self.minor)
        kept = (one for one in before.skills if sheet.standing(one.trait) == before.standing(one.trait))
        yield Drafted(Draft(context.seat.id, replace(sheet, skills=tuple(kept))))


class NameSkills(Command):
    """Fill one trait's slots: `save` is the rank of its save, and `skills` names the others, by rank."""

    by: ClassVar[Sender] = "player"

    trait: Trait
    save: SkillRank
    skills: dict[SkillRank, Annotated[tuple[Name, ...], Meta(max_length=4)]]

    def decide(self, context: CommandContext) -> Iterator[Event]:
        sheet = _draft(context)
        if sheet.primary is None:
            raise Refusal("Choose your primary and minor traits first: they decide the slots.")
        named = [Skill(name, self.trait, rank) for rank, names in self.skills.items() for name in names]
        named.append(Skill(SAVES[self.trait], self.trait, self.save))
        _refuse_any(skill_faults(self.trait, sheet.standing(self.trait), named), "skills")
        others = (skill for skill in sheet.skills if skill.trait != self.trait)
        yield Drafted(Draft(context.seat.id, replace(sheet, skills=(*others, *named)).settled(None)))


class NewAsset(Value):
    name: Name
    kind: Kind
    rank: AssetRank


class ChooseAssets(Command):
    """Name the six assets, which finishes the freak."""

    by: ClassVar[Sender] = "player"

    assets: Annotated[tuple[NewAsset, ...], Meta(max_length=ASSET_LIMIT)]

    def decide(self, context: CommandContext) -> Iterator[Event]:
        sheet = _draft(context)
        if trait := next_trait(sheet):
            raise Refusal(f"Assets come last. Name your {trait.title()} skills first.")
        assets = tuple(Asset(one.name, one.kind, one.rank) for one in self.assets)
        _refuse_any(asset_faults(assets), "assets")
        yield CharacterJoined(
            Character(context.new_id(), replace(sheet, assets=assets).settled(None), context.seat.id)
        )


def next_trait(sheet: Freak) -> Trait | None:
    """The first trait whose skills are still to be named."""
    return next((trait for trait in TRAITS if not sheet.skills_of(trait)), None)


def _draft(context: CommandContext) -> Freak:
    draft = find(context.state.board.drafts, context.seat.id)
    if draft is None:
        raise TooLate("You have no freak in the making. One begins with a name and a monster.")
    return draft.sheet


def _refuse_any(faults: Iterable[str], field: str) -> None:
    if message := "\n".join(faults):
        raise Refusal(message, field)


class Drafted(Event, tag="drafted"):
    draft: Draft

    def evolve(self, state: State) -> State:
        return state.with_board(drafts=put(state.board.drafts, self.draft))

    def log_line(self, sight: Sight) -> Line:
        before = find(sight.state.board.drafts, self.draft.id)
        step = _step_taken(before.sheet if before else None, self.draft.sheet)
        return aside(f"{sight.party.name(self.draft.id)} {step}.")


def _step_taken(before: Freak | None, sheet: Freak) -> str:
    if before is None:
        return f"dreams up {sheet.name}: {sheet.monster}"
    if (sheet.primary, sheet.minor) != (before.primary, before.minor):
        return f"chooses {sheet.name}’s primary and minor traits"
    if named := next((skill for skill in sheet.skills if skill not in before.skills), None):
        return f"names {sheet.name}’s {named.trait.title()} skills"
    return f"touches up {sheet.name}"
