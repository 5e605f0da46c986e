"""Actions in words. Each is given as `Action.seen_by` leaves it, and a hidden character is "someone"."""

from collections import Counter

from msgspec.structs import replace

from oddtable.core.dice import Throw
from oddtable.core.events import Line
from oddtable.core.messages import _, all_of, joined, ngettext
from oddtable.core.visibility import SOMEONE
from oddtable.games.freaks.play.sides import fitting_defence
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
# A foe's name may be plural, so no verb agrees with a contender.
_CONTESTED = {
    "secret": _("A win for {winner} over {loser}."),
    "unequal": _("A win for {winner} over {loser}: {high} against {low}."),
    "actor": _("A win for {winner} over {loser}: {high} against {low}, and a tie goes to the actor."),
    "defender": _("A win for {winner} over {loser}: {high} against {low}, and a tie goes to the defender."),
}


def asked(sight: Sight, request: Request) -> str:
    freak = sight.known(request.character)
    match request:
        case Claim(quality=quality):
            stone = A_STONE[freak.sheet.colour_of(quality)]
            return _("{name} claims {stone} for “{quality}”.", name=freak.name, stone=stone, quality=quality)
        case Temptation(quality=quality):
            return _("{name} is tempted: “{quality}”.", name=freak.name, quality=quality)
        case Proposal(skill=skill, against=against):
            text = _("{name} asks to roll {skill}.")
            if against:
                foe = sight.character(against)
                defence = fitting_defence(foe.sheet, freak.sheet.skill(skill)) if foe else ""
                contender = _contender(sight, Side(against, defence))
                text = _("{name} asks to roll {skill} against {foe}.", foe=contender)
            return text.filled(name=freak.name, skill=skill or _UNSKILLED)


def who_rolls_what(sight: Sight, action: Action) -> str:
    actor = action.actor
    if action.defender:
        fight, contest = _("A fight: {actor} against {foe}."), _("A contest: {actor} against {foe}.")
        text = fight if action.fight else contest
        return text.filled(actor=_contender(sight, actor), foe=_contender(sight, action.defender))
    text = _("{name} rolls {skill}: {difficulty}.")
    if action.harmless:
        text = _("{name} rolls {skill}: {difficulty}, harmless.")
    name, difficulty = sight.name(actor.character), DIFFICULTIES[action.difficulty].word
    return text.filled(name=name, skill=actor.skill or _UNSKILLED, difficulty=difficulty)


def _contender(sight: Sight, side: Side) -> str:
    one = sight.character(side.character)
    return _("{name} ({skill})", name=one.name, skill=side.skill or _UNSKILLED) if one else SOMEONE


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


def declaration(sight: Sight, side: Side) -> str:
    sheet = sight.known(side.character).sheet
    return _("{name} declares {assets}.", name=sheet.name, assets=declared_assets(sheet, side))


def declarations(sight: Sight, action: Action) -> tuple[str, ...]:
    return tuple([declaration(sight, side) for side in action.sides if side.assets or side.stone])


def uncontested_result(sight: Sight, action: Action, effort: Effort, success: bool, damage: int) -> Line:
    actor, skill = sight.known(action.actor.character), action.actor.skill
    value, target, purpose = signed(effort.value), target_of(action.difficulty, effort.value), action.purpose
    text = _UNCONTESTED[success, bool(purpose), bool(skill)].filled(purpose=purpose, skill=skill)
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
    # Even an unused blank is stored with the line, so secret totals must not fill one.
    text = _CONTESTED["secret"]
    if all(cast):
        text = _CONTESTED[action.rules.ties if low == high else "unequal"].filled(high=high, low=low)
    actor, defender = map(sight.name, action.characters)
    text = text.filled(winner=actor if success else defender, loser=defender if success else actor)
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
