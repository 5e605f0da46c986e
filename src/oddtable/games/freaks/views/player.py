"""What a player can do now. The Judge answers for a side of an action just as a player does."""

from fractions import Fraction

from oddtable.core.seats import Seat
from oddtable.core.values import Value
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.play.calling import ChangeSkill
from oddtable.games.freaks.play.declaring import TakeBack
from oddtable.games.freaks.play.making import next_trait
from oddtable.games.freaks.play.sides import (
    matchup_of,
    may_take_back,
    next_side,
    other_skills,
    resistance,
    stake,
    usable_qualities,
    wound,
)
from oddtable.games.freaks.probability.actions import AssetOdds, asset_odds, success_chance
from oddtable.games.freaks.rules import ASSET_SLOTS, Colour, SkillRank, target_of
from oddtable.games.freaks.sheet import Asset, Freak
from oddtable.games.freaks.state import Action, Character, Claim, Proposal, Side, Sight, Temptation
from oddtable.games.freaks.views import gm, log


class MakePrompt(Value, tag="make"):
    """`step` is "monster", "traits", a trait whose skills come next, or "assets". It fills the `slots`."""

    step: str
    draft: Freak
    slots: tuple[SkillRank, ...] = ()


class ActionPrompt(Value, tag="action"):
    """The side can still declare `assets`, which are worth `most` in all, and a stone for one of `qualities`.

    A side that `may_roll` declares with its roll. There are no `odds` against someone hidden.
    Assets that have been `shown` to the Judge may then be `allowed`.
    `other_skills` are those that the side may change to, each with its value.
    """

    action: str
    character: str
    rules: Rules
    who_rolls_what: str
    purpose: str
    defending: bool
    value: int
    target: int | None
    damage_at_stake: int
    declarations: tuple[str, ...]
    declared: bool
    take_back: TakeBack | None
    assets: tuple[Asset, ...]
    most: int
    qualities: tuple[tuple[str, Colour], ...]
    odds: tuple[AssetOdds, ...]
    may_roll: bool
    judge: bool
    physical_dice: bool
    resists: str
    shown: bool
    allowed: bool
    no_judge: bool
    other_skills: tuple[tuple[ChangeSkill, int], ...]


class ReadyPrompt(Value, tag="ready"):
    """A player who has declared, while the other side of a contest answers or rolls."""

    declarations: tuple[str, ...]
    take_back: TakeBack


class BetweenRollsPrompt(Value, tag="wings"):
    """Between rolls a player can claim a stone, use an asset, or propose a roll against one of the `others`.

    `proposed` is the id of their waiting proposal, and its words.
    """

    character: str
    assets: tuple[Asset, ...]
    sheet: Freak
    claims: tuple[Claim, ...]
    proposed: tuple[str, str] | None
    others: tuple[tuple[str, str], ...]
    no_judge: bool


class TemptedPrompt(Value, tag="tempted"):
    """The `chance` of resisting is before any asset or stone, and None where odds are hidden."""

    temptation: Temptation
    chance: Fraction | None
    no_judge: bool


def prompt(sight: Sight, seat: Seat) -> Value | None:
    state = sight.state
    for action in state.board.pending:
        side = next_side(action, sight)
        if sight.player_of(side.character) == (None if seat.is_gm else seat.id):
            return _action_prompt(sight, action, side)
    if seat.is_gm:
        return gm.prompt(sight)
    character = state.character_of(seat.id)
    if character is None:
        draft = state.board.draft(seat.id)
        return _next_step(draft.sheet) if draft else MakePrompt("monster", Freak(""))
    own = state.board.roll_of(character.id)
    if own is None:
        return _between_rolls(sight, character)
    if may_take_back(state, own, own.side_of(character.id)):
        return ReadyPrompt(log.declarations(sight, own), TakeBack(own.id, character.id))
    return None


def _between_rolls(sight: Sight, freak: Character) -> Value:
    state, board = sight.state, sight.state.board
    for temptation in board.requests_of(Temptation, freak.id):
        chance = success_chance(matchup_of(state, resistance(state, temptation))) if sight.odds else None
        return TemptedPrompt(temptation, chance, sight.party.no_gm)
    proposed = ((one.id, log.asked(sight, one)) for one in board.requests_of(Proposal, freak.id))
    return BetweenRollsPrompt(
        character=freak.id,
        assets=freak.sheet.usable_assets(),
        sheet=freak.sheet,
        claims=board.requests_of(Claim, freak.id),
        proposed=next(proposed, None),
        others=tuple([(one.id, one.name) for one in sight.present if one.id != freak.id]),
        no_judge=sight.party.no_gm,
    )


def _action_prompt(sight: Sight, action: Action, side: Side) -> ActionPrompt:
    state, rules = sight.state, action.rules
    sheet, defending = state.character(side.character).sheet, side != action.actor
    value = sheet.value_of(side.skill)
    assets = () if side.declared else sheet.usable_assets(side.refused)
    qualities = () if side.declared else usable_qualities(sheet, rules)
    most = sum([asset.worth * asset.uses_left for asset in assets])
    odds: tuple[AssetOdds, ...] = ()
    if sight.odds and all(map(sight.character, action.characters)):
        for stone in (False, True) if qualities else (False,):
            odds += asset_odds(matchup_of(state, action), most, stone=stone, defending=defending)
    return ActionPrompt(
        action=action.id,
        character=side.character,
        rules=rules,
        who_rolls_what=log.who_rolls_what(sight, action),
        purpose=action.purpose,
        defending=defending,
        value=value,
        target=None if action.defender else target_of(action.difficulty, value),
        damage_at_stake=stake(action, sheet) + wound(action, side, sheet),
        declarations=log.declarations(sight, action),
        declared=side.declared,
        take_back=TakeBack(action.id, side.character) if may_take_back(state, action, side) else None,
        assets=assets,
        most=most,
        qualities=tuple([(quality, sheet.colour_of(quality)) for quality in qualities]),
        odds=odds,
        may_roll=action.can_be_rolled,
        judge=sight.knows(),
        physical_dice=state.rules.physical_dice,
        resists=action.resists,
        shown=bool(side.assets),
        allowed=side.allowed,
        no_judge=sight.party.no_gm,
        other_skills=tuple(
            [
                (ChangeSkill(action.id, side.character, one.name), one.value)
                for one in other_skills(sheet, action, side)
            ]
        ),
    )


def _next_step(draft: Freak) -> MakePrompt:
    if draft.primary is None:
        return MakePrompt("traits", draft)
    trait = next_trait(draft)
    return MakePrompt(trait or "assets", draft, draft.slots(trait) if trait else ASSET_SLOTS)
