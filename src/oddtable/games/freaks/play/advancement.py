"""Freaks who advance over a campaign (F7)."""

from collections.abc import Iterator
from contextlib import suppress

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Name
from oddtable.games.freaks.play.assets import AssetCommand
from oddtable.games.freaks.rules import KINDS, NEXT_RANK, RANKS, TRAITS, AssetRank, Kind, SkillRank, Trait
from oddtable.games.freaks.sheet import Asset, Freak, Skill
from oddtable.games.freaks.state import CommandContext, State

_RISES = _("{name}’s {thing} rises to {rank}.")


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


def share_prize(context: CommandContext, prize: str) -> Iterator[Event]:
    """Each freak gains it as a decent possession, unless their sheet has it already or is full."""
    for freak in context.state.player_characters:
        with suppress(Refusal):
            yield _checked(context, AssetAdded(freak.id, Asset(prize, "possession", "decent")))


def _checked(context: CommandContext, event: SheetEvent[Freak]) -> Event:
    """Refuses an event that would make the sheet too long, or give it a name twice."""
    event.changed(context.character(event.character).sheet).settled(None)
    return event


class Raised(SheetEvent[Freak]):
    def evolve(self, state: State) -> State:
        waiting = tuple([one for one in state.board.unrewarded if one != self.character])
        return super().evolve(state).with_board(unrewarded=waiting)


class SkillRaised(Raised, tag="skill_raised"):
    skill: str
    rank: SkillRank

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_skill(self.skill, rank=self.rank)

    def line(self, sheet: Freak) -> Line:
        return Line(_RISES.filled(name=sheet.name, thing=self.skill, rank=RANKS[self.rank].word), tone="good")


class AssetRaised(Raised, tag="asset_raised"):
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
