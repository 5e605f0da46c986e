"""The two sides of an action: whose turn it is, what each rolls, what each adds, and what each risks."""

from oddtable.core.terms import same_term
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import FIGHT_DAMAGE, SAVES, Matchup, Modifiers, bonus_of, damage_at_stake
from oddtable.games.freaks.sheet import Freak, Skill
from oddtable.games.freaks.state import Action, Side, Sight, State

_SAVE_NAMES = {typed: save for trait, save in SAVES.items() for typed in (trait, f"{trait} save", save)}


def called_skill(sheet: Freak, typed: str, field: str) -> str:
    """The name of the skill that was meant. Anyone can be called on for a save, on their sheet or not."""
    if skill := sheet.skill(typed):
        return skill.name
    if save := same_term(typed, _SAVE_NAMES):
        return _SAVE_NAMES[save]
    return "" if same_term(typed, ("", "unskilled")) is not None else sheet.choose_skill(typed, field).name


def fitting_defence(sheet: Freak, attack: Skill | None) -> str:
    """The save that answers the attack's trait. Failing that, the best save, or the best skill (F8)."""
    # A blow is dodged: Body's own save is for poisons and plagues.
    if attack and (save := sheet.skill(SAVES["coordination" if attack.trait == "body" else attack.trait])):
        return save.name
    return best_of([one for one in sheet.skills if one.is_save]) or best_of(sheet.active_skills())


def best_of(skills: list[Skill]) -> str:
    """The name of the highest, unless it would be better to roll unskilled."""
    best = max(skills, key=lambda one: one.value, default=None)
    return best.name if best and best.value >= 0 else ""


def other_skills(sheet: Freak, action: Action, side: Side) -> tuple[Skill, ...]:
    """Those that this side may change to. Once the defender has answered with assets, it is too late."""
    if action.any_skill is None or side != action.actor or (action.defender and action.defender.assets):
        return ()
    return tuple([one for one in sheet.active_skills(action.any_skill) if one.name != side.skill])


def next_side(action: Action, sight: Sight) -> Side:
    """The first that has yet to declare. After that a player rolls if there is one, and the actor first."""
    if undeclared := action.undeclared:
        return undeclared[0]
    return next((side for side in action.sides if sight.player_of(side.character)), action.actor)


def modifiers(state: State, side: Side, rules: Rules) -> Modifiers:
    sheet = state.character(side.character).sheet
    worth = sum([sheet.choose_asset(name).worth for name in side.assets])
    return sheet.value_of(side.skill), bonus_of(worth, rules, stone=bool(side.stone))


def matchup_of(state: State, action: Action) -> Matchup:
    sides = [modifiers(state, side, action.rules) for side in action.sides]
    return Matchup(action.rules, action.difficulty, *sides)


def stake(state: State, action: Action, side: Side) -> int:
    """The damage that failing a task (F1) or losing a fight (F6) would leave on this side's skill (F2)."""
    skill = state.character(side.character).sheet.skill(side.skill)
    if skill is None:
        return 0
    if action.defender:
        return skill.damage_taken(FIGHT_DAMAGE) if action.fight else 0
    dealt = damage_at_stake(skill.rank, action.difficulty, action.rules, harmless=action.harmless)
    return skill.damage_taken(dealt)
