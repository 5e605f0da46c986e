"""A test in words. A hidden character is "someone", with dice but no stat, trait or Health."""

from typing import Literal

from oddtable.core.events import Line
from oddtable.core.wording import count
from oddtable.games.frankengame.rules import (
    ACTION_HITS_ON,
    Hand,
    Result,
    hits_needed,
    opposing_quality_counts,
    rank_name,
)
from oddtable.games.frankengame.state import Side, Sight, Test


def headline(sight: Sight, test: Test) -> str:
    actor = sight.name(test.actor.character, "Someone")
    if test.opponent is None:
        return f"{actor} faces a test"
    return f"{actor} {'attacks' if test.attack else 'is opposed by'} {sight.name(test.opponent.character)}"


def pool_words(sight: Sight, side: Side) -> str:
    """Where a side's dice come from, or nothing if it is hidden."""
    character = sight.character(side.character)
    if character is None:
        return ""
    trait = f" + {side.trait.bonus} for “{side.trait.text}”" if side.trait else ""
    return f"{character.name}: {side.stat.title()} {side.score}{trait}, {side.difficulty}."


def defence_words(sight: Sight, test: Test) -> str:
    side = test.opponent
    if side is None or side.action is None:
        return ""
    split = f"{count(side.action, 'action die', 'action dice')} and {side.pool - side.action} quality"
    return f"{sight.name(side.character, 'Someone')} opposes with {split}{_stand_in(side)}."


def faces_words(test: Test, actors: str, opponents: str, *, hide_actors_split: bool = False) -> str:
    """The real dice to type, in order, given whose to call each side's. Empty until every side has split."""
    handfuls = []
    for side, whose in zip(test.sides, (actors, opponents), strict=False):
        if side.action is None:
            return ""
        split = ((side.action, "action"), (side.pool - side.action, "quality"))
        if hide_actors_split and side is test.actor:
            # The first of them are the action dice, so sorting them would change the result.
            handfuls.append(f"{whose} {side.pool} rolled one by one")
        else:
            handfuls += [f"{whose} {number} {kind}" for number, kind in split if number]
    return f"{count(sum(side.pool for side in test.sides), 'face')}: {', '.join(handfuls)}"


def call_line(sight: Sight, test: Test) -> Line:
    pools = (pool_words(sight, side) for side in test.sides)
    return Line(
        _sentences(f"{headline(sight, test)}.", defence_words(sight, test)),
        test.what,
        working=_sentences(*pools),
        tone="aside",
    )


def result_line(
    sight: Sight, test: Test, hand: Hand, opposing: Hand | None, result: Result, health: int | None
) -> Line:
    actor = sight.name(test.actor.character, "Someone")
    if test.opponent and opposing:
        dice = hand.throws(f"{actor}’s") + opposing.throws(
            f"{sight.name(test.opponent.character, 'Someone')}’s"
        )
    else:
        dice = hand.throws()
    pools = (pool_words(sight, side) for side in test.sides)
    return Line(
        f"{actor}{_stand_in(test.actor)} {_outcome(sight, test, result, health)}",
        quote=test.what,
        dice=dice,
        working=_sentences(*pools, _arithmetic(test, hand, opposing, result)),
        tone=_tone(sight, test, result),
    )


def _tone(sight: Sight, test: Test, result: Result) -> Literal["good", "bad", "plain"]:
    """What it means for the Franks, which is neither good nor bad if they are on both sides or none."""
    franks = [side for side in test.sides if (one := sight.character(side.character)) and one.seat]
    if len(franks) != 1:
        return "plain"
    return "good" if result.success == (franks[0] is test.actor) else "bad"


def _outcome(sight: Sight, test: Test, result: Result, health: int | None) -> str:
    rank = result.rank
    success = f"a {rank_name(rank) if rank else 'bare'} success"
    if test.opponent is None:
        return "fails." if rank is None else f"does it: {success}."
    target = sight.character(test.opponent.character)
    name = target.name if target else "someone"
    if rank is None:
        return f"misses {name}." if test.attack else f"fails against {name}."
    if not test.attack:
        return f"gets the better of {name}: {success}."
    hit = f"hits {name}: {success}, {result.damage} damage"
    if target is None:
        return f"{hit}."
    return f"{hit} ({name} {target.sheet.health} → {health}).{'' if health else f' {name} is down!'}"


def _arithmetic(test: Test, hand: Hand, opposing: Hand | None, result: Result) -> str:
    blocks = opposing.action_hits if opposing else 0
    against = f" against {blocks}" if opposing else ""
    action = (
        f"Action successes on {ACTION_HITS_ON[hand.difficulty]}+: {hand.action_hits}{against}, "
        f"with {hits_needed(blocks, test.rules)} needed."
    )
    if result.rank is None:
        return action
    spoilt = f" − {opposing.quality_hits}" if opposing and opposing_quality_counts(blocks, test.rules) else ""
    return f"{action} Quality successes: {hand.quality_hits}{spoilt}, so rank {result.rank}."


def _stand_in(side: Side) -> str:
    return " (split by the GM)" if side.split_by_gm else ""


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
