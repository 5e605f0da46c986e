"""One side of a test: its pool and its trait."""

from msgspec.structs import replace

from oddtable.core.refusal import Refusal
from oddtable.core.values import find
from oddtable.games.frankengame.sheet import Frank, Stat, Trait
from oddtable.games.frankengame.state import Character, Side, State, Test


def trait_at(sheet: Frank, index: int | None, stat: Stat, field: str) -> Trait | None:
    """The trait at that place on the sheet, counting from 0. It must belong to the stat rolled (K5)."""
    if index is None:
        return None
    if not 0 <= index < len(sheet.traits):
        raise Refusal(f"{sheet.name} has no such trait.", field)
    trait = sheet.traits[index]
    if trait.stat != stat:
        raise Refusal(
            f"{trait} cannot help a {stat.title()} test. Choose a trait of that stat, or none.", field
        )
    return trait


def must_be_standing(sheet: Frank, field: str | None) -> None:
    if sheet.down:
        raise Refusal(f"{sheet.name} is down, and takes no part in a test until the GM heals them.", field)


def why_busy(state: State, character: Character) -> str | None:
    if state.board.test_of(character.id):
        return f"{character.name} is in a test already. Finish it or call it off first."
    return None


def actors_traits(state: State, test: Test) -> tuple[Trait, ...]:
    """None, where the state is a player's and the actor is hidden from them."""
    actor = find(state.cast, test.actor.character)
    return actor.sheet.traits if actor else ()


def with_side(test: Test, side: Side) -> Test:
    if side.character == test.actor.character:
        return replace(test, actor=side)
    return replace(test, opponent=side)


def with_pool(side: Side, score: int, trait: Trait | None) -> Side:
    """A pool that changes has to be split again."""
    if (score, trait) == (side.score, side.trait):
        return side
    return replace(side, score=score, trait=trait, action=None)


def strongest(side: Side, traits: tuple[Trait, ...]) -> Side:
    """The side with the most dice that a claim could still give it."""
    if side.action is not None or side.splits_best:
        return side
    return replace(side, trait=max(filter(side.may_claim, traits), key=lambda one: one.bonus, default=None))
