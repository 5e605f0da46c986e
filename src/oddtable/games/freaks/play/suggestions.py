"""The calls that meet a scene's suggested rolls and temptations, made by a Judge or by the table."""

from collections.abc import Iterable, Iterator
from itertools import cycle

from msgspec.structs import replace

from oddtable.core.foes import Foes
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.state import Scene
from oddtable.core.terms import unknown_term
from oddtable.games.freaks.play.calling import CallAction
from oddtable.games.freaks.play.sides import best_of, called_skill
from oddtable.games.freaks.play.temptation import Tempt
from oddtable.games.freaks.state import Board, Character, Plan, State, Suggestion, Temptation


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


def suggested_call(roll: Suggestion, freak: Character, foe: Character | None, skill: str = "") -> CallAction:
    """If the roll is a save, that takes the place of the `skill`, and any foe is the one who acts."""
    call = CallAction(freak.id, roll.trait if roll.save else skill, purpose=roll.purpose)
    if foe is None:
        return replace(call, difficulty=roll.difficulty, harmless=roll.harmless)
    if roll.save:
        attack = roll.opponent_skill or best_of(foe.sheet.active_skills())
        call = replace(call, character=foe.id, skill=attack, against=freak.id, against_skill=roll.trait)
    else:
        call = replace(call, against=foe.id, against_skill=roll.opponent_skill)
    return replace(call, fight=roll.fight)


def longest_untempted(board: Board, freaks: Iterable[Character]) -> list[Character]:
    """Those who can be tempted now, in the order that they are due."""
    order = {one.character: at for at, one in enumerate(board.last_temptations)}
    free = (one for one in freaks if one.sheet.monstrous and not board.requests_of(Temptation, one.id))
    return sorted(free, key=lambda one: order.get(one.id, -1))


def unused_temptations(board: Board, scene: Scene[Plan]) -> list[str]:
    return [one for one in scene.temptations if one not in board.so_far.temptations]


def next_temptation(board: Board, freak: Character, wants: str) -> Tempt:
    """The freak's monstrous qualities tempt them in turn."""
    qualities = freak.sheet.monstrous
    last = next((one.quality for one in board.last_temptations if one.character == freak.id), "")
    at = qualities.index(last) + 1 if last in qualities else 0
    return Tempt(freak.id, qualities[at % len(qualities)], wants)


def suggested_temptations(board: Board, scene: Scene[Plan], freaks: Iterable[Character]) -> Iterator[Tempt]:
    """Each that the scene has left, for whoever is due."""
    for wants, freak in zip(unused_temptations(board, scene), cycle(longest_untempted(board, freaks))):
        yield next_temptation(board, freak, wants)
