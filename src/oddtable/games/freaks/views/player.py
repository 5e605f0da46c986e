"""What a player can do now. The Judge answers for a side of an action just as a player does."""

from fractions import Fraction

from oddtable.core.seats import Seat
from oddtable.core.values import Value
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.play.declaring import TakeBack, may_take_back
from oddtable.games.freaks.play.making import next_step
from oddtable.games.freaks.play.sides import matchup_of, next_side, other_skills, stake
from oddtable.games.freaks.play.temptation import resistance
from oddtable.games.freaks.probability.actions import AssetOdds, asset_odds, success_chance
from oddtable.games.freaks.rules import Colour, SkillRank, target_of
from oddtable.games.freaks.sheet import Asset, Freak, Skill
from oddtable.games.freaks.state import Action, Character, Claim, Side, Sight, Temptation
from oddtable.games.freaks.views import gm, log


class MakePrompt(Value, tag="make"):
    """`step` is "monster", "traits", a trait whose skills come next, or "assets". It fills the `slots`."""

    draft: Freak
    step: str
    slots: tuple[SkillRank, ...] = ()


class ActionPrompt(Value, tag="action"):
    """The side can still declare `assets`, and a stone for one of `qualities`.

    A side that `may_roll` declares with its roll. There are no `odds` against someone hidden.
    A player who `has_judge` can show them assets first. `allowed` is None until there are some to allow.
    """

    action: str
    character: str
    rules: Rules
    who_rolls_what: str
    purpose: str
    resists: str
    defending: bool
    value: int
    target: int | None
    damage_at_stake: int
    declarations: tuple[str, ...]
    declared: bool
    take_back: TakeBack | None
    other_skills: tuple[Skill, ...]
    assets: tuple[Asset, ...]
    qualities: tuple[tuple[str, Colour], ...]
    odds: tuple[AssetOdds, ...]
    may_roll: bool
    physical_dice: bool
    has_judge: bool
    allowed: bool | None


class ReadyPrompt(Value, tag="ready"):
    """A player who has declared, while the other side of a contest answers or rolls."""

    declarations: tuple[str, ...]
    take_back: TakeBack


class BetweenRollsPrompt(Value, tag="wings"):
    """Between rolls a player can claim a stone, use an asset, or propose a roll against someone `present`.

    Those are ids and names. `proposed` is the id of their waiting proposal, and its words.
    """

    character: str
    sheet: Freak
    claims: tuple[Claim, ...]
    proposed: tuple[str, str] | None
    present: tuple[tuple[str, str], ...]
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
    freak = state.character_of(seat.id)
    if freak is None:
        draft = state.board.draft(seat.id)
        return MakePrompt(draft.sheet, *next_step(draft.sheet)) if draft else MakePrompt(Freak(""), "monster")
    own = state.board.roll_of(freak.id)
    if own is None:
        return _between_rolls(sight, freak)
    if may_take_back(state, own, own.side_of(freak.id)):
        return ReadyPrompt(log.declarations(sight, own), TakeBack(own.id, freak.id))
    return None


def _between_rolls(sight: Sight, freak: Character) -> Value:
    state, no_judge = sight.state, sight.party.no_gm
    claims, proposed = [], None
    for request in [one for one in state.board.requests if one.character == freak.id]:
        if isinstance(request, Temptation):
            chance = success_chance(matchup_of(state, resistance(state, request))) if sight.odds else None
            return TemptedPrompt(request, chance, no_judge)
        if isinstance(request, Claim):
            claims.append(request)
        else:
            proposed = request.id, log.asked(sight, request)
    present = sight.memo(_names, sight.present)
    return BetweenRollsPrompt(freak.id, freak.sheet, tuple(claims), proposed, present, no_judge)


def _names(cast: tuple[Character, ...]) -> tuple[tuple[str, str], ...]:
    return tuple([(one.id, one.name) for one in cast])


def _action_prompt(sight: Sight, action: Action, side: Side) -> ActionPrompt:
    state = sight.state
    sheet, defending = state.character(side.character).sheet, side != action.actor
    value = sheet.value_of(side.skill)
    assets = () if side.declared else sheet.usable_assets(side.refused)
    qualities = () if side.declared else sheet.usable_qualities(action.rules)
    odds: tuple[AssetOdds, ...] = ()
    if sight.odds and all(map(sight.character, action.characters)):
        most = sum([asset.worth * asset.uses_left for asset in assets])
        for stone in (False, True) if qualities else (False,):
            odds += asset_odds(matchup_of(state, action), most, stone=stone, defending=defending)
    return ActionPrompt(
        action=action.id,
        character=side.character,
        rules=action.rules,
        who_rolls_what=log.who_rolls_what(sight, action),
        purpose=action.purpose,
        resists=action.resists,
        defending=defending,
        value=value,
        target=None if action.defender else target_of(action.difficulty, value),
        damage_at_stake=stake(state, action, side),
        declarations=log.declarations(sight, action),
        declared=side.declared,
        take_back=TakeBack(action.id, side.character) if may_take_back(state, action, side) else None,
        other_skills=other_skills(sheet, action, side),
        assets=assets,
        qualities=tuple([(quality, sheet.colour_of(quality)) for quality in qualities]),
        odds=odds,
        may_roll=action.can_be_rolled,
        physical_dice=state.rules.physical_dice,
        has_judge=not (sight.knows() or sight.party.no_gm),
        allowed=side.allowed if side.assets else None,
    )
