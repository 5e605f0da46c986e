"""A campaign: one game session after another, and freaks who advance (F7)."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, Name
from oddtable.games.freaks.play.assets import AssetCommand
from oddtable.games.freaks.rules import KINDS, NEXT_RANK, RANKS, TRAITS, AssetRank, Kind, SkillRank, Trait
from oddtable.games.freaks.sheet import Asset, Freak, Skill
from oddtable.games.freaks.state import CommandContext, Sight, State

_RISES = _("{name}’s {thing} rises to {rank}.")


class StartSession(Command):
    """Start the next game session. Giving its `number` guards against starting two."""

    number: int | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        now = context.state.board.session
        if self.number not in (None, now + 1):
            raise TooLate(_("This is game session {now}, so the next is {next}.", now=now, next=now + 1))
        yield SessionStarted(now + 1)


class RaiseSkill(Command):
    """Raise a skill by one rank. A weakness rises to decent."""

    character: Id
    skill: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        skill = context.character(self.character).sheet.choose_skill(self.skill)
        yield SkillRaised(self.character, skill.name, _next_rank(skill, "skill"))


class RaiseAsset(AssetCommand):
    """Raise an asset by one rank."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        asset = self.look_up(context)
        yield AssetRaised(self.character, asset.name, _next_rank(asset, "asset"))


def _next_rank(part: Skill | Asset, field: str) -> AssetRank:
    if part.rank not in NEXT_RANK:
        raise Refusal(_("{name} is at grandmaster, and there is no higher rank.", name=part.name), field)
    return NEXT_RANK[part.rank]


class AddSkill(Command):
    """Give a character a new skill."""

    character: Id
    name: Name
    trait: Trait
    rank: SkillRank = "decent"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield _checked(context, SkillAdded(self.character, Skill(self.name, self.trait, self.rank).settled()))


class AddAsset(Command):
    """Give a character a new asset."""

    character: Id
    name: Name
    kind: Kind
    rank: AssetRank = "decent"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield _checked(context, AssetAdded(self.character, Asset(self.name, self.kind, self.rank)))


def _checked(context: CommandContext, event: SheetEvent[Freak]) -> Event:
    """Refuses an event that would make the sheet too long, or give it a name twice."""
    event.changed(context.character(event.character).sheet).settled(None)
    return event


class SessionStarted(Event, tag="session_started"):
    number: int

    def evolve(self, state: State) -> State:
        for character in state.cast:
            assets = tuple(replace(asset, used=0) for asset in character.sheet.assets)
            state = state.with_sheet(character.id, assets=assets)
        return replace(state, ended=False).with_board(session=self.number, beaten=None, over=False)

    def log_line(self, sight: Sight) -> Line:
        news = _("Possessions have their charges again, and contacts will answer.")
        return Line(_("Game session {number}", number=self.number), news, tone="heading")


class SessionEnded(Event, tag="session_ended"):
    def evolve(self, state: State) -> State:
        return state.with_board(beaten=None, over=True)


class SceneChanged(Event, tag="stage_cleared"):
    """Follows the opening of a scene. In format 1 it followed the end of one too."""

    def evolve(self, state: State) -> State:
        return state.with_board(beaten=None, over=all(one.status == "played" for one in state.scenes))


class SkillRaised(SheetEvent[Freak], tag="skill_raised"):
    skill: str
    rank: SkillRank

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_skill(self.skill, rank=self.rank)

    def line(self, sheet: Freak) -> Line:
        return Line(_RISES.filled(name=sheet.name, thing=self.skill, rank=RANKS[self.rank].word), tone="good")


class AssetRaised(SheetEvent[Freak], tag="asset_raised"):
    asset: str
    rank: AssetRank

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_asset(self.asset, rank=self.rank)

    def line(self, sheet: Freak) -> Line:
        return Line(_RISES.filled(name=sheet.name, thing=self.asset, rank=RANKS[self.rank].word), tone="good")


class SkillAdded(SheetEvent[Freak], tag="skill_added"):
    skill: Skill

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_added(skills=(self.skill,))

    def line(self, sheet: Freak) -> Line:
        trait, rank = TRAITS[self.skill.trait], RANKS[self.skill.rank].word
        text = _("{name} has a new {trait} skill: {skill} ({rank}).", trait=trait, rank=rank)
        return Line(text.filled(name=sheet.name, skill=self.skill.name))


class AssetAdded(SheetEvent[Freak], tag="asset_added"):
    asset: Asset

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_added(assets=(self.asset,))

    def line(self, sheet: Freak) -> Line:
        rank, kind = RANKS[self.asset.rank].word, KINDS[self.asset.kind].word
        text = _("{name} gains {asset} ({rank} {kind}).", rank=rank, kind=kind)
        return Line(text.filled(name=sheet.name, asset=self.asset.name), tone="good")
