"""Plays a character from their own seat's sight.

The bold spend freely and quarrel often. The careful spend only to save a scene, and never quarrel or take.
The selfish hinder whenever the scene can bear it, take Resource to stake on the prize, and pay last.
"""

from zlib import crc32

from oddtable.core.autoplay import Temperament, one_in, temperament
from oddtable.core.commands import Command
from oddtable.core.dice import Dice, pick
from oddtable.core.messages import _
from oddtable.core.values import find
from oddtable.games.friction.play.acting import Act, Spend, TickDone, free_resource
from oddtable.games.friction.play.hindering import Hinder, why_cannot_hinder
from oddtable.games.friction.play.prize import why_not_for_prize
from oddtable.games.friction.play.quarrels import AnswerQuarrel, DropQuarrel, PickQuarrel, most_stake
from oddtable.games.friction.play.resource import TakeResource
from oddtable.games.friction.rules import routine_weight, successes_needed
from oddtable.games.friction.state import Attempt, Character, Quarrel, Sight, group_dice, tally_of

DEEDS = {
    "power": (
        _("I roll up my sleeves. Stand well back."),
        _("I do what worked last time, but harder."),
        _("I find the weak point, or make one."),
        _("I try something that I once saw on a poster."),
    ),
    "influence": (
        _("I start talking, and see where it leads."),
        _("I mention some very important friends."),
        _("I give them the look."),
        _("I explain that this was their idea all along."),
    ),
}
HINDRANCES = (_("I let go for a moment, to fill my pockets."), _("I supervise, from a comfortable distance."))
CLAIM = _("That would be safer with me.")
RETORT = _("I should like to see you try.")

# Each temperament does these things one time in this many.
TAKES: dict[Temperament, int] = {"bold": 5, "selfish": 3}
QUARRELS: dict[Temperament, int] = {"bold": 4, "selfish": 7}
CAREFUL_BACKS_DOWN = 3


def stand_in(sight: Sight, me: Character, dice: Dice) -> Command | None:
    board = sight.state.board
    if quarrel := board.roll_of(me.id):
        return _answer(sight, me, quarrel, dice) if quarrel.rival == me.id else None
    if board.attempt:
        return _in_scene(sight, me, board.attempt, dice) if board.attempt.waits_for(me.id) else None
    if board.phase != "under_way" or not board.results:
        return None
    if not me.sheet.resource and _has_whim(sight, me, TAKES):
        return TakeResource()
    return _challenge(sight, me, stake=0) if _has_whim(sight, me, QUARRELS) else None


def _has_whim(sight: Sight, me: Character, how_seldom: dict[Temperament, int]) -> bool:
    """A stand-in is asked again after every move, so this is fixed by the last result and not rolled."""
    times, last = how_seldom.get(temperament(me)), sight.state.board.results[-1]
    return times is not None and crc32(f"{me.name} {last.id} {last.successes}".encode()) % times == 0


def _in_scene(sight: Sight, me: Character, attempt: Attempt, dice: Dice) -> Command | None:
    board, approach = sight.state.board, me.sheet.best_approach
    if attempt.rolls_left(me.id):
        is_fresh = all(one.approach != approach for one in attempt.handfuls)
        idea = board.ideas.deed(approach)
        return Act(attempt.id, approach, idea if idea.strip() and is_fresh else pick(dice, DEEDS[approach]))
    if any(attempt.rolls_to_come(one.id) for one in sight.party_characters):
        return None
    weight = board.weights.get(attempt.id) or routine_weight(group_dice(sight))
    if amount := _to_spend(sight, me, attempt, weight):
        return Spend(attempt.id, amount)
    if _would_hinder(sight, me, attempt, weight) and not why_cannot_hinder(board, me):
        return Hinder(attempt.id, pick(dice, board.ideas.temptations or HINDRANCES))
    has_no_use_for_resource = attempt.successes >= weight and _is_climax(sight, weight)
    if has_no_use_for_resource and (stake := most_stake(me.sheet, sight.state.rules)):
        return _challenge(sight, me, stake) or TickDone(attempt.id)
    return TickDone(attempt.id)


def _is_climax(sight: Sight, weight: int) -> bool:
    """Little or none of the Struggle comes after it."""
    board = sight.state.board
    return board.struggle is not None and board.struggle - board.behind - weight < weight / 2


def _to_spend(sight: Sight, me: Character, attempt: Attempt, weight: int) -> int:
    """Nobody spends on a count that the group cannot reach."""
    own, mood = free_resource(sight.state, me), temperament(me)
    if not own or attempt.successes >= weight:
        return 0
    others = sum(
        one.sheet.resource for one in sight.party_characters if one.id != me.id and attempt.waits_for(one.id)
    )
    goes_all_out = _is_climax(sight, weight) or (mood == "bold" and weight - attempt.successes <= own)
    for aim in (weight, successes_needed(weight)) if goes_all_out else (successes_needed(weight),):
        if 0 < (short := aim - attempt.successes) <= own + others:
            return min(short, own) if mood != "selfish" or short > others else 0
    return 0


def _would_hinder(sight: Sight, me: Character, attempt: Attempt, weight: int) -> bool:
    """None of them hinders a scene into failure, or a climax into a minor success."""
    spare = attempt.successes - weight
    if tally_of(attempt.tallies, me).spent:
        return False
    match temperament(me):
        case "selfish":
            return spare >= _is_climax(sight, weight)
        case "bold":
            return spare >= (1 if sight.state.board.loose_prize else 2)
        case "careful":
            return spare >= 3


def _challenge(sight: Sight, me: Character, stake: int) -> Command | None:
    board = sight.state.board
    holder = (
        find(sight.party_characters, board.prize.holder)
        if board.prize and temperament(me) in QUARRELS
        else None
    )
    if not holder or board.roll_of(holder.id) or why_not_for_prize(board, me.id, holder.id):
        return None
    return PickQuarrel(holder.id, me.sheet.best_approach, CLAIM, stake=stake, for_prize=True)


def _answer(sight: Sight, me: Character, quarrel: Quarrel, dice: Dice) -> Command:
    if temperament(me) == "careful" and one_in(dice, CAREFUL_BACKS_DOWN):
        return DropQuarrel(quarrel.id)
    stakes = quarrel.for_prize and temperament(me) == "selfish"
    stake = min(1, most_stake(me.sheet, quarrel.rules)) if stakes else 0
    return AnswerQuarrel(quarrel.id, me.sheet.best_approach, RETORT, stake=stake)
