"""Actions in words. Each is given as `Action.seen_by` leaves it, and a hidden character is "someone"."""

from collections import Counter

from msgspec.structs import replace

from oddtable.core.dice import Throw
from oddtable.core.events import Line
from oddtable.core.messages import _, all_of, joined, ngettext
from oddtable.games.freaks.rules import A_STONE, DIFFICULTIES, RANKS, Effort, signed, target_of
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import Action, Claim, Proposal, Request, Side, Sight, Temptation

_UNSKILLED = RANKS["unskilled"].word
# By whether the action succeeded, has a purpose, and used a skill.
_UNCONTESTED = {
    (True, True, True): _("{name} succeeds at “{purpose}” with {skill}: {rolled}, needing {target}."),
    (True, True, False): _("{name} succeeds at “{purpose}”: {rolled}, needing {target}."),
    (True, False, True): _("{name} succeeds with {skill}: {rolled}, needing {target}."),
    (True, False, False): _("{name} succeeds: {rolled}, needing {target}."),
    (False, True, True): _("{name} fails at “{purpose}” with {skill}: {rolled}, needing {target}."),
    (False, True, False): _("{name} fails at “{purpose}”: {rolled}, needing {target}."),
    (False, False, True): _("{name} fails with {skill}: {rolled}, needing {target}."),
    (False, False, False): _("{name} fails: {rolled}, needing {target}."),
}
_RESISTING = {
    True: _("{name} resists “{quality}”: {rolled}, needing {target}."),
    False: _("{name} gives in to “{quality}” after all, and earns nothing: {rolled}, needing {target}."),
}
# By whether the actor won, and how the totals compare.
_CONTESTED = {
    (True, "secret"): _("{winner} overcomes {loser}."),
    (True, "unequal"): _("{winner} overcomes {loser}: {high} against {low}."),
    (True, "equal"): _("{winner} overcomes {loser}: {high} against {low}, and a tie goes to the actor."),
    (False, "secret"): _("{winner} holds off {loser}."),
    (False, "unequal"): _("{winner} holds off {loser}: {high} against {low}."),
    (False, "equal"): _("{winner} holds off {loser}: {high} against {low}, and a tie goes to the defender."),
}


def asked(sight: Sight, request: Request) -> str:
    freak = sight.known(request.character)
    match request:
        case Claim(quality=quality):
            stone = A_STONE[freak.sheet.colour_of(quality)]
            return _("{name} claims {stone} for “{quality}”.", name=freak.name, stone=stone, quality=quality)
        case Temptation(quality=quality):
            return _("{name} is tempted: “{quality}”.", name=freak.name, quality=quality)
        case Proposal(against=against):
            text = _("{name} asks to roll {skill}.")
            if against:
                text = _("{name} asks to roll {skill} against {foe}.", foe=sight.name(against))
            return text.filled(name=freak.name, skill=request.skill or _UNSKILLED)


def who_rolls_what(sight: Sight, action: Action) -> str:
    return joined([_who_rolls_what(sight, action), _("It is a fight.") if action.fight else ""])


def _who_rolls_what(sight: Sight, action: Action) -> str:
    actor = {"name": sight.name(action.actor.character), "skill": action.actor.skill or _UNSKILLED}
    if action.defender is None:
        difficulty = DIFFICULTIES[action.difficulty].word
        if action.harmless:
            return _("{name} rolls {skill}: {difficulty}, harmless.", difficulty=difficulty, **actor)
        return _("{name} rolls {skill}: {difficulty}.", difficulty=difficulty, **actor)
    foe, defence = sight.character(action.defender.character), action.defender.skill or _UNSKILLED
    if foe is None:
        return _("{name} rolls {skill} against someone.", **actor)
    if sight.character(action.actor.character) is None:
        return _("Someone rolls against {foe} ({defence}).", foe=foe.name, defence=defence)
    return _("{name} rolls {skill} against {foe} ({defence}).", foe=foe.name, defence=defence, **actor)


def declared_assets(sheet: Freak, side: Side) -> str:
    assets = [
        ngettext("{asset} ({count} charge)", "{asset} ({count} charges)", uses, asset=name)
        if sheet.choose_asset(name).kind == "possession"
        else name
        for name, uses in Counter(side.assets).items()
    ]
    if side.stone:
        assets.append(_("{stone} for “{why}”", stone=A_STONE[sheet.colour_of(side.stone)], why=side.stone))
    return all_of(assets)


def declarations(sight: Sight, action: Action) -> tuple[str, ...]:
    spending = [(sight.known(one.character).sheet, one) for one in action.sides if one.assets or one.stone]
    told = _("{name} declares {assets}.")
    return tuple(told.filled(name=sheet.name, assets=declared_assets(sheet, one)) for sheet, one in spending)


def uncontested_result(sight: Sight, action: Action, effort: Effort, success: bool, damage: int) -> Line:
    actor, skill = sight.known(action.actor.character), action.actor.skill
    value, target = signed(effort.value), target_of(action.difficulty, effort.value)
    text = _UNCONTESTED[success, bool(action.purpose), bool(skill)].filled(
        purpose=action.purpose, skill=skill
    )
    if action.resists:
        text = _RESISTING[success].filled(quality=action.resists)
    text = text.filled(name=actor.name, rolled=effort.rolled, target=target)
    if damage:
        hurt = _("The skill takes {count} damage ({before} → {after}).")
        text = joined([text, hurt.filled(count=damage, before=value, after=signed(effort.value - damage))])
    aim = _("{difficulty} is {number}, and the roll is unskilled, so the target is {target}.")
    if skill:
        aim = _("{difficulty} is {number}, and {skill} is worth {value}, so the target is {target}.")
    rule = DIFFICULTIES[action.difficulty]
    aim = aim.filled(difficulty=rule.label, number=rule.number, skill=skill, value=value, target=target)
    dice = _("Dice {parts}: {total}.", parts=_parts(actor.sheet, action.actor, effort), total=effort.rolled)
    throws = (Throw(actor.name, effort.faces),)
    return Line(text, dice=throws, working=joined([aim, dice], "\n"), tone="good" if success else "bad")


def contested_result(sight: Sight, action: Action, efforts: tuple[Effort, ...], success: bool) -> Line:
    cast, working = list(map(sight.character, action.characters)), []
    for one, side, effort in zip(cast, action.sides, efforts, strict=True):
        if one:
            skill = _added(effort.value, side.skill) if side.skill else _UNSKILLED
            sums = _("{name}: dice {parts}: {total}.", name=one.name, total=effort.total)
            working.append(sums.filled(parts=_parts(one.sheet, side, effort, skill)))
    low, high = sorted(effort.total for effort in efforts)
    # A blank that the words leave out is still stored with the line, so secret totals fill none.
    text = _CONTESTED[success, "secret"]
    if all(cast):
        text = _CONTESTED[success, "equal" if low == high else "unequal"].filled(high=high, low=low)
    winner, loser = action.characters if success else reversed(action.characters)
    text = text.filled(winner=sight.name(winner, _("Someone")), loser=sight.name(loser))
    actor, defender = map(sight.name, action.characters)
    throws = (Throw(actor, efforts[0].faces), Throw(defender, efforts[1].faces, colour="second"))
    line = Line(text, action.purpose, throws, joined(working, "\n"))
    actor_is_played, defender_is_played = (bool(one and one.seat) for one in cast)
    if actor_is_played == defender_is_played:
        return line
    return replace(line, tone="good" if success == actor_is_played else "bad")


def _parts(sheet: Freak, side: Side, effort: Effort, skill: str = "") -> str:
    """As in "3 + 4, +2 for Maul, +1 for Spade (1 charge)"."""
    bonus = _added(effort.bonus, declared_assets(sheet, side)) if effort.bonus else ""
    return joined([" + ".join(map(str, effort.faces)), skill, bonus], ", ")


def _added(amount: int, source: str) -> str:
    return _("{amount} for {source}", amount=signed(amount), source=source)
