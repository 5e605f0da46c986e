"""The results of Frankengame's verbs, for people."""

from fractions import Fraction

from oddtable.core.printout import Chart, Printout, Row
from oddtable.core.probability import decimal, percent
from oddtable.core.wording import count
from oddtable.games.frankengame.probability.duels import Duel
from oddtable.games.frankengame.probability.splits import Defences, Split, Splits
from oddtable.games.frankengame.rules import RANK_NAMES, rank_name
from oddtable.games.frankengame.verbs import Roll

TOP_RANK = len(RANK_NAMES) - 1


def printout(result: Roll | Splits | Defences | Duel) -> Printout:
    match result:
        case Roll():
            yield from result.hand.throws()
            yield from result.opposing.throws("opposing") if result.opposing else ()
            if result.rank is None:
                yield "Failure."
            else:
                yield f"Success at rank {result.rank} ({rank_name(result.rank)}): {result.damage} damage."
        case Splits():
            yield from _splits(result)
        case Defences():
            yield from _defences(result)
        case Duel():
            yield Chart(
                ("Left standing", "Chance"), (("first to strike", result.win), ("opponent", 1 - result.win))
            )
            yield f"The first to strike wins {percent(result.win, 2)} of such duels."


def _splits(odds: Splits) -> Printout:
    ranks = ["Rank 0", *map(str, range(1, TOP_RANK)), f"{TOP_RANK}+"][: len(odds.splits)]
    rows: tuple[Row, ...] = tuple(
        (_split_name(split), 1 - split.fail, *_by_rank(split)[: len(ranks)], decimal(split.mean_damage))
        for split in odds.splits
    )
    yield Chart(("Split", "Succeeds", *ranks, "Damage"), rows, odds.best_action - 1)
    best = odds.best
    yield (
        f"Best split: {_in_words(best.action, best.quality)}. "
        f"It fails {percent(best.fail, 1)} of the time, for a mean damage of {decimal(best.mean_damage)}."
    )


def _defences(odds: Defences) -> Printout:
    rows = tuple(
        (
            f"{defence.action}+{defence.quality}",
            _split_name(defence.best),
            1 - defence.best.fail,
            decimal(defence.best.mean_damage),
        )
        for defence in odds.defences
    )
    yield Chart(("Defence", "Best reply", "Succeeds", "Damage"), rows, odds.best_defence)
    yield f"Best defence: {_in_words(odds.best.action, odds.best.quality)}. The replies to it:"
    yield from _splits(odds.best)


def _by_rank(split: Split) -> list[str]:
    chances = [*split.ranks[:TOP_RANK], sum(split.ranks[TOP_RANK:], Fraction(0))]
    return [percent(chance) if chance else "" for chance in chances] + [""] * TOP_RANK


def _split_name(split: Split) -> str:
    return f"{split.action}+{split.quality}"


def _in_words(action: int, quality: int) -> str:
    return f"{count(action, 'action die', 'action dice')} + {count(quality, 'quality die', 'quality dice')}"
