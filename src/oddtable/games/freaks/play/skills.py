"""Which skill a side rolls: the one that the Judge names, or the defence that fits (F8)."""

from collections.abc import Iterable

from oddtable.core.wording import same_term
from oddtable.games.freaks.rules import SAVES, Skill, Trait
from oddtable.games.freaks.sheet import Freak

_SAVE_NAMES = {typed: save for trait, save in SAVES.items() for typed in (trait, f"{trait} save", save)}
# A blow is dodged: Body's own save is for poisons and plagues.
_ANSWERED_BY: dict[Trait, Trait] = {
    "mind": "mind",
    "body": "coordination",
    "coordination": "coordination",
    "self": "self",
}


def called_skill(sheet: Freak, typed: str, field: str) -> str:
    """The name of the skill that was meant. Anyone can be called on for a save, on their sheet or not."""
    if not typed or sheet.skill(typed):
        return typed
    if save := same_term(typed, _SAVE_NAMES):
        return _SAVE_NAMES[save]
    return "" if same_term(typed, ("unskilled",)) else sheet.choose_skill(typed, field).name


def fitting_defence(sheet: Freak, attack: Skill | None) -> str:
    """The save that answers the attack's trait. Failing that, the sheet's best save, or its best skill."""
    if attack and (save := sheet.skill(SAVES[_ANSWERED_BY[attack.trait]])):
        return save.name
    return _best(skill for skill in sheet.skills if skill.is_save) or best_attack(sheet)


def best_attack(sheet: Freak) -> str:
    return _best(skill for skill in sheet.skills if not skill.is_save)


def _best(skills: Iterable[Skill]) -> str:
    best = max(skills, key=lambda skill: skill.value, default=None)
    return best.name if best and best.value >= 0 else ""
