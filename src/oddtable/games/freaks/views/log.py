"""Actions in words. A hidden character is "someone", with no skill, asset or total."""

from collections import Counter

from msgspec.structs import replace

from oddtable.core.dice import Throw
from oddtable.core.events import Line
from oddtable.core.wording import count, series
from oddtable.games.freaks.rules import DIFFICULTY_NUMBERS, Difficulty, Effort, target_of
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import Action, Side, Sight


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def difficulty_name(difficulty: Difficulty) -> str:
    return difficulty.replace("-", " ")


def is_seen(sight: Sight, action: Action) -> bool:
    """Any word of a roll among hidden characters alone would give away that someone lurks."""
    return any(sight.character(side.character) for side in action.sides)


def billing(sight: Sight, action: Action) -> str:
    """Who rolls what, as in "Morag rolls Lurking: hard"."""
    actor = sight.character(action.actor.character)
    rolls = f"{actor.name} rolls {action.actor.skill or 'unskilled'}" if actor else "Someone rolls"
    if action.defender is None:
        return f"{rolls}: {difficulty_name(action.difficulty)}"
    defender = sight.character(action.defender.character)
    if defender is None:
        return f"{rolls} against someone"
    return f"{rolls} against {defender.name} ({action.defender.skill or 'unskilled'})"


def purpose(sight: Sight, action: Action) -> str:
    """What a hidden character is up to is a secret too."""
    return action.purpose if sight.character(action.actor.character) else ""


def declaration(sheet: Freak, side: Side) -> str:
    parts = [
        f"{name} ({count(times, 'charge')})" if sheet.choose_asset(name).kind == "possession" else name
        for name, times in Counter(side.assets).items()
    ]
    if side.stone:
        parts.append(f"a {sheet.colour_of(side.stone)} stone for “{side.stone}”")
    return series(parts)


def declarations(sight: Sight, action: Action) -> tuple[str, ...]:
    return tuple(
        f"{one.name} declares {declaration(one.sheet, side)}."
        for side in action.sides
        if (side.assets or side.stone) and (one := sight.character(side.character))
    )


def uncontested_result(sight: Sight, action: Action, effort: Effort, success: bool, damage: int) -> Line:
    actor, verdict = sight.known(action.actor.character), "succeeds" if success else "fails"
    skill, target = action.actor.skill, target_of(action.difficulty, effort.value)
    deed, means = f" at “{action.purpose}”" if action.purpose else "", f" with {skill}" if skill else ""
    text = f"{actor.name} {verdict}{deed}{means}: {effort.rolled}, needing {target}."
    if damage:
        text += (
            f" The skill takes {damage} damage ({signed(effort.value)} → {signed(effort.value - damage)})."
        )
    number = f"{difficulty_name(action.difficulty).capitalize()} is {DIFFICULTY_NUMBERS[action.difficulty]}"
    eased = f"and {skill} is worth {signed(effort.value)}" if skill else "and the roll is unskilled"
    working = (
        f"{number}, {eased}, so the target is {target}.\n"
        f"Dice {_faces(effort)}{_bonus(actor.sheet, action.actor, effort)}: {effort.rolled}."
    )
    dice = (Throw(actor.name, effort.faces),)
    return Line(text, dice=dice, working=working, tone="good" if success else "bad")


def contested_result(sight: Sight, action: Action, efforts: tuple[Effort, ...], success: bool) -> Line:
    cast = [sight.character(side.character) for side in action.sides]
    actor, defender = (sight.name(side.character) for side in action.sides)
    winner, loser = (actor, defender) if success else (defender, actor)
    subject = winner if cast[0 if success else 1] else "Someone"
    text = f"{subject} {'overcomes' if success else 'holds off'} {loser}"
    working = [
        f"{one.name}: dice {_faces(effort)}, {_skill(side, effort)}{_bonus(one.sheet, side, effort)}:"
        f" {effort.total}."
        for one, side, effort in zip(cast, action.sides, efforts, strict=True)
        if one
    ]
    if all(cast):
        low, high = sorted(effort.total for effort in efforts)
        text += f": {high} against {low}" + (
            f", and a tie goes to the {action.rules.ties}" if low == high else ""
        )
    dice = (Throw(actor, efforts[0].faces), Throw(defender, efforts[1].faces, colour="second"))
    line = Line(f"{text}.", purpose(sight, action), dice, "\n".join(working))
    actor_is_played, defender_is_played = (bool(one and one.seat) for one in cast)
    if actor_is_played == defender_is_played:
        return line
    return replace(line, tone="good" if success == actor_is_played else "bad")


def _skill(side: Side, effort: Effort) -> str:
    return f"{signed(effort.value)} for {side.skill}" if side.skill else "unskilled"


def _faces(effort: Effort) -> str:
    return " + ".join(map(str, effort.faces))


def _bonus(sheet: Freak, side: Side, effort: Effort) -> str:
    return f", {signed(effort.bonus)} for {declaration(sheet, side)}" if effort.bonus else ""
