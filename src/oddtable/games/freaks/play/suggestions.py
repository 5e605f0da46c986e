"""The calls that meet a scene's suggested rolls and temptations, made by a Judge or by the table."""

from collections.abc import Iterable, Iterator
from itertools import cycle

from oddtable.core.state import Scene
from oddtable.games.freaks.play.calling import CallAction
from oddtable.games.freaks.play.sides import best_skill
from oddtable.games.freaks.play.temptation import Tempt
from oddtable.games.freaks.state import Board, Character, Plan, Suggestion, Temptation


def suggested_calls(roll: Suggestion, freak: Character, foe: Character | None) -> Iterator[CallAction]:
    """One for each skill that the freak could use."""
    own = [skill.name for skill in freak.sheet.deeds_of(roll.trait)]
    return (suggested_call(roll, freak, foe, skill) for skill in ([""] if roll.save else [*own, ""]))


def suggested_call(roll: Suggestion, freak: Character, foe: Character | None, skill: str = "") -> CallAction:
    """A save takes the place of the `skill`."""
    own, purpose = roll.trait if roll.save else skill, roll.purpose
    if foe is None:
        return CallAction(freak.id, own, roll.difficulty, roll.harmless, purpose=purpose)
    if roll.save:
        attack = roll.opponent_skill or best_skill(foe.sheet)
        return CallAction(
            foe.id, attack, against=freak.id, against_skill=own, purpose=purpose, fight=roll.fight
        )
    return CallAction(
        freak.id, own, roll.difficulty, roll.harmless, foe.id, roll.opponent_skill, purpose, fight=roll.fight
    )


def longest_untempted(board: Board, freaks: Iterable[Character]) -> list[Character]:
    """Those who can be tempted now, in the order that they are due."""
    order = {one.character: at for at, one in enumerate(board.last_temptations)}
    free = (one for one in freaks if one.sheet.monstrous and not board.requests_of(Temptation, one.id))
    return sorted(free, key=lambda one: order.get(one.id, -1))


def unused_temptations(board: Board, scene: Scene[Plan]) -> list[str]:
    return [one for one in scene.temptations if one not in board.so_far.temptations]


def next_temptation(board: Board, freak: Character, wants: str) -> Tempt:
    """It takes the freak's monstrous qualities in turn."""
    qualities = freak.sheet.monstrous
    last = next((one.quality for one in board.last_temptations if one.character == freak.id), "")
    at = qualities.index(last) + 1 if last in qualities else 0
    return Tempt(freak.id, qualities[at % len(qualities)], wants)


def suggested_temptations(board: Board, scene: Scene[Plan], freaks: Iterable[Character]) -> Iterator[Tempt]:
    """Each that the scene has left, for whoever is due."""
    for wants, freak in zip(unused_temptations(board, scene), cycle(longest_untempted(board, freaks))):
        yield next_temptation(board, freak, wants)
