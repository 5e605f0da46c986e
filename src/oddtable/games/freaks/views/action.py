"""The question put to one side of an action, with the odds of every answer."""

from oddtable.core.values import Value
from oddtable.games.freaks.play.declaring import TakeBack
from oddtable.games.freaks.play.sides import has_choice, side_bonus, stake, usable_qualities
from oddtable.games.freaks.probability.ladders import Footing, Rung, ladder
from oddtable.games.freaks.rules import Asset, Colour, target_of
from oddtable.games.freaks.state import Action, Side, Sight
from oddtable.games.freaks.views import log


class Purse(Value):
    """What a side could still declare, and the house rules on it. Its assets are worth `most` in all."""

    assets: tuple[Asset, ...] = ()
    most: int = 0
    qualities: tuple[tuple[str, Colour], ...] = ()
    asset_bonus_cap: int = 0
    stone_bonus: int = 0


class ActionPrompt(Value, tag="action"):
    """A side that `may_roll` declares with its roll. Where odds may not be seen, there are no `rungs`."""

    action: str
    character: str
    billing: str
    purpose: str
    defending: bool
    value: int
    target: int | None
    ties: str
    damage_at_stake: int
    declarations: tuple[str, ...]
    declared: bool
    take_back: TakeBack | None
    purse: Purse
    rungs: tuple[Rung, ...]
    may_roll: bool
    judge: bool
    physical_dice: bool


class ReadyPrompt(Value, tag="ready"):
    """A player who has declared, while the other side of a contest answers or rolls."""

    declarations: tuple[str, ...]
    take_back: TakeBack


def action_prompt(sight: Sight, action: Action, side: Side) -> ActionPrompt:
    state, rules = sight.state, action.rules
    sheet = state.character(side.character).sheet
    value, purse = sheet.value_of(side.skill), _purse(sight, action, side)
    in_the_open = sight.odds and all(sight.character(one.character) for one in action.sides)
    return ActionPrompt(
        action=action.id,
        character=side.character,
        billing=log.billing(sight, action),
        purpose=log.purpose(sight, action),
        defending=side != action.actor,
        value=value,
        target=None if action.defender else target_of(action.difficulty, value),
        ties=rules.ties,
        damage_at_stake=stake(action, sheet),
        declarations=log.declarations(sight, action),
        declared=side.declared,
        take_back=_take_back(sight, action, side),
        purse=purse,
        rungs=_rungs(sight, action, side, purse) if in_the_open else (),
        may_roll=action.ripe,
        judge=sight.secrets(),
        physical_dice=state.rules.physical_dice,
    )


def ready_prompt(sight: Sight, action: Action, side: Side) -> ReadyPrompt | None:
    take_back = _take_back(sight, action, side)
    return ReadyPrompt(log.declarations(sight, action), take_back) if take_back else None


def _take_back(sight: Sight, action: Action, side: Side) -> TakeBack | None:
    chose = side.declared and has_choice(sight.state.character(side.character), action.rules, side.refused)
    return TakeBack(action.id, side.character) if chose else None


def _purse(sight: Sight, action: Action, side: Side) -> Purse:
    if side.declared:
        return Purse()
    sheet, rules = sight.state.character(side.character).sheet, action.rules
    assets = sheet.usable_assets(side.refused)
    return Purse(
        assets,
        sum([asset.worth * asset.uses_left for asset in assets]),
        tuple([(quality, sheet.colour_of(quality)) for quality in usable_qualities(sheet, rules)]),
        rules.asset_bonus_cap,
        rules.stone_bonus,
    )


def _rungs(sight: Sight, action: Action, side: Side, purse: Purse) -> tuple[Rung, ...]:
    def standing(one: Side) -> tuple[int, int]:
        sheet = sight.known(one.character).sheet
        return sheet.value_of(one.skill), side_bonus(sheet, one, action.rules)

    value, declared = standing(side)
    rival = next((standing(other) for other in action.sides if other != side), None)
    footing = Footing(action.rules, value, action.difficulty, rival, defending=side != action.actor)
    return ladder(footing, declared, purse.most, stones=bool(purse.qualities))
