"""What each side brings to an action, and who speaks for it."""

from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import bonus_of, damage_at_stake, damage_kept
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import Action, Character, Side, Sight


def next_side(action: Action, sight: Sight) -> Side:
    """The first that has yet to declare. After that a player rolls if there is one, and the actor first."""
    if undeclared := action.undeclared:
        return undeclared[0]
    played = (side for side in action.sides if sight.player_of(side.character))
    return next(played, action.actor)


def usable_qualities(sheet: Freak, rules: Rules) -> tuple[str, ...]:
    """The qualities that a stone could be spent on (F5)."""
    if not rules.stone_bonus:
        return ()
    return (sheet.monstrous if sheet.black_stones else ()) + (sheet.redeeming if sheet.white_stones else ())


def has_choice(character: Character, rules: Rules, refused: tuple[str, ...] = ()) -> bool:
    """Whether to ask what they declare. Asking someone hidden would give away that they have assets."""
    sheet = character.sheet
    return not character.hidden and bool(sheet.usable_assets(refused) or usable_qualities(sheet, rules))


def fresh_side(character: Character, skill: str, rules: Rules, refused: tuple[str, ...] = ()) -> Side:
    return Side(character.id, skill, declared=not has_choice(character, rules, refused), refused=refused)


def can_pay(sheet: Freak, side: Side, rules: Rules) -> bool:
    left = {asset.name: asset.uses_left for asset in sheet.assets}
    has_assets = all(side.assets.count(name) <= left.get(name, 0) for name in side.assets)
    return has_assets and (not side.stone or side.stone in usable_qualities(sheet, rules))


def side_bonus(sheet: Freak, side: Side, rules: Rules) -> int:
    worth = sum([sheet.choose_asset(name).worth for name in side.assets])
    return bonus_of(worth, rules, stone=bool(side.stone))


def stake(action: Action, sheet: Freak) -> int:
    """The damage that failing would leave on the actor's skill (F1, F2). A contest deals none (F6)."""
    skill = sheet.skill(action.actor.skill)
    if skill is None or action.defender:
        return 0
    dealt = damage_at_stake(skill.rank, action.difficulty, action.rules, harmless=action.harmless)
    return damage_kept(skill.rank, skill.damage + dealt) - skill.damage
