"""Bringing a trait into a test, and the GM's refusing it."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id
from oddtable.games.frankengame.play.rolling import TestChanged, roll_or_announce
from oddtable.games.frankengame.sheet import Trait, TraitIndex
from oddtable.games.frankengame.state import CommandContext, Sight


class ClaimTrait(Command):
    """Add one trait to a pool that is not yet split, in place of any other. With no `trait`, go without."""

    by: ClassVar[Sender] = "anyone"

    test: Id
    character: Id
    trait: TraitIndex = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        test, character = context.state.board.roll(self.test), context.controlled(self.character)
        side = test.side_of(character.id)
        if side.action is not None:
            raise TooLate(_("That pool is already split."))
        trait = character.sheet.trait_at(self.trait, side.stat, "trait")
        if trait in side.refused:
            raise Refusal(_("The GM has ruled that {trait} does not help here.", trait=str(trait)), "trait")
        if trait != side.trait:
            claimed = partial(TraitClaimed, character=character.id, trait=trait)
            yield from roll_or_announce(context, test.with_side(side.with_pool(side.score, trait)), claimed)


class RefuseTrait(Command):
    """Rule that the trait which a character has claimed does not help in this test."""

    test: Id
    character: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        test = context.state.board.roll(self.test)
        side = test.side_of(self.character)
        if side.trait is None:
            raise TooLate(_("That pool has no trait in it."))
        bare = replace(side.with_pool(side.score, None), refused=(*side.refused, side.trait))
        refused = partial(TraitRefused, character=side.character, trait=side.trait)
        yield from roll_or_announce(context, test.with_side(bare), refused)


class TraitClaimed(TestChanged, tag="trait_claimed"):
    character: str
    trait: Trait | None

    def log_line(self, sight: Sight) -> Line | None:
        text = _("{name} calls on {trait}.") if self.trait else _("{name} goes without a trait.")
        character = sight.character(self.character)
        return aside(text.filled(name=character.name, trait=str(self.trait or ""))) if character else None


class TraitRefused(TestChanged, tag="trait_refused"):
    character: str
    trait: Trait

    def log_line(self, sight: Sight) -> Line | None:
        text = _("The GM rules that {trait} does not help {name} here.", trait=str(self.trait))
        character = sight.character(self.character)
        return aside(text.filled(name=character.name)) if character else None
