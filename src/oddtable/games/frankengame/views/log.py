"""A test in words. A hidden character is "someone", with dice but no stat, trait or Health."""

from collections.abc import Iterator
from typing import Literal

from oddtable.core.events import Line
from oddtable.core.messages import _, joined, ngettext
from oddtable.games.frankengame.rules import (
    ACTION_HITS_ON,
    DIFFICULTY_NAMES,
    STATS,
    TOP_RANK,
    Hand,
    Result,
    hits_needed,
    opposing_quality_counts,
)
from oddtable.games.frankengame.state import Side, Sight, Test

SUCCESSES = (
    _("a bare success"),
    _("a weak success"),
    _("a typical success"),
    _("a strong success"),
    _("a superb success"),
    _("a monstrous success"),
)

CALLS = {  # As a heading, and as a sentence.
    "action": (_("{actor} faces a test"), _("{actor} faces a test.")),
    "opposed": (_("{actor} is opposed by {foe}"), _("{actor} is opposed by {foe}.")),
    "attack": (_("{actor} attacks {foe}"), _("{actor} attacks {foe}.")),
}


def headline(sight: Sight, test: Test, *, sentence: bool = False) -> str:
    kind = "attack" if test.attack else "opposed" if test.opponent else "action"
    actor, foe = _subject(sight, test.actor), sight.name(test.characters[-1])
    return CALLS[kind][sentence].filled(actor=actor, foe=foe)


def defence_words(sight: Sight, test: Test) -> str:
    side = test.opponent
    if side is None or side.action is None:
        return ""
    return ngettext(
        "{name} opposes with {count} action die and {quality} quality.",
        "{name} opposes with {count} action dice and {quality} quality.",
        side.action,
    ).filled(name=_splitter(sight, side), quality=side.pool - side.action)


def call_line(sight: Sight, test: Test) -> Line:
    text = joined([headline(sight, test, sentence=True), defence_words(sight, test)])
    return Line(text, test.what, tone="aside")


def result_line(
    sight: Sight, test: Test, hand: Hand, opposing: Hand | None, result: Result, health: int | None
) -> Line:
    dice = hand.throws()
    if test.opponent and opposing:
        dice = hand.throws(*_labels(sight, test.actor)) + opposing.throws(*_labels(sight, test.opponent))
    working = joined([*_pools(sight, test), *_arithmetic(test, hand, opposing, result)])
    return Line(_outcome(sight, test, result, health), test.what, dice, working, _tone(sight, test, result))


def _subject(sight: Sight, side: Side) -> str:
    return sight.name(side.character, _("Someone"))


def _splitter(sight: Sight, side: Side) -> str:
    name = _subject(sight, side)
    return _("{name} (split by the GM)", name=name) if side.split_by_gm else name


def _labels(sight: Sight, side: Side) -> tuple[str, str]:
    name = _subject(sight, side)
    return _("{name}’s action", name=name), _("{name}’s quality", name=name)


def _pools(sight: Sight, test: Test) -> Iterator[str]:
    """Where each side's dice come from, unless it is hidden."""
    for side in test.sides:
        if character := sight.character(side.character):
            dice = _("{stat} {score}", stat=STATS[side.stat], score=side.score)
            if trait := side.trait:
                dice = _("{stat} + {bonus} for “{trait}”", stat=dice, bonus=trait.bonus, trait=trait.text)
            difficulty = DIFFICULTY_NAMES[side.difficulty]
            yield _("{name}: {dice}, {difficulty}.", name=character.name, dice=dice, difficulty=difficulty)


def _tone(sight: Sight, test: Test, result: Result) -> Literal["good", "bad", "plain"]:
    """What it means for the Franks, which is neither good nor bad if they are on both sides or none."""
    franks = [side for side in test.sides if (one := sight.character(side.character)) and one.seat]
    if len(franks) != 1:
        return "plain"
    return "good" if result.success == (franks[0] is test.actor) else "bad"


def _outcome(sight: Sight, test: Test, result: Result, health: int | None) -> str:
    actor, foe = _splitter(sight, test.actor), sight.name(test.characters[-1])
    if result.rank is None:
        if test.opponent is None:
            return _("{actor} fails.", actor=actor)
        text = _("{actor} misses {foe}.") if test.attack else _("{actor} fails against {foe}.")
        return text.filled(actor=actor, foe=foe)
    if test.opponent is None:
        text = _("{actor} does it: {success}.")
    elif health is None:
        text = _("{actor} gets the better of {foe}: {success}.")
    elif target := sight.character(test.opponent.character):
        text = _("{actor} hits {foe}: {success}, {damage} damage ({foe} {before} → {after}).")
        text = text.filled(damage=result.damage, before=target.sheet.health_left, after=health)
    else:
        text, health = _("{actor} hits {foe}: {success}, {damage} damage.", damage=result.damage), None
    text = text.filled(actor=actor, foe=foe, success=SUCCESSES[min(result.rank, TOP_RANK)])
    return joined([text, _("{name} is down!", name=foe)]) if health == 0 else text


def _arithmetic(test: Test, hand: Hand, opposing: Hand | None, result: Result) -> Iterator[str]:
    blocks = opposing.action_hits if opposing else 0
    yield (
        _("Action successes on {face}+: {hits} against {blocks}, with {needed} needed.", blocks=blocks)
        if opposing
        else _("Action successes on {face}+: {hits}, with {needed} needed.")
    ).filled(
        face=ACTION_HITS_ON[hand.difficulty], hits=hand.action_hits, needed=hits_needed(blocks, test.rules)
    )
    if result.rank is not None:
        yield (
            _("Quality successes: {hits} − {against}, so rank {rank}.", against=opposing.quality_hits)
            if opposing and opposing_quality_counts(blocks, test.rules)
            else _("Quality successes: {hits}, so rank {rank}.")
        ).filled(hits=hand.quality_hits, rank=result.rank)
