"""A campaign: one game session after another, and freaks who advance (F7)."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.state import all_played
from oddtable.core.values import Id, Name
from oddtable.games.freaks.rules import NEXT_RANK, Asset, AssetRank, Kind, Skill, SkillRank, Trait, skill_name
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import CommandContext, Sight, State


class StartSession(Command):
    """Start the next game session. Giving its `number` guards against starting two."""

    number: int | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        current = context.state.board.session
        if self.number not in (None, current + 1):
            raise TooLate(f"This is game session {current}, so the next is {current + 1}.")
        yield SessionStarted(current + 1)


class RaiseSkill(Command):
    """Raise a skill by one rank. A weakness rises to decent."""

    character: Id
    skill: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        skill = context.character(self.character).sheet.choose_skill(self.skill)
        yield SkillRaised(self.character, skill.name, _next_rank(skill, "skill"))


class RaiseAsset(Command):
    """Raise an asset by one rank."""

    character: Id
    asset: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = context.character(self.character).sheet.choose_asset(self.asset)
        yield AssetRaised(self.character, asset.name, _next_rank(asset, "asset"))


def _next_rank(part: Skill | Asset, field: str) -> AssetRank:
    if part.rank not in NEXT_RANK:
        raise Refusal(f"{part.name} is at grandmaster, and there is no higher rank.", field)
    return NEXT_RANK[part.rank]


class AddSkill(Command):
    """Give a character a new skill."""

    character: Id
    name: Name
    trait: Trait
    rank: SkillRank = "decent"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        skill = Skill(skill_name(self.name, self.trait), self.trait, self.rank)
        _must_make_sense(context.character(self.character).sheet.with_added(skills=(skill,)))
        yield SkillAdded(self.character, skill)


class AddAsset(Command):
    """Give a character a new asset."""

    character: Id
    name: Name
    kind: Kind
    rank: AssetRank = "decent"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = Asset(self.name, self.kind, self.rank)
        _must_make_sense(context.character(self.character).sheet.with_added(assets=(asset,)))
        yield AssetAdded(self.character, asset)


def _must_make_sense(sheet: Freak) -> None:
    """Refuses a sheet that is too long, or has a name twice."""
    sheet.settled(None)


class SessionStarted(Event, tag="session_started"):
    number: int

    def evolve(self, state: State) -> State:
        for character in state.cast:
            assets = tuple(replace(asset, used=0) for asset in character.sheet.assets)
            state = state.with_sheet(character.id, assets=assets)
        return state.with_board(session=self.number, beaten=None, over=False)

    def log_line(self, sight: Sight) -> Line:
        news = "Possessions have their charges again, and contacts will answer."
        return Line(f"Game session {self.number}", news, tone="heading")


class StageCleared(Event, tag="stage_cleared"):
    """Follows the opening or the end of a scene."""

    def evolve(self, state: State) -> State:
        return state.with_board(beaten=None, over=all_played(state))


class SkillRaised(SheetEvent[Freak], tag="skill_raised"):
    skill: str
    rank: SkillRank

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_skill(self.skill, rank=self.rank)

    def line(self, sheet: Freak) -> Line:
        return Line(f"{sheet.name}’s {self.skill} rises to {self.rank}.", tone="good")


class AssetRaised(SheetEvent[Freak], tag="asset_raised"):
    asset: str
    rank: AssetRank

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_asset(self.asset, rank=self.rank)

    def line(self, sheet: Freak) -> Line:
        return Line(f"{sheet.name}’s {self.asset} rises to {self.rank}.", tone="good")


class SkillAdded(SheetEvent[Freak], tag="skill_added"):
    skill: Skill

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_added(skills=(self.skill,))

    def line(self, sheet: Freak) -> Line:
        skill = self.skill
        return Line(f"{sheet.name} has a new {skill.trait.title()} skill: {skill.name} ({skill.rank}).")


class AssetAdded(SheetEvent[Freak], tag="asset_added"):
    asset: Asset

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_added(assets=(self.asset,))

    def line(self, sheet: Freak) -> Line:
        return Line(
            f"{sheet.name} gains {self.asset.name} ({self.asset.rank} {self.asset.kind}).", tone="good"
        )
