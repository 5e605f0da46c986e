"""Bringing a trait into a test, and the GM's refusing it."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id
from oddtable.games.frankengame.play.rolling import TestChanged, carry_on, open_test
from oddtable.games.frankengame.play.sides import trait_at, with_pool, with_side
from oddtable.games.frankengame.sheet import Trait
from oddtable.games.frankengame.state import CommandContext, Side, Sight, Test


class ClaimTrait(Command):
    """Add one trait to a pool that is not yet split, in place of any other. With no `trait`, go without."""

    by: ClassVar[Sender] = "anyone"

    test: Id
    character: Id
    trait: Annotated[int | None, Meta(description="The trait's place on the sheet, from 0.")] = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        test, character = open_test(context, self.test), context.controlled(self.character)
        side = _side(test, character.id)
        if side.action is not None:
            raise TooLate("That pool is already split.")
        trait = trait_at(character.sheet, self.trait, side.stat, "trait")
        if trait in side.refused:
            raise Refusal(f"The GM has ruled that {trait} does not help here.", "trait")
        if trait != side.trait:
            claimed = partial(TraitClaimed, character=character.id, trait=trait)
            yield from carry_on(context, with_side(test, with_pool(side, side.score, trait)), claimed)


class RefuseTrait(Command):
    """Rule that the trait which a character has claimed does not help in this test."""

    test: Id
    character: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        test = open_test(context, self.test)
        side = _side(test, self.character)
        if side.trait is None:
            raise TooLate("That pool has no trait in it.")
        bare = replace(with_pool(side, side.score, None), refused=(*side.refused, side.trait))
        refused = partial(TraitRefused, character=side.character, trait=side.trait)
        yield from carry_on(context, with_side(test, bare), refused)


def _side(test: Test, character_id: str) -> Side:
    side = test.side_of(character_id)
    if side is None:
        raise Refusal("That character is not in this test.", "character")
    return side


class TraitClaimed(TestChanged, tag="trait_claimed"):
    character: str
    trait: Trait | None

    def log_line(self, sight: Sight) -> Line | None:
        character = sight.character(self.character)
        if character is None:
            return None
        does = f"calls on {self.trait}" if self.trait else "goes without a trait"
        return aside(f"{character.name} {does}.")


class TraitRefused(TestChanged, tag="trait_refused"):
    character: str
    trait: Trait

    def log_line(self, sight: Sight) -> Line | None:
        character = sight.character(self.character)
        if character is None:
            return None
        return aside(f"The GM rules that {self.trait} does not help {character.name} here.")
