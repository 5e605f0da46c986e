"""The results of Frankengame's verbs, for people."""

from oddtable.core.messages import _, joined, ngettext
from oddtable.core.printout import Chart, Printout, Row
from oddtable.core.probability import decimal, percent
from oddtable.games.frankengame.probability.duels import Duel
from oddtable.games.frankengame.probability.splits import Defence, Defences, Split, Splits
from oddtable.games.frankengame.rules import RANK_NAMES, TOP_RANK
from oddtable.games.frankengame.verbs import Roll


def printout(result: Roll | Splits | Defences | Duel) -> Printout:
    match result:
        case Roll():
            yield from result.hand.throws()
            if result.opposing:
                yield from result.opposing.throws(_("opposing action"), _("opposing quality"))
            if result.rank is None:
                yield _("Failure.")
            else:
                text = _("Success at rank {rank} ({name}): {damage} damage.", rank=result.rank)
                yield text.filled(name=RANK_NAMES[min(result.rank, TOP_RANK)], damage=result.damage)
        case Splits():
            yield from _splits(result)
        case Defences():
            yield from _defences(result)
        case Duel():
            rows = ((_("first to strike"), result.win), (_("opponent"), 1 - result.win))
            yield Chart((_("Left standing"), _("Chance")), rows)
            yield _("The first to strike wins {chance} of such duels.", chance=percent(result.win, 2))


def _splits(odds: Splits) -> Printout:
    ranks = [_("Rank 0"), *map(str, range(1, TOP_RANK)), f"{TOP_RANK}+"][: len(odds.splits)]
    rows: tuple[Row, ...] = tuple(
        (_split_name(split), 1 - split.fail, *_by_rank(split)[: len(ranks)], decimal(split.mean_damage))
        for split in odds.splits
    )
    yield Chart((_("Split"), _("Succeeds"), *ranks, _("Damage")), rows, odds.best_action - 1)
    yield _("Best split: {split}. It fails {chance} of the time, for a mean damage of {damage}.").filled(
        split=_in_words(odds.best), chance=percent(odds.best.fail, 1), damage=decimal(odds.best.mean_damage)
    )


def _defences(odds: Defences) -> Printout:
    rows = tuple(
        (_split_name(one), _split_name(one.best), 1 - one.best.fail, decimal(one.best.mean_damage))
        for one in odds.defences
    )
    yield Chart((_("Defence"), _("Best reply"), _("Succeeds"), _("Damage")), rows, odds.best_defence)
    yield _("Best defence: {split}. The replies to it:", split=_in_words(odds.best))
    yield from _splits(odds.best)


def _by_rank(split: Split) -> list[str]:
    return [percent(chance) if chance else "" for chance in split.named_ranks] + [""] * TOP_RANK


def _split_name(split: Split | Defence) -> str:
    return f"{split.action}+{split.quality}"


def _in_words(split: Split | Defence) -> str:
    action = ngettext("{count} action die", "{count} action dice", split.action)
    return joined([action, ngettext("{count} quality die", "{count} quality dice", split.quality)], " + ")
