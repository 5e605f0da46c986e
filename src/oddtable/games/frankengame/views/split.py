"""The prompt to split a pool, with the odds of each way."""

from oddtable.core.messages import Message, _, joined, ngettext
from oddtable.core.values import Value
from oddtable.games.frankengame.play.advice import (
    as_foreseen,
    best_split,
    odds_of_each_split,
    with_best_splits,
)
from oddtable.games.frankengame.play.rolling import counts_for_goal
from oddtable.games.frankengame.probability.splits import Split
from oddtable.games.frankengame.rules import (
    Difficulty,
    action_choices,
    even_split,
    hits_needed,
    useful_defence,
)
from oddtable.games.frankengame.sheet import Trait
from oddtable.games.frankengame.state import Side, Sight, Test
from oddtable.games.frankengame.views.log import defence_words, headline

# What to call a side's action dice and its quality dice.
YOURS = (_("your {count} action"), _("your {count} quality"))
THEIRS = (_("their {count} action"), _("their {count} quality"))
ACTORS = (_("the actor’s {count} action"), _("the actor’s {count} quality"))
OPPONENTS = (_("the opponent’s {count} action"), _("the opponent’s {count} quality"))


class Pool(Value):
    """A side's dice, and the traits that it could claim, by their place on the sheet."""

    test: str
    character: str
    side: Side
    size: int
    traits: tuple[tuple[int, Trait], ...]


class WaitPrompt(Value, tag="brace"):
    """The other side is splitting. An actor can still claim a trait."""

    headline: str
    what: str
    other: str
    pool: Pool | None


class Slider(Value):
    """`odds` runs from `least` action dice up; for an opponent, each is that of the best reply.

    It is empty if odds are hidden, or the other side is. Then there is no `best`, either.
    A roll `for_goal` counts towards the scene's goal.
    """

    least: int
    start: int
    size: int
    difficulty: Difficulty
    attack: bool
    opposing: bool
    ties_block: bool
    odds: tuple[Split, ...]
    best: int | None
    for_goal: bool
    buys_time: bool

    def is_too_few_to_block(self, action: int) -> bool:
        return self.opposing and action == 1 and not self.ties_block


class SplitPrompt(Value, tag="split"):
    """`foe_hidden` says that there are no odds because the other side is hidden.

    If this split rolls and real dice are allowed, `faces` says what to type at each position of the slider.
    An opponent's odds allow for the trait that the actor `may_add`.
    """

    headline: str
    what: str
    defence: str
    pool: Pool
    slider: Slider
    foe_hidden: bool
    faces: tuple[str, ...]
    may_add: Trait | None


def wait_prompt(sight: Sight, test: Test, side: Side) -> WaitPrompt:
    pool = None if side.decided else _pool(sight, test, side)
    return WaitPrompt(headline(sight, test), test.what, sight.name(test.to_split.character), pool)


def split_prompt(sight: Sight, test: Test) -> SplitPrompt:
    state, side = sight.state, test.to_split
    foreseen = as_foreseen(test, state).actor if test.defending else test.actor
    foe_hidden = not all(map(sight.character, test.characters))
    with_odds, actions = sight.odds and not foe_hidden, action_choices(side.pool, opposing=test.defending)
    even = even_split(side.pool)
    return SplitPrompt(
        headline=headline(sight, test),
        what=test.what,
        defence=defence_words(sight, test),
        pool=_pool(sight, test, side),
        slider=Slider(
            least=actions.start,
            start=useful_defence(even, test.rules) if test.defending else even,
            size=side.pool,
            difficulty=side.difficulty,
            attack=test.attack,
            opposing=test.defending,
            ties_block=hits_needed(1, test.rules) > 1,
            odds=odds_of_each_split(test, state) if with_odds else (),
            best=best_split(test, state) if with_odds else None,
            for_goal=_is_for_goal(sight, test),
            buys_time=test.buys_time and not test.defending,
        ),
        foe_hidden=sight.odds and foe_hidden,
        faces=_faces(sight, test, actions) if state.rules.physical_dice else (),
        may_add=foreseen.trait if with_odds and foreseen.pool > test.actor.pool else None,
    )


def _is_for_goal(sight: Sight, test: Test) -> bool:
    state, scene = sight.state, sight.state.open_scene
    is_franks = not test.defending and sight.player_of(test.actor.character)
    counts_successes = scene and scene.goal.successes_for(1) and not test.buys_time
    return bool(is_franks and counts_successes and counts_for_goal(test, state))


def _pool(sight: Sight, test: Test, side: Side) -> Pool:
    traits = enumerate(sight.state.character(side.character).sheet.traits)
    usable = tuple(
        (at, trait) for at, trait in traits if trait.stat == side.stat and trait not in side.refused
    )
    return Pool(test.id, side.character, side, side.pool, usable)


def _faces(sight: Sight, test: Test, actions: range) -> tuple[str, ...]:
    names = (THEIRS, YOURS) if test.defending else (YOURS, THEIRS)
    tests = (with_best_splits(test.with_split(action), sight.state) for action in actions)
    return tuple(filter(None, (faces_words(one, *names) for one in tests)))


def faces_words(test: Test, *names: tuple[Message, Message]) -> str:
    """The real dice to type, in order, given what to call each side's. Empty until every side has split."""
    if not all(side.decided for side in test.sides):
        return ""
    dice = []
    for side, (action, quality) in zip(test.sides, names, strict=False):
        if side.action is None:
            # The first of them are the action dice, so sorting them would change the result.
            dice.append(_("their {count} rolled one by one", count=side.pool))
        else:
            split = ((action, side.action), (quality, side.pool - side.action))
            dice += [name.filled(count=count) for name, count in split if count]
    total = sum(side.pool for side in test.sides)
    return ngettext("{count} face: {dice}", "{count} faces: {dice}", total, dice=joined(dice, ", "))
