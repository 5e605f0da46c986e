"""The question at the heart of a test: how to split the pool, with the odds of each way."""

from msgspec.structs import replace

from oddtable.core.values import Value
from oddtable.games.frankengame.play.advice import (
    as_foreseen,
    best_split,
    odds_of_each_split,
    with_best_splits,
)
from oddtable.games.frankengame.play.sides import actors_traits, with_side
from oddtable.games.frankengame.probability.splits import Split
from oddtable.games.frankengame.rules import ACTION_HITS_ON, RANK_NAMES, action_choices, hits_needed
from oddtable.games.frankengame.sheet import Stat, Trait
from oddtable.games.frankengame.state import Side, Sight, Test
from oddtable.games.frankengame.views.log import defence_words, faces_words, headline


class Pool(Value):
    """A side's dice, and the traits that it could claim, by their place on the sheet."""

    test: str
    character: str
    stat: Stat
    score: int
    size: int
    trait: Trait | None
    traits: tuple[tuple[int, Trait], ...]
    refused: tuple[Trait, ...]


class BracePrompt(Value, tag="brace"):
    """The other side is splitting. An actor can still claim a trait."""

    headline: str
    what: str
    other: str
    pool: Pool | None


class Lever(Value):
    """The slider. `odds` runs from `least` action dice up; for an opponent, each is that of the best reply.

    It is empty if odds are hidden, or the other side is. Then there is no `best`, either.
    """

    least: int
    size: int
    difficulty: str
    hits_on: int
    attack: bool
    opposing: bool
    ties_block: bool
    odds: tuple[Split, ...]
    best: int | None
    rank_names: tuple[str, ...] = RANK_NAMES


class SplitPrompt(Value, tag="split"):
    """With `foe_hidden`, it is the other side's being hidden that keeps the odds back.

    If this split rolls and real dice are allowed, `faces` says what to type at each position of the lever.
    An opponent's odds allow for the trait that the actor `may_add`.
    """

    headline: str
    what: str
    defence: str
    pool: Pool
    lever: Lever
    foe_hidden: bool
    faces: tuple[str, ...]
    may_add: Trait | None


def _pool(sight: Sight, test: Test, side: Side) -> Pool:
    traits = enumerate(sight.state.character(side.character).sheet.traits)
    usable = tuple((at, trait) for at, trait in traits if side.may_claim(trait))
    return Pool(test.id, side.character, side.stat, side.score, side.pool, side.trait, usable, side.refused)


def _lever(test: Test, *, with_odds: bool) -> Lever:
    side = test.to_split
    opposing = side is not test.actor
    return Lever(
        least=action_choices(side.pool, opposing=opposing).start,
        size=side.pool,
        difficulty=side.difficulty,
        hits_on=ACTION_HITS_ON[side.difficulty],
        attack=test.attack,
        opposing=opposing,
        ties_block=hits_needed(1, test.rules) > 1,
        odds=odds_of_each_split(test) if with_odds else (),
        best=best_split(test) if with_odds else None,
    )


def _faces(sight: Sight, test: Test) -> tuple[str, ...]:
    side = test.to_split
    opposing = side is not test.actor
    whose = ("their", "your") if opposing else ("your", "their")
    splits = (replace(side, action=action) for action in action_choices(side.pool, opposing=opposing))
    tests = (with_best_splits(with_side(test, split), actors_traits(sight.state, test)) for split in splits)
    words = (faces_words(one, *whose, hide_actors_split=opposing and not sight.secrets()) for one in tests)
    return tuple(filter(None, words))


def brace_prompt(sight: Sight, test: Test, side: Side) -> BracePrompt:
    pool = _pool(sight, test, side) if side.action is None else None
    return BracePrompt(headline(sight, test), test.what, sight.name(test.to_split.character), pool)


def split_prompt(sight: Sight, test: Test) -> SplitPrompt:
    in_sight = all(sight.character(side.character) for side in test.sides)
    with_odds, foreseen = sight.odds and in_sight, as_foreseen(test, actors_traits(sight.state, test))
    return SplitPrompt(
        headline=headline(sight, test),
        what=test.what,
        defence=defence_words(sight, test),
        pool=_pool(sight, test, test.to_split),
        lever=_lever(foreseen, with_odds=with_odds),
        foe_hidden=sight.odds and not in_sight,
        faces=_faces(sight, test) if sight.state.rules.physical_dice else (),
        may_add=foreseen.actor.trait if with_odds and foreseen.actor.pool > test.actor.pool else None,
    )
