"""Says what a roll's notation means, since other tools read some of it differently."""

from collections.abc import Iterator

from oddtable.core.messages import _, any_of, joined, ngettext
from oddtable.core.notation.expressions import (
    COMPARISONS,
    Arithmetic,
    Comparison,
    Expression,
    Notation,
    Pool,
    Selection,
    TensAndUnits,
    parts_of,
)


def meaning(notation: Notation) -> str:
    """Nothing for a plain sum of dice."""
    values = [_("{name} is {value}.", name=name, value=value) for name, value in notation.numbers]
    sentences = [one for part in parts_of(notation.expression) for one in _sentences(part)]
    return joined(dict.fromkeys(values + sentences))


def what_is_counted(notation: Notation) -> str:
    """Explains only the dice that count successes or have a < or >, since tools disagree about those."""
    pools = [part for part in parts_of(notation.expression) if isinstance(part, Pool)]
    doubtful = [pool for pool in pools if pool.success or any(one.sign != "=" for one in pool.rerolls)]
    return joined(dict.fromkeys(one for pool in doubtful for one in _sentences(pool)))


def span(lowest: int | None, highest: int | None) -> str:
    """As in "7 to 9". An open end is None."""
    if lowest is None or highest is None:
        if highest is not None:
            return _("{number} or less", number=highest)
        return _("any total") if lowest is None else _("{number} or more", number=lowest)
    return str(lowest) if lowest == highest else _("{low} to {high}", low=lowest, high=highest)


def _faces(comparison: Comparison) -> str:
    below, at, above = COMPARISONS[comparison.sign]
    number, gap = comparison.number, 0 if at else 1
    return span(None if below else number + gap, None if above else number - gap)


def _selection(selection: Selection) -> str:
    count = selection.number
    match selection.kind:
        case "kh":
            return ngettext("The highest die is kept.", "The highest {count} dice are kept.", count)
        case "kl":
            return ngettext("The lowest die is kept.", "The lowest {count} dice are kept.", count)
        case "dh":
            return ngettext("The highest die is dropped.", "The highest {count} dice are dropped.", count)
        case "dl":
            return ngettext("The lowest die is dropped.", "The lowest {count} dice are dropped.", count)


def _sentences(part: Expression) -> Iterator[str]:
    if isinstance(part, Pool):
        yield from _modifiers(part)
    elif isinstance(part, TensAndUnits):
        yield _("The first die is the tens, and the second the units.")
    elif isinstance(part, Arithmetic) and part.sign == "/":
        yield _("Division rounds down.")


def _modifiers(pool: Pool) -> Iterator[str]:
    if pool.rerolls:
        once = _("A die that shows {faces} is rolled again, once.")
        sentence = once if pool.once else _("A die that shows {faces} is rolled again until it does not.")
        yield sentence.filled(faces=any_of(map(_faces, pool.rerolls)))
    if pool.explodes:
        yield _("Each {face} rolls another die.", face=pool.faces[-1])
    if pool.selection:
        yield _selection(pool.selection)
    if pool.success:
        yield _("Each die that shows {faces} counts as one success.", faces=_faces(pool.success))
