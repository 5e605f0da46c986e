"""What each side brings to an action: who it is, its skill, and what it can declare."""

from oddtable.core.foes import Foes
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.state import Scene
from oddtable.core.terms import same_term, unknown_term
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import (
    FIGHT_DAMAGE,
    RESISTING_DIFFICULTY,
    RESISTING_SAVE,
    SAVES,
    Matchup,
    Modifiers,
    bonus_of,
    damage_at_stake,
)
from oddtable.games.freaks.sheet import Freak, Skill
from oddtable.games.freaks.state import Action, Character, Plan, Side, Sight, State, Suggestion, Temptation

_SAVE_NAMES = {typed: save for trait, save in SAVES.items() for typed in (trait, f"{trait} save", save)}


def called_skill(sheet: Freak, typed: str, field: str) -> str:
    """The name of the skill that was meant. Anyone can be called on for a save, on their sheet or not."""
    if not typed:
        return typed
    if skill := sheet.skill(typed):
        return skill.name
    if save := same_term(typed, _SAVE_NAMES):
        return _SAVE_NAMES[save]
    return "" if same_term(typed, ("unskilled",)) else sheet.choose_skill(typed, field).name


def suggested_foe(state: State, scene: Scene[Plan], roll: Suggestion, path: str = "") -> Character | None:
    """A suggested contest whose foe is missing is refused, and never run as a plain roll."""
    if not roll.opponent:
        return None
    foes = Foes(state.cast)
    foe = foes.named(roll.opponent, scene)
    if foe is None:
        unknown = _("There is no character of the Judge’s called “{typed}”.")
        raise Refusal(unknown_term(roll.opponent, foes.labelled, unknown), f"{path}opponent")
    called_skill(foe.sheet, roll.opponent_skill, f"{path}opponent_skill")
    return foe


def fitting_defence(sheet: Freak, attack: Skill | None) -> str:
    """The save that answers the attack's trait. Failing that, the best save, or its best skill (F8)."""
    # A blow is dodged: Body's own save is for poisons and plagues.
    if attack and (save := sheet.skill(SAVES["coordination" if attack.trait == "body" else attack.trait])):
        return save.name
    return best_skill(sheet, save=True) or best_skill(sheet)


def best_skill(sheet: Freak, *, save: bool = False) -> str:
    """Among the saves, or else among the other skills. One that is worse than none is never chosen."""
    best = max((one for one in sheet.skills if one.is_save == save), key=lambda one: one.value, default=None)
    return best.name if best and best.value >= 0 else ""


def next_side(action: Action, sight: Sight) -> Side:
    """The first that has yet to declare. After that a player rolls if there is one, and the actor first."""
    if undeclared := action.undeclared:
        return undeclared[0]
    played = (side for side in action.sides if sight.player_of(side.character))
    return next(played, action.actor)


def other_skills(sheet: Freak, action: Action, side: Side) -> tuple[Skill, ...]:
    """Those that this side may change to. Once the defender has answered with assets, it is too late."""
    if action.any_skill is None or side != action.actor or (action.defender and action.defender.assets):
        return ()
    return tuple([one for one in sheet.deeds_of(action.any_skill) if one.name != side.skill])


def usable_qualities(sheet: Freak, rules: Rules) -> tuple[str, ...]:
    """The qualities that a stone could be spent on (F5)."""
    if not rules.stone_bonus:
        return ()
    return (sheet.monstrous if sheet.black_stones else ()) + (sheet.redeeming if sheet.white_stones else ())


def has_choice(character: Character, rules: Rules, refused: tuple[str, ...] = ()) -> bool:
    """Whether to ask what they declare. Asking someone hidden would give away that they have assets."""
    sheet = character.sheet
    return not character.hidden and bool(sheet.usable_assets(refused) or usable_qualities(sheet, rules))


def may_take_back(state: State, action: Action, side: Side) -> bool:
    return side.declared and has_choice(state.character(side.character), action.rules, side.refused)


def fresh_side(character: Character, skill: str, rules: Rules, refused: tuple[str, ...] = ()) -> Side:
    return Side(character.id, skill, declared=not has_choice(character, rules, refused), refused=refused)


def resistance(state: State, temptation: Temptation, action_id: str = "") -> Action:
    """The roll that resists a temptation (F9)."""
    side = fresh_side(state.character(temptation.character), RESISTING_SAVE, state.rules)
    return Action(
        action_id,
        state.rules,
        side,
        difficulty=RESISTING_DIFFICULTY,
        harmless=True,
        resists=temptation.quality,
    )


def can_pay(sheet: Freak, side: Side, rules: Rules) -> bool:
    left = {asset.name: asset.uses_left for asset in sheet.assets}
    has_assets = all(side.assets.count(name) <= left.get(name, 0) for name in side.assets)
    return has_assets and (not side.stone or side.stone in usable_qualities(sheet, rules))


def modifiers(state: State, side: Side, rules: Rules) -> Modifiers:
    sheet = state.character(side.character).sheet
    worth = sum([sheet.choose_asset(name).worth for name in side.assets])
    return sheet.value_of(side.skill), bonus_of(worth, rules, stone=bool(side.stone))


def matchup_of(state: State, action: Action) -> Matchup:
    sides = [modifiers(state, side, action.rules) for side in action.sides]
    return Matchup(action.rules, action.difficulty, *sides)


def stake(action: Action, sheet: Freak) -> int:
    """The damage that failing would leave on the actor's skill (F1, F2). For a contest, see `wound`."""
    skill = sheet.skill(action.actor.skill)
    if skill is None or action.defender:
        return 0
    return skill.damage_taken(
        damage_at_stake(skill.rank, action.difficulty, action.rules, harmless=action.harmless)
    )


def wound(action: Action, side: Side, sheet: Freak) -> int:
    """The damage that losing a fight would leave on this side's skill (F2, F6)."""
    skill = sheet.skill(side.skill)
    return skill.damage_taken(FIGHT_DAMAGE) if skill and action.fight else 0
